import { caseKey, isSameScorer, scorerOfRun } from '../../model/identity.ts';
import type { RunRecord } from '../../model/runs/records.ts';
import { isJudged } from '../summary.ts';

/** The keys of the cases whose results say something about the solution. */
export function judgedCases({ results }: RunRecord): Set<string> {
  const unjudged = new Set(results.filter((result) => !isJudged(result)).map(caseKey));
  const telling = results.filter(({ starved }) => !starved);
  return new Set(telling.map(caseKey).filter((key) => !unjudged.has(key)));
}

/** The runs, cut down to the cases that all of them have judged under the same scorer. */
export function onCommonCases(runs: RunRecord[]): RunRecord[] {
  const common = runs.every((run) => isSameScorer(scorerOfRun(run), scorerOfRun(runs[0] ?? run)))
    ? commonCases(runs)
    : new Set();
  return runs.map((run) => ({
    ...run,
    results: run.results.filter((result) => !result.starved && common.has(caseKey(result))),
  }));
}

function commonCases(runs: RunRecord[]): Set<string> {
  const [first = new Set<string>(), ...others] = runs.map(judgedCases);
  return new Set([...first].filter((key) => others.every((cases) => cases.has(key))));
}
