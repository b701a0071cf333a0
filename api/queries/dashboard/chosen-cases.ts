import { caseKey } from '../../../model/identity.ts';
import type { ResultRecord, RunRecord } from '../../../model/runs/records.ts';
import type { Scope } from '../../scope/scope.ts';
import { scoreTableOf, type StoredTimeline, timelineOf } from '../../versions/compare-versions.ts';
import type { ProblemHistory } from '../../versions/problem-history.ts';
import { casesWhere, factsOfCases } from '../stored/case-facts.ts';

/** The problem's timeline, with only the cases that pass `where`. They are chosen as for the ranking. */
export function timelineWhere(
  scope: Scope,
  problem: ProblemHistory,
  where: string | undefined,
): StoredTimeline {
  const timeline = timelineOf(scope, problem);
  if (where === undefined) return timeline;
  const facts = factsOfCases(scope, problem.rules, scoreTableOf(scope, problem).cases);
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
