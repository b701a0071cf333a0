// Commands have no run loop of their own. Each is a strategy, which plans steps from the results so far.
import type { CaseRef } from '../cases/case.ts';
import type { ResultRecord } from '../history/records.ts';
import type { BuiltEntry } from '../history/write-runs.ts';

/** An entry that has been built and has its place in the history. */
export interface Run extends BuiltEntry {
  id: number;
  /** What it already had when it was resumed. */
  earlier: ResultRecord[];
}

export interface Task {
  run: Run;
  /** A stored result that stands in for running it. */
  reuse?: ResultRecord | undefined;
}

/** Runs of one problem on one case, back to back in one slot and in this order. */
export interface Step {
  case: CaseRef;
  repeat: number;
  tasks: Task[];
}

export interface Strategy {
  /** Nothing means not now. Play ends when it says so with no step under way. */
  next(): Step | undefined;
  /** The results are in the order of the step's tasks. Steps finish in any order. */
  observe(step: Step, results: ResultRecord[]): void;
  /** Once true, the steps under way are cancelled. */
  readonly finished: boolean;
}
