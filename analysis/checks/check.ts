// What a `check` found, put together from its runs.
import { groupBy } from '../../common/collections.ts';
import { canonicalJson } from '../../common/text/canonical-json.ts';
import type { Baseline } from '../../model/runs/baseline.ts';
import type { ResultRecord, RunHeader, RunRecord } from '../../model/runs/records.ts';
import type { GateRules } from '../../model/runs/settings.ts';
import { objectiveOf } from '../objective.ts';
import { asMeasuredNow, asRunBeside, type CaseChanges } from './baseline.ts';
import { checkAgainstBaseline, type Gate } from './gate.ts';

/** While the noise leaves a loss open, a side-by-side check runs its cases again, up to this many times in all. */
export const MOST_ROUNDS = 3;

export interface CheckedRun extends CaseChanges {
  run: RunRecord;
  gate: Gate;
}

export function isReference({ purpose, revision }: RunHeader): boolean {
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

/** Whether scores vary from run to run, and so may follow the machine: they did when it was saved, or do now. */
export function isNoisy(baseline: Baseline, run: RunRecord): boolean {
  const varies = (repeats: ResultRecord[]): boolean =>
    new Set(repeats.flatMap(({ score }) => score ?? [])).size > 1;
  return (
    objectiveOf(run).isScored &&
    (!baseline.deterministic || [...groupBy(run.results, (result) => result.case).values()].some(varies))
  );
}

/** `runs` are one command's, in their order. `run` is among them, and is of the baseline's solution. */
export function checkRun(
  baseline: Baseline,
  run: RunRecord,
  runs: RunRecord[],
  rules: GateRules,
): CheckedRun {
  const { base, ...changes } = asRunBeside(baseline, run);
  const before = runs[runs.indexOf(run) - 1];
  if (before && isReference(before))
    return {
      ...changes,
      run,
      gate: checkAgainstBaseline(asMeasuredNow(base, before), run, {
        ...rules,
        alpha: rules.alpha / MOST_ROUNDS,
      }),
    };
  // The baseline's own version needs no second run to be set against.
  const isItself = isUnchanged(baseline, run) && isNoisy(baseline, run);
  return {
    ...changes,
    run,
    gate: checkAgainstBaseline(isItself ? asMeasuredNow(base, run) : base, run, rules),
  };
}

/** The last run of each solution that was checked. */
export function checkedRuns(runs: RunRecord[]): RunRecord[] {
  const own = runs.filter((run) => !isReference(run));
  return [
    ...groupBy(own, ({ problem, path, revision }) => canonicalJson([problem, path, revision])).values(),
  ].map((same) => same.at(-1) ?? same[0]);
}
