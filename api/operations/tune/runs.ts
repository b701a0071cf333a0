// What each of a tuning's runs is for.
import type { RunSetup } from '../../../model/runs/records.ts';
import type { TuneSettings } from '../../../model/runs/tuning.ts';
import type { Run } from '../../../runner/schedule/strategy.ts';

export interface TuningRuns<R = Run> {
  /** The defaults on the held-out cases. */
  base: R;
  /** The winner on the held-out cases. */
  challenger: R | undefined;
  /** The bins' winners on their held-out cases. */
  ofBins: R[];
  /** The defaults on the search's cases. */
  defaults: R;
  candidates: R[];
}

/** `runs` are in the order in which they were added. Those that checked a winner on every case are left out. */
export function sortRuns<R extends { id: number; setup: RunSetup }>(
  runs: R[],
  { grouping }: TuneSettings,
  plannedOf: (run: R) => number,
): TuningRuns<R> {
  const [base, challenger] = runs.filter(({ setup }) => !setup.trial);
  const [defaults, ...trials] = runs.filter(({ setup }) => setup.trial);
  if (!base || !defaults) throw new Error('a tuning starts with two runs of the defaults');
  const isOfBin = ({ id }: R): boolean => grouping?.bins.some(({ run }) => run === id) ?? false;
  return {
    base,
    challenger,
    defaults,
    ofBins: trials.filter(isOfBin),
    candidates: trials.filter((run) => !isOfBin(run) && plannedOf(run) <= plannedOf(defaults)),
  };
}
