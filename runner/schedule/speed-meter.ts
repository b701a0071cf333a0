// How fast the machine is while a batch runs, from a fixed piece of work that is timed in its job slots.
import { nowMs } from '../../common/clock.ts';
import { sum } from '../../common/collections.ts';
import type { Purpose } from '../../model/records.ts';
import type { Executor } from '../execute/executor.ts';
import { LaunchError } from '../execute/launcher.ts';
import type { Candidate } from './build-entries.ts';

const ROUNDS_AT_EACH_END = 2;
const PROBE_INTERVAL_MS = 2000;

export class SpeedMeter {
  readonly #probe: (signal: AbortSignal) => Promise<number | undefined>;
  readonly #slots: number;
  readonly #times: number[] = [];
  #probedAt = nowMs();

  constructor(executor: Executor) {
    this.#probe = async (signal) => executor.timeProbe?.(signal);
    this.#slots = executor.slots;
  }

  /** Probes for each second, over all that were timed so far. Undefined if the executor has none. */
  get speed(): number | undefined {
    return this.#times.length === 0 ? undefined : (1000 * this.#times.length) / sum(this.#times);
  }

  /** In all slots at once, as the solutions run. */
  async probeAllSlots(signal: AbortSignal): Promise<void> {
    for (let round = 0; round < ROUNDS_AT_EACH_END; round++)
      await Promise.all(Array.from({ length: this.#slots }, () => this.#probeOnce(signal)));
  }

  /** Call from a slot that is between two cases. */
  probeIfDue(signal: AbortSignal): Promise<void> | undefined {
    return nowMs() - this.#probedAt < PROBE_INTERVAL_MS ? undefined : this.#probeOnce(signal);
  }

  async #probeOnce(signal: AbortSignal): Promise<void> {
    this.#probedAt = nowMs();
    try {
      const time = await this.#probe(signal);
      if (time !== undefined) this.#times.push(time);
    } catch (error) {
      if (!signal.aborted && !(error instanceof LaunchError)) throw error;
    }
  }
}

/** With fewer cases, running them again costs less than the probes would. */
const FEWEST_CASES_TO_PROBE = 10;

/** Whether a later comparison may need to know how fast the machine was, in order to reuse these scores. */
export function needsSpeed({ setup, plan, resumes }: Candidate, purpose: Purpose): boolean {
  const isReusable = !!setup.inputs && !setup.deterministic && !setup.asContest && purpose !== 'tune';
  return isReusable && !resumes && plan.cases.length >= FEWEST_CASES_TO_PROBE;
}
