import { regressionReasons } from '../../analysis/checks/regression.ts';
import type { ProblemRanking, RunProgress } from '../../analysis/findings.ts';
import type { Ranking } from '../../analysis/ranking/ranking.ts';
import type { LeaderboardRowJson, RankingJson, RunProgressJson } from '../types/json.ts';
import { comparisonJson } from './comparisons.ts';
import { pointsJson } from './points.ts';
import { referenceJson } from './runs.ts';

export function leaderboardJson({ rows, rivals }: Ranking): LeaderboardRowJson[] {
  return rows.map(
    ({
      run,
      rank,
      relative,
      interval,
      estimatedMean,
      isLinked,
      needsLooserLimits,
      cases,
      total,
      points,
      mean,
      bests,
      uniqueBests,
      failures,
      longestMs,
    }) => ({
      ...referenceJson(run),
      rank,
      relative,
      interval,
      estimatedMean,
      linked: isLinked,
      needsLooserLimits,
      rival: rivals.some(({ row }) => row.run === run),
      cases,
      total,
      mean,
      bests,
      uniqueBests,
      failures,
      longestMs,
      ...pointsJson(points),
    }),
  );
}

export function rankingJson({ problem, ranking, grid, outdated }: ProblemRanking): RankingJson {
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

export function progressJson({
  run,
  againstPrevious,
  againstBest,
  standing,
  ranking,
}: RunProgress): RunProgressJson {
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
