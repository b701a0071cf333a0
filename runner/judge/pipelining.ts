// When cases take milliseconds, a core would often wait for arbiter to send the next one. So such steps are
// sent ahead and wait in a supervisor's queue. The number of programs that run at once does not change.
import pLimit, { type LimitFunction } from 'p-limit';
import { nowMs } from '../../common/async/clock.ts';

const QUICK_STEP_MS = 16;
const STEPS_MEASURED = 64;
/** The amount of work to keep queued for each slot. */
const QUEUED_MS = 240;
/** More queued steps than this would live long enough to burden the garbage collector. */
const MAX_STEPS_PER_SLOT = 80;

export class Pipelining {
  readonly #slots: number;
  #stepsPerSlot = 1;
  #count = 0;
  #since = nowMs();
  readonly #limit: LimitFunction;

  constructor(slots: number) {
    this.#slots = slots;
    this.#limit = pLimit(slots);
  }

  get capacity(): number {
    return this.#slots * this.#stepsPerSlot;
  }

  /** Adjusts the capacity to the recent pace. Call it when a step that was allowed to queue ends. */
  recordStep(): void {
    const elapsedMs = nowMs() - this.#since;
    const stepMs = (elapsedMs * this.#slots) / STEPS_MEASURED;
    const isLate = stepMs > QUICK_STEP_MS;
    if (++this.#count < STEPS_MEASURED && !isLate) return;
    this.#stepsPerSlot = isLate ? 1 : Math.min(Math.round(QUEUED_MS / stepMs), MAX_STEPS_PER_SLOT);
    this.#count = 0;
    this.#since += elapsedMs;
  }

  /** Runs a step that needs a slot to itself from start to end. */
  exclusive<T>(step: () => Promise<T>): Promise<T> {
    this.#stepsPerSlot = 1;
    return this.#limit(step);
  }
}
