import type { ProblemRanking } from '../../analysis/findings.ts';
import { type RankingGrid, gridOf } from '../../analysis/ranking/grid.ts';
import { rank } from '../../analysis/ranking/ranking.ts';
import { restrict, type ScoreTable } from '../../analysis/ranking/table.ts';
import { groupBy } from '../../common/collections.ts';
import { hasCode, optionError, type UserError } from '../../common/errors/user-error.ts';
import type { Facts } from '../../common/expression.ts';
import { caseKey } from '../../model/identity.ts';
import type { BriefResult } from '../../model/runs/records.ts';
import { rankingsDocument } from '../../reports/json/rankings.ts';
import { readCaseData } from '../../runner/history/results/read-brief.ts';
import type { Checked } from '../options/index.ts';
import type { RankingOptions } from '../options/names.ts';
import { conditionOn, groupingOn, namesIn } from '../plan/expressions.ts';
import type { Scope } from '../scope/scope.ts';
import { scoreTableOf } from '../versions/compare-versions.ts';
import { featureFinder } from '../versions/features.ts';
import { lostToNewScorer, type ProblemHistory, problemHistoryOf } from '../versions/problem-history.ts';
import { runsOf } from './stored/stored-runs.ts';

/** Finds each name among the features, or else among `[DATA]` values. */
function factsFinder(
  scope: Scope,
  { rules }: ProblemHistory,
  { cases }: ScoreTable,
): Map<BriefResult, Facts> {
  const data = readCaseData(scope.history, rules.name);
  const featuresOf = featureFinder(scope, rules);
  return new Map(cases.map((result) => [result, { ...data.get(caseKey(result)), ...featuresOf(result) }]));
}

function rankProblem(
  scope: Scope,
  problem: ProblemHistory,
  { where, groupBy: by }: RankingOptions,
): ProblemRanking {
  let table = scoreTableOf(scope, problem);
  let grid: RankingGrid | undefined;
  const facts = (where ?? by) === undefined ? undefined : factsFinder(scope, problem, table);
  const factsOf = (result: BriefResult): Facts => facts?.get(result) ?? {};
  const known = namesIn(facts?.values() ?? []);
  if (where !== undefined && table.cases.length > 0) {
    const condition = conditionOn(known, where);
    const kept = table.cases.filter((result) => condition.holds(factsOf(result)));
    if (kept.length === 0)
      throw optionError(
        'where',
        `no stored case of ${problem.rules.name} has ${where}`,
        undefined,
        'no-cases',
      );
    table = restrict(table, kept);
  }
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
