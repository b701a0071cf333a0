// Commands have no run loop of their own. Each is a strategy, which plans steps from the results so far.
import type { CaseRef, LoadedCase } from '../cases/case.ts';
import type { ResultRecord } from '../history/records.ts';
import type { BuiltEntry } from '../history/write-runs.ts';

/** An entry that has been built and has its place in the history. */
export interface Run extends BuiltEntry {
  /** 0 for one whose results are not recorded. */
  id: number;
  /** What it already had when it was resumed. */
  earlier: ResultRecord[];
}

/** Runs of one problem on one case, back to back in one slot and in this order. */
export interface Step {
  case: CaseRef;
  repeat: number;
  runs: Run[];
  /** Stored results that stand in for running some of them. */
  findStored?: ((loaded: LoadedCase, repeat: number) => Map<Run, ResultRecord>) | undefined;
}

export interface Strategy {
  /** Nothing means not now. Play ends when it says so with no step under way. */
  next(): Step | undefined;
  /** The results are in the order of the step's runs. Steps finish in any order. */
  observe(step: Step, results: ResultRecord[], loaded: LoadedCase): void;
  /** Once true, the steps under way are cancelled. */
  readonly finished: boolean;
}
