// Reads a grouped tuning's confirmation from the history.
import { compareBins } from '../../../analysis/tuning/compare-bins.ts';
import type { BinsComparison } from '../../../analysis/tuning/result.ts';
import type { RunRecord } from '../../../model/runs/records.ts';
import type { TuneSettings } from '../../../model/runs/tuning.ts';
import { readRuns } from '../../../runner/history/read-runs.ts';
import type { Scope } from '../../scope/scope.ts';
import { compareAlong } from '../../versions/compare-results.ts';

/** The bins' runs are trials, which `rescore` does not copy, so all are read as they were first judged. */
export function storedBinsComparison(
  scope: Scope,
  settings: TuneSettings,
  runs: RunRecord[],
): BinsComparison | undefined {
  const own = (settings.grouping?.bins ?? []).map(({ run }) =>
    run === undefined ? undefined : readRuns(scope.history, [run])[0],
  );
  if (!own.some(Boolean)) return undefined;
  const originals = runs.flatMap((run) =>
    run.rescoreOf === null ? run : readRuns(scope.history, [run.rescoreOf]),
  );
  const [, planned] = originals;
  const [base, winner] = planned ? compareAlong(scope, planned, originals, settings.confirmation).runs : [];
  return base && winner && compareBins(settings, [base, winner], own);
}
