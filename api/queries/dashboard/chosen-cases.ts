import { uniqueBy } from '../../../common/collections.ts';
import { caseKey, contenderKey } from '../../../model/identity.ts';
import type { ResultRecord, RunHeader, RunRecord } from '../../../model/runs/records.ts';
import type { Scope } from '../../scope/scope.ts';
import { type StoredTimeline, timelineOf } from '../../versions/compare-versions.ts';
import type { ProblemHistory } from '../../versions/problem-history.ts';
import { casesWhere, factsOfCases } from '../stored/case-facts.ts';

/** The problem's timeline, with only those of these versions' cases that pass `where`. */
export function timelineWhere(
  scope: Scope,
  problem: ProblemHistory,
  versions: RunHeader[],
  where: string | undefined,
): StoredTimeline {
  const timeline = timelineOf(scope, problem);
  if (where === undefined) return timeline;
  const keys = new Set(versions.map(contenderKey));
  const results = problem.runs.flatMap((run) => (keys.has(contenderKey(run)) ? timeline.resultsOf(run) : []));
  const facts = factsOfCases(scope, problem.rules, uniqueBy(results, caseKey));
  const kept = new Set(casesWhere(facts, where, problem.rules).map(caseKey));
  const chosen = (all: ResultRecord[]): ResultRecord[] => all.filter((result) => kept.has(caseKey(result)));
  const narrowed = (run: RunRecord): RunRecord => ({ ...run, results: chosen(run.results) });
  return {
    runs: timeline.runs,
    resultsOf: (run) => chosen(timeline.resultsOf(run)),
    load: (run) => narrowed(timeline.load(run)),
    recordOf: (run) => narrowed(timeline.recordOf(run)),
    // A comparison's own answer is about all of its cases.
    compareResultOf: () => undefined,
    pairOf(base, candidate) {
      const pair = timeline.pairOf(base, candidate);
      return { ...pair, base: narrowed(pair.base), candidate: narrowed(pair.candidate) };
    },
  };
}
