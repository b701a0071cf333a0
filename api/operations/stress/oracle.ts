// Runs a shrinker's candidates.
import { setImmediate } from 'node:timers/promises';
import { nowMs } from '../../../common/async/clock.ts';
import { hashBytes } from '../../../model/content.ts';
import type { ResultRecord } from '../../../model/runs/records.ts';
import type { BuiltEntry } from '../../../runner/history/write-runs.ts';
import type { Batch } from '../../../runner/schedule/batch.ts';
import type { Strategy } from '../../../runner/schedule/strategy.ts';
import { inlineCase, type LoadedCase } from '../../../runner/workspace/cases/case.ts';
import type { Candidates } from '../../../scorer/shrink/reduction.ts';
import { type Failure, StressCase } from './failure.ts';

/** How long candidates may be passed over before the event loop gets a turn. */
const MAX_BUSY_MS = 50;

interface TriedInput {
  text: string;
  hash: string;
  /** The trial's failure. Undefined while the trial runs. */
  failure?: Failure;
}

/**
 * Tries several inputs at a time, but takes the first in order that fails, so that the outcome does not depend on
 * the number of jobs.
 */
class FirstFailure implements Strategy<BuiltEntry> {
  isExhausted = false;
  readonly #candidates: Iterator<string | undefined>;
  readonly #oracle: FailureOracle;
  /** The trials that are running or have failed, in order. */
  readonly #open = new Map<StressCase, TriedInput>();

  constructor(candidates: Candidates, oracle: FailureOracle) {
    this.#candidates = candidates[Symbol.iterator]();
    this.#oracle = oracle;
  }

  get winner(): TriedInput | undefined {
    const [first] = this.#open.values();
    return first?.failure ? first : undefined;
  }

  get finished(): boolean {
    return this.winner !== undefined;
  }

  next(): StressCase | undefined {
    const { run, passed, slots } = this.#oracle;
    const open = [...this.#open.values()];
    if (open.length >= slots || open.some(({ failure }) => failure)) return undefined;
    for (const until = nowMs() + MAX_BUSY_MS; nowMs() < until && !this.isExhausted;) {
      const { done = false, value: text } = this.#candidates.next() as IteratorResult<
        string | undefined,
        undefined
      >;
      this.isExhausted = done;
      if (text === undefined) continue;
      const hash = hashBytes(text);
      if (passed.has(hash) || open.some((other) => other.hash === hash)) continue;
      const trial = new StressCase(inlineCase('shrunk', Buffer.from(text)), run);
      this.#open.set(trial, { text, hash });
      return trial;
    }
    return undefined;
  }

  observe(trial: StressCase, [result]: ResultRecord[], loaded: LoadedCase): void {
    const attempt = this.#open.get(trial);
    if (!attempt || !result) return;
    const failure = trial.failure(result, loaded);
    if (failure.symptom === this.#oracle.smallest.symptom) attempt.failure = failure;
    else {
      this.#oracle.passed.add(attempt.hash);
      this.#open.delete(trial);
    }
  }
}

export class FailureOracle {
  smallest: Failure;
  readonly run: BuiltEntry;
  /** The hashes of the inputs that need not be tried again. */
  readonly passed = new Set<string>();
  readonly #batch: Batch;
  readonly #timeUp: AbortSignal;

  constructor(batch: Batch, run: BuiltEntry, failure: Failure, timeUp: AbortSignal) {
    this.smallest = failure;
    this.run = run;
    this.#batch = batch;
    this.#timeUp = timeUp;
  }

  get slots(): number {
    return this.#batch.slots;
  }

  /** Once the time is up nothing fails any more, and so every shrinker comes to its end. */
  readonly firstFailing = async (candidates: Candidates): Promise<string | undefined> => {
    const search = new FirstFailure(candidates, this);
    while (!search.finished && !search.isExhausted && !this.#timeUp.aborted && !this.#batch.interrupted) {
      await this.#batch.executeUnrecorded(search, this.#timeUp);
      await setImmediate();
    }
    this.smallest = search.winner?.failure ?? this.smallest;
    return search.winner?.text;
  };
}
