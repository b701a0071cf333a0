import { type CompareResult, compareResultOf } from '../../analysis/comparison/compare-result.ts';
import type { CompareSettings } from '../../model/runs/compare-settings.ts';
import type { RunHeader, RunRecord } from '../../model/runs/records.ts';
import { readPlan, readSettings } from '../../runner/history/read-runs.ts';
import type { Scope } from '../scope/scope.ts';

/** Compares `runs`, taking the cases in the order of the given run's plan. */
export function compareAlong(
  { history }: Scope,
  { id }: RunHeader,
  runs: RunRecord[],
  settings: CompareSettings,
): CompareResult {
  return compareResultOf(
    runs,
    readPlan(history, id).cases.map(({ name }) => name),
    settings,
  );
}

/** `runs` are one command's. Returns undefined unless that was a `compare` which came to an end. */
export function storedComparison(scope: Scope, runs: RunRecord[]): CompareResult | undefined {
  const [first] = runs;
  const settings = first && readSettings(scope.history, first.batch, 'compare');
  return settings && compareAlong(scope, first, runs, settings);
}
