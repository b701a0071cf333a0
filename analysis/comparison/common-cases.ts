import { caseKey, isSameScorer, scorerOfRun } from '../../model/identity.ts';
import type { RunRecord } from '../../model/runs/records.ts';
import { isJudged } from '../summary.ts';

/** The keys of the cases whose results say something about the solution. */
export function judgedCases({ results }: Pick<RunRecord, 'results'>): Set<string> {
  const keys = new Set<string>();
  for (const result of results) if (!result.starved) keys.add(caseKey(result));
  for (const result of results) if (!isJudged(result)) keys.delete(caseKey(result));
  return keys;
}

/** The two runs, cut down to the cases that both have judged under the same scorer. */
export function onCommonCases(base: RunRecord, candidate: RunRecord): [RunRecord, RunRecord] {
  const ofBase = isSameScorer(scorerOfRun(base), scorerOfRun(candidate)) ? judgedCases(base) : new Set();
  const ofCandidate = judgedCases(candidate);
  const isCommon = (key: string): boolean => ofBase.has(key) && ofCandidate.has(key);
  const cut = (run: RunRecord): RunRecord => ({
    ...run,
    results: run.results.filter((result) => !result.starved && isCommon(caseKey(result))),
  });
  return [cut(base), cut(candidate)];
}
