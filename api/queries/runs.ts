import { type Timeline, trendOf, type TrendPoint } from '../../analysis/trend.ts';
import { groupBy } from '../../common/collections.ts';
import { canonicalJson } from '../../common/text/canonical-json.ts';
import { scorerOfRun, solutionKey } from '../../model/identity.ts';
import { originalId, type RunHeader } from '../../model/runs/records.ts';
import { historyDocument } from '../../reports/json/comparisons.ts';
import { findRuns } from '../../runner/history/read-runs.ts';
import type { Checked } from '../options/index.ts';
import type { Scope } from '../scope/scope.ts';
import { timelineOf } from '../versions/compare-versions.ts';
import { type ProblemHistory, problemHistoryOf, withOwnLimits } from '../versions/problem-history.ts';
import { runsOf } from './stored/stored-runs.ts';

/** Runs that an earlier scorer judged are set against each other under its rules. */
function scorerTimelines(
  scope: Scope,
  current: Omit<ProblemHistory, 'outdated'>,
  outdated: RunHeader[],
): (run: RunHeader) => Timeline {
  const timeline = timelineOf(scope, current);
  const earlier = [...groupBy(outdated, (run) => canonicalJson(scorerOfRun(run))).values()].map((runs) =>
    timelineOf(scope, { runs, rules: withOwnLimits(runs[0].setup), scorer: scorerOfRun(runs[0]) }),
  );
  return (run) => earlier.find(({ runs }) => runs.some(({ id }) => id === run.id)) ?? timeline;
}

export const toJson = historyDocument;

export async function perform(
  scope: Scope,
  { solution, problem, limit }: Checked<'history.runs'>,
): Promise<TrendPoint[][]> {
  const headers = await runsOf(scope, solution, { problem });
  return [...groupBy(headers, solutionKey).values()].toReversed().map((asked) => {
    const [latest = asked[0], ...earlier] = findRuns(scope.history, {
      problem: asked[0].problem,
      path: asked[0].path,
    });
    const { runs, outdated, ...current } = problemHistoryOf(scope, [latest, ...earlier]);
    const all = [...runs, ...outdated].toSorted((left, right) => originalId(right) - originalId(left));
    const wanted = new Set(asked.slice(0, limit).map(({ id }) => id));
    const timelines = scorerTimelines(scope, { ...current, runs }, outdated);
    return trendOf(all.filter((run) => wanted.has(originalId(run))).toReversed(), timelines);
  });
}
