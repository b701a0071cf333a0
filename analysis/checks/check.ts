// What a `check` found, put together from its runs.
import { groupBy } from '../../common/collections.ts';
import { canonicalJson } from '../../common/text/canonical-json.ts';
import type { Baseline } from '../../model/runs/baseline.ts';
import type { RunHeader, RunRecord } from '../../model/runs/records.ts';
import type { GateRules } from '../../model/runs/settings.ts';
import { objectiveOf } from '../objective.ts';
import { baselineAsRun, type CaseChanges, withFreshResults } from './baseline.ts';
import { checkAgainstBaseline, type Gate, varyingCases } from './gate.ts';

/** The most times that a side-by-side check runs its cases, while the noise leaves a loss possible. */
export const MOST_ROUNDS = 3;

export interface CheckedRun extends CaseChanges {
  run: RunRecord;
  gate: Gate;
}

export function isBaselineRerun({ purpose, revision }: RunHeader): boolean {
  return purpose === 'check' && revision === 'baseline';
}

export function isUnchanged(
  { version, program }: Baseline,
  run: Pick<RunHeader, 'version' | 'params'>,
): boolean {
  return (
    run.version.startsWith(version) &&
    canonicalJson(program?.params ?? run.params) === canonicalJson(run.params)
  );
}

/** Whether scores varied between repeats, when the baseline was saved or now. Such scores may depend on the machine. */
export function isNoisy(baseline: Baseline, run: RunRecord): boolean {
  return (
    objectiveOf(run).isScored && (!baseline.deterministic || varyingCases(run, ({ score }) => score).size > 0)
  );
}

/** Checks `run` against its solution's baseline. `runs` are all of the command's, in order, and include `run`. */
export function checkRun(
  baseline: Baseline,
  run: RunRecord,
  runs: RunRecord[],
  rules: GateRules,
): CheckedRun {
  const { base, ...changes } = baselineAsRun(baseline, run);
  const before = runs[runs.indexOf(run) - 1];
  if (before && isBaselineRerun(before)) {
    const shared = { ...rules, alpha: rules.alpha / MOST_ROUNDS };
    return { ...changes, run, gate: checkAgainstBaseline(withFreshResults(base, before), run, shared) };
  }
  // If the run is of the baseline's own version, it serves as the fresh measurement too.
  const isItself = isUnchanged(baseline, run) && isNoisy(baseline, run);
  const gate = checkAgainstBaseline(isItself ? withFreshResults(base, run) : base, run, rules);
  return { ...changes, run, gate };
}

/** The last run of each solution that was checked. */
export function checkedRuns(runs: RunRecord[]): RunRecord[] {
  const own = runs.filter((run) => !isBaselineRerun(run));
  return [
    ...groupBy(own, ({ problem, path, revision }) => canonicalJson([problem, path, revision])).values(),
  ].map((same) => same.at(-1) ?? same[0]);
}
