// The `--json` of `compare`, `check` and `history`. Fields may be added, never removed or retyped.
import { versionId } from '../../common/version-id.ts';
import type { RunRecord } from '../../runner/history/records.ts';
import type { Comparison } from '../analysis/comparison.ts';
import type { Contest } from '../analysis/contest.ts';
import type { Gate } from '../analysis/gate.ts';
import type { Leaderboard } from '../analysis/leaderboard.ts';
import { groupByFeature, losingRegion } from '../analysis/regions.ts';
import { failureRateBound, headline, labelsOf, moreNeeded } from '../analysis/sentences.ts';
import type { TrendPoint } from '../analysis/trend.ts';
import { runHeaderJson } from './json.ts';

function identityJson({ id, solution, version, params, tags }: RunRecord): object {
  // A baseline is no run of this history.
  return { run: id === 0 ? null : id, solution, version: versionId(version), params, tags };
}

export function comparisonJson(comparison: Comparison): object {
  const { base, candidate, wins, ties, losses } = comparison;
  return {
    problem: candidate.run.problem,
    ...labelsOf(comparison),
    metric: comparison.metric === 'time' ? 'time' : 'score',
    decision: comparison.decision,
    pairs: wins + ties + losses,
    wins,
    ties,
    losses,
    change: comparison.change,
    interval: comparison.interval,
    ratio: comparison.ratio,
    newFailures: comparison.newFailures,
    fixed: comparison.fixed,
    alpha: comparison.alpha,
    margin: comparison.margin,
    exact: comparison.exact,
    sentence: headline(comparison),
    baseRun: identityJson(base.run),
    candidateRun: identityJson(candidate.run),
  };
}

export function leaderboardJson({ rows }: Leaderboard): object[] {
  return rows.map(({ run, relative, total, mean, bests, uniqueBests, failures, longestMs }) => ({
    ...identityJson(run),
    relative,
    total,
    mean,
    bests,
    uniqueBests,
    failures,
    longestMs,
  }));
}

export function contestJson({ comparisons, leaderboard, settings }: Contest): object {
  return {
    comparisons: comparisons.map((comparison) => ({
      ...comparisonJson(comparison),
      stoppedEarly: settings.stoppedEarly,
      failureRateBound: failureRateBound(comparison),
      moreNeeded: moreNeeded(comparison),
      reused: [...comparison.base.run.results, ...comparison.candidate.run.results].filter(
        ({ copyOf }) => copyOf !== null,
      ).length,
      groups: settings.groupBy === undefined ? [] : groupByFeature(comparison, settings.groupBy),
      losingRegion: losingRegion(comparison) ?? null,
    })),
    leaderboard: leaderboardJson(leaderboard),
  };
}

export function gateJson({ comparison, dropped, reasons }: Gate): object {
  return {
    ...comparisonJson(comparison),
    regressed: reasons.length > 0,
    reasons,
    dropped: dropped.map(({ name, base, candidate, sample }) => ({
      case: name,
      base: base.score,
      candidate: candidate.score,
      change: sample,
    })),
  };
}

export function trendJson({ run, step, isRegression }: TrendPoint): object {
  return {
    ...runHeaderJson(run),
    regression: isRegression,
    againstPrevious: step ? comparisonJson(step) : null,
  };
}
