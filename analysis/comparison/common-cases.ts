import { caseKey, isSameScorer, scorerOfRun } from '../../model/identity.ts';
import type { RunRecord } from '../../model/runs/records.ts';
import { isJudged } from '../summary.ts';

/** The keys of the cases whose results say something about the solution. */
export function judgedCases({ results }: RunRecord): Set<string> {
  const unjudged = new Set(results.filter((result) => !isJudged(result)).map(caseKey));
  const telling = results.filter(({ starved }) => !starved);
  return new Set(telling.map(caseKey).filter((key) => !unjudged.has(key)));
}

/** The two runs, cut down to the cases that both have judged under the same scorer. */
export function onCommonCases(base: RunRecord, candidate: RunRecord): [RunRecord, RunRecord] {
  const ofBase = isSameScorer(scorerOfRun(base), scorerOfRun(candidate)) ? judgedCases(base) : new Set();
  const common = new Set([...judgedCases(candidate)].filter((key) => ofBase.has(key)));
  const cut = (run: RunRecord): RunRecord => ({
    ...run,
    results: run.results.filter((result) => !result.starved && common.has(caseKey(result))),
  });
  return [cut(base), cut(candidate)];
}
