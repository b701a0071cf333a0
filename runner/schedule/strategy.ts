// Commands have no run loop of their own. Each is a strategy, which plans steps from the results so far.
import type { Bytes } from '../../common/bytes.ts';
import type { Content } from '../../model/content.ts';
import type { CaseRef } from '../../model/problem/case-ref.ts';
import type { ResultRecord, StoredResult } from '../../model/runs/records.ts';
import type { BuiltEntry } from '../history/write-runs.ts';
import type { Job, JobResult } from '../judge/executor.ts';
import type { LoadedCase } from '../workspace/cases/case.ts';

/** An entry that has been built and has its place in the history. */
export interface Run extends BuiltEntry {
  id: number;
  /** The results that the run already had when it was resumed. */
  earlier: ResultRecord[];
}

/** Runs of one problem on one case, back to back in one slot and in this order. */
export interface Step<R extends BuiltEntry = Run> {
  case: CaseRef;
  repeat: number;
  runs: R[];
  /** Finds stored results to reuse instead of running again. */
  findStored?: ((loaded: LoadedCase, repeat: number) => Map<R, StoredResult>) | undefined;
  /** Finds the output that a warm start begins from. */
  findBestOutput?(loaded: LoadedCase): Content<Bytes> | undefined;
  pause?: Job['pause'];
  /** Called with each newly measured result and its artefacts. */
  onMeasured?(run: R, result: ResultRecord, artefacts: JobResult['artefacts']): void;
}

export interface Strategy<R extends BuiltEntry = Run> {
  /** Returns undefined when no step is ready. The batch ends when that happens with no step under way. */
  next(): Step<R> | undefined;
  /** Receives a step's results, in the order of its runs. Steps finish in any order. */
  observe(step: Step<R>, results: ResultRecord[], loaded: LoadedCase): void;
  /** Once true, the steps under way are cancelled. */
  readonly finished: boolean;
}
