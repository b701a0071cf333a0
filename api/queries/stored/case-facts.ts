// Chooses among stored cases by their features, or else by their `[DATA]` values.
import { optionError } from '../../../common/errors/user-error.ts';
import type { Facts } from '../../../common/expression.ts';
import { caseKey } from '../../../model/identity.ts';
import type { ProblemRules } from '../../../model/problem/rules.ts';
import type { BriefResult } from '../../../model/runs/records.ts';
import { readCaseData } from '../../../runner/history/results/read-brief.ts';
import { conditionOn, namesIn } from '../../plan/expressions.ts';
import type { Scope } from '../../scope/scope.ts';
import { featureFinder } from '../../versions/features.ts';

export function factsOfCases(
  scope: Scope,
  rules: ProblemRules,
  cases: BriefResult[],
): Map<BriefResult, Facts> {
  const data = readCaseData(scope.history, rules.name);
  const featuresOf = featureFinder(scope, rules);
  return new Map(cases.map((result) => [result, { ...data.get(caseKey(result)), ...featuresOf(result) }]));
}

export function casesWhere(
  facts: Map<BriefResult, Facts>,
  where: string,
  { name }: ProblemRules,
): BriefResult[] {
  const condition = conditionOn(namesIn(facts.values()), where);
  const kept = [...facts].flatMap(([result, own]) => (condition.holds(own) ? result : []));
  if (kept.length > 0) return kept;
  throw optionError('where', `no stored case of ${name} has ${where}`, undefined, 'no-cases');
}
