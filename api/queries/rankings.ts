import type { ProblemRanking } from '../../analysis/findings.ts';
import { type RankingGrid, gridOf } from '../../analysis/ranking/grid.ts';
import { rank } from '../../analysis/ranking/ranking.ts';
import { restrict } from '../../analysis/ranking/table.ts';
import { groupBy } from '../../common/collections.ts';
import { hasCode, type UserError } from '../../common/errors/user-error.ts';
import type { Facts } from '../../common/expression.ts';
import type { BriefResult } from '../../model/runs/records.ts';
import { rankingsDocument } from '../../reports/json/rankings.ts';
import type { Checked } from '../options/index.ts';
import type { RankingOptions } from '../options/names.ts';
import { groupingOn, namesIn } from '../plan/expressions.ts';
import type { Scope } from '../scope/scope.ts';
import { scoreTableOf } from '../versions/compare-versions.ts';
import { lostToNewScorer, type ProblemHistory, problemHistoryOf } from '../versions/problem-history.ts';
import { casesWhere, factsOfCases } from './stored/case-facts.ts';
import { runsOf } from './stored/stored-runs.ts';

export function rankProblem(
  scope: Scope,
  problem: ProblemHistory,
  { where, groupBy: by }: RankingOptions,
): ProblemRanking {
  let table = scoreTableOf(scope, problem);
  let grid: RankingGrid | undefined;
  const facts = (where ?? by) === undefined ? undefined : factsOfCases(scope, problem.rules, table.cases);
  const factsOf = (result: BriefResult): Facts => facts?.get(result) ?? {};
  const known = namesIn(facts?.values() ?? []);
  if (where !== undefined && facts?.size) table = restrict(table, casesWhere(facts, where, problem.rules));
  const ranking = rank(table);
  if (by !== undefined && table.cases.length > 0)
    grid = gridOf(table, ranking, groupingOn(known, 'groupBy', by), factsOf);
  return { problem: problem.rules.name, ranking, grid, outdated: lostToNewScorer(problem) };
}

export const toJson = rankingsDocument;

export async function perform(scope: Scope, options: Checked<'history.rankings'>): Promise<ProblemRanking[]> {
  const headers = await runsOf(scope, options.solution, { problem: options.problem });
  const rankings: ProblemRanking[] = [];
  let refusal: UserError | undefined;
  for (const runs of groupBy(headers, ({ problem }) => problem).values()) {
    try {
      rankings.push(rankProblem(scope, problemHistoryOf(scope, runs), options));
    } catch (error) {
      // Among several problems, the feature may be another one's.
      if (!hasCode(error, 'no-cases')) throw error;
      refusal ??= error;
    }
  }
  if (refusal && rankings.length === 0) throw refusal;
  return rankings;
}
