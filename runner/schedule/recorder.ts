// Commits results in small batches: a commit for each would cost more than a trivial case does.
import { getOrAdd } from '../../common/collections.ts';
import { MIB } from '../../common/text/units.ts';
import { scorerId } from '../../model/identity.ts';
import type { Machine } from '../../model/runs/machine.ts';
import type { History } from '../history/history.ts';
import { insertResults, type NewResult } from '../history/results/write.ts';
import { markComplete, storeMachine } from '../history/write-runs.ts';
import { Spool } from '../system/spool.ts';
import type { BatchListener } from './events.ts';
import type { Run } from './strategy.ts';

const MAX_DELAY_MS = 80;
const MAX_WAITING_RESULTS = 1000;
const MAX_WAITING_BYTES = 16 * MIB;

export interface PendingResult<R = Run> extends Omit<NewResult, 'run'> {
  run: R;
  /** The machine that measured the result. A reused result has none, as its machine is already stored. */
  machine?: Machine;
}

export class Recorder {
  readonly #history: History;
  readonly #emit: BatchListener;
  readonly #onError: (error: unknown) => void;
  readonly #progress = new Map<Run, { stored: NewResult['run']; remaining: number }>();
  #waiting: PendingResult[] = [];
  #waitingBytes = 0;

  #timer: NodeJS.Timeout | undefined;

  /** `onError` gets the error of a commit that the timer started. */
  constructor(history: History, emit: BatchListener, onError: (error: unknown) => void) {
    this.#history = history;
    this.#emit = emit;
    this.#onError = onError;
  }

  /** Results that are added together are committed together. `spool` has their large outputs, and is cleared.  */
  add(results: PendingResult[], spool: Spool): void {
    for (const finished of results) {
      this.#waiting.push(finished);
      for (const { bytes } of finished.contents) this.#waitingBytes += bytes.length;
      for (const bytes of Object.values(finished.artefacts)) this.#waitingBytes += bytes.length;
    }
    const isFull = this.#waitingBytes > MAX_WAITING_BYTES || this.#waiting.length >= MAX_WAITING_RESULTS;
    try {
      if (isFull || !spool.isEmpty) this.flush();
      else this.#timer ??= setTimeout(() => this.#flushUnattended(), MAX_DELAY_MS);
    } finally {
      spool.clear();
    }
  }

  flush(): void {
    const results = this.#waiting;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#waiting = [];
    this.#waitingBytes = 0;
    if (results.length === 0) return;
    this.#history.database.transaction(() => {
      for (const machine of new Set(results.map((finished) => finished.machine))) {
        if (machine) storeMachine(this.#history, machine);
      }
      insertResults(
        this.#history,
        results.map((finished) => this.#count(finished)),
      );
      for (const run of new Set(results.map((finished) => finished.run)))
        if (this.#progress.get(run)?.remaining === 0) markComplete(this.#history, run.id);
    });
    for (const { run, record, artefacts } of results)
      this.#emit({ type: 'recorded', run, result: record, artefacts });
  }

  #flushUnattended(): void {
    try {
      this.flush();
    } catch (error) {
      this.#onError(error);
    }
  }

  /** Converts a result for storing, and counts it towards its run. */
  #count({ run, record, contents, artefacts }: PendingResult): NewResult {
    const progress = getOrAdd(this.#progress, run, () => ({
      stored: { id: run.id, scorer: scorerId(run.setup.rules.scorer), setup: run.setup },
      remaining: run.plan.cases.length * run.plan.repeats - run.earlier.length,
    }));
    progress.remaining--;
    return { run: progress.stored, record, contents, artefacts };
  }
}
