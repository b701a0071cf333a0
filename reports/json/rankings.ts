import { regressionReasons } from '../../analysis/checks/regression.ts';
import type {
  BestFindings,
  ProblemRanking,
  RestoreFindings,
  RunFindings,
  RunProgress,
} from '../../analysis/findings.ts';
import type { Ranking } from '../../analysis/ranking/ranking.ts';
import { versionId } from '../../common/text/version-id.ts';
import { comparisonJson } from './comparisons.ts';
import { pointsJson } from './points.ts';
import { referenceJson, reportJson, runJson } from './runs.ts';
import type { BestDocument, RankingsDocument, RestoreDocument, RunDocument } from './types/documents.ts';
import type { LeaderboardRowJson, RankingJson, RunProgressJson } from './types/parts.ts';

export function leaderboardJson({ rows, rivals }: Ranking): LeaderboardRowJson[] {
  return rows.map((row) => {
    const { run, rank, relative, interval, estimatedMean, needsLooserLimits } = row;
    const { cases, total, mean, bests, uniqueBests, failures, longestMs } = row;
    return {
      ...referenceJson(run),
      rank,
      relative,
      interval,
      estimatedMean,
      linked: row.isLinked,
      needsLooserLimits,
      rival: rivals.some((rival) => rival.row.run === run),
      cases,
      total,
      mean,
      bests,
      uniqueBests,
      failures,
      longestMs,
      ...pointsJson(row.points),
    };
  });
}

function rankingJson({ problem, ranking, grid, outdated }: ProblemRanking): RankingJson {
  const groups = (grid?.columns ?? []).map(({ label, where, cases, cells }) => ({
    label,
    where,
    cases,
    cells: cells.map((cell) =>
      cell
        ? {
            rank: cell.rank,
            relative: cell.relative,
            estimatedMean: cell.estimatedMean,
            cases: cell.cases,
            failures: cell.failures,
          }
        : null,
    ),
  }));
  return {
    problem,
    cases: ranking.cases,
    leaderboard: leaderboardJson(ranking),
    settled: ranking.rivals.length === 0,
    leftOut: [...ranking.leftOut, ...ranking.broken].map(({ id }) => id),
    outdated: outdated.map(({ id }) => id),
    groups,
  };
}

function progressJson(progress: RunProgress): RunProgressJson {
  const { run, againstPrevious, againstBest, standing, ranking } = progress;
  return {
    run: run.id,
    rank: standing?.row.rank ?? null,
    ranked: standing?.versions ?? null,
    settled: standing && ranking ? ranking.rivals.length === 0 : null,
    regression: againstPrevious !== undefined && regressionReasons(againstPrevious).length > 0,
    againstPrevious: againstPrevious ? comparisonJson(againstPrevious) : null,
    againstBest: againstBest ? comparisonJson(againstBest) : null,
  };
}

export function runDocument(findings: RunFindings): RunDocument {
  const { runs, skipped, progress } = findings;
  return {
    schema: 1,
    runs: runs.map(runJson),
    skipped,
    progress: progress.map(progressJson),
    ...reportJson(findings),
  };
}

export function rankingsDocument(rankings: ProblemRanking[]): RankingsDocument {
  return { schema: 1, rankings: rankings.map(rankingJson) };
}

export function bestDocument({ choice, path, stopReason, ran, runs, restored }: BestFindings): BestDocument {
  const { problem, version, params } = choice.best.run;
  return {
    schema: 1,
    problem,
    version: versionId(version),
    path,
    params,
    settled: stopReason === 'settled',
    stopReason,
    leaderboard: leaderboardJson(choice.ranking),
    againstRunnerUp: choice.againstRunnerUp ? comparisonJson(choice.againstRunnerUp) : null,
    ran,
    runs: runs.map((run) => ({ ...referenceJson(run), cases: run.results.length })),
    restored,
  };
}

export function restoreDocument({ version, files, params, choice }: RestoreFindings): RestoreDocument {
  const best = choice && {
    leaderboard: leaderboardJson(choice.ranking).slice(0, 2),
    againstRunnerUp: choice.againstRunnerUp ? comparisonJson(choice.againstRunnerUp) : null,
    settle: choice.settle ?? null,
  };
  return { schema: 1, version, files, params, best: best ?? null };
}
