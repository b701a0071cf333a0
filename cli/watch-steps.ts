// What `run` and `compare` do besides, when they are run on a save.
import { headline } from '../reports/analysis/sentences.ts';
import { trendOf } from '../reports/analysis/trend.ts';
import { paintDecision } from '../reports/terminal/comparison.ts';
import { lines } from '../reports/terminal/style.ts';
import type { Entry } from '../runner/entry.ts';
import { findRuns, withResults } from '../runner/history/read-runs.ts';
import type { RunRecord } from '../runner/history/records.ts';
import { openFailures } from '../runner/plan/failed.ts';
import type { Context } from './context.ts';

const RUNS_SEARCHED = 10;

/** Its cases that failed last time, and the rest. */
export function splitByLastFailure({ history }: Context, entry: Entry): Entry['plan']['cases'][] {
  const own = [...openFailures(history, entry.path)].filter(
    ({ run }) => run.problem === entry.setup.rules.name,
  );
  const failed = new Set(own.flatMap(({ cases }) => cases.map(({ name }) => name)));
  return [true, false].map((wanted) => entry.plan.cases.filter(({ name }) => failed.has(name) === wanted));
}

export function withFailuresFirst(context: Context, entry: Entry): Entry {
  return { ...entry, plan: { ...entry.plan, cases: splitByLastFailure(context, entry).flat() } };
}

export function renderChangeSinceLastVersion({ history }: Context, runs: RunRecord[]): string {
  return lines(
    runs.map((run) => {
      const earlier = findRuns(history, {
        problem: run.problem,
        path: run.path,
        status: 'complete',
        compiled: true,
        limit: RUNS_SEARCHED,
      });
      const records = earlier.filter(({ id }) => id < run.id).map((header) => withResults(history, header));
      const step = trendOf([...records.toReversed(), run]).at(-1)?.step;
      return (
        step &&
        paintDecision(
          step.decision,
          headline({ ...step, base: { ...step.base, run: { ...step.base.run, revision: 'prev' } } }),
        )
      );
    }),
  );
}
