// Measures the machine's speed during a batch, by timing a fixed workload between its cases.
import { sum } from '../../common/collections.ts';
import { isQuick } from '../../model/runs/conditions.ts';
import type { ResultRecord } from '../../model/runs/records.ts';
import type { Executor } from '../judge/executor.ts';
import { LaunchError } from '../process/launcher.ts';
import type { Run } from './strategy.ts';

/** The interval between probes grows by this much after each, so that a short batch gets a few too. */
const INTERVAL_GROWTH_MS = 40;
const LONGEST_INTERVAL_MS = 2000;

/** Only a ranking of scores needs the speed. */
function dependsOnSpeed({ setup }: Run): boolean {
  return setup.rules.objective !== null && !setup.deterministic && !setup.asContest && !setup.trial;
}

export class SpeedMeter {
  readonly #executor: Executor;
  readonly #onSpeed: (speed: number) => void;
  readonly #times: number[] = [];
  #dueInMs = 0;

  /** `onSpeed` gets the mean speed since the batch began, in probes per second. */
  constructor(executor: Executor, onSpeed: (speed: number) => void) {
    this.#executor = executor;
    this.#onSpeed = onSpeed;
  }

  /** Call this from the slot that measured `results`, while the other slots are busy. */
  probeIfDue(runs: Run[], results: ResultRecord[], signal: AbortSignal): Promise<void> | undefined {
    if (!runs.some(dependsOnSpeed)) return undefined;
    const workedMs = sum(
      results.map((result) => (result.copyOf !== null || isQuick(result) ? 0 : result.wallMs)),
    );
    this.#dueInMs -= workedMs;
    if (workedMs === 0 || this.#dueInMs > 0) return undefined;
    this.#dueInMs = Math.min(INTERVAL_GROWTH_MS * (this.#times.length + 1), LONGEST_INTERVAL_MS);
    return this.#probe(signal);
  }

  async #probe(signal: AbortSignal): Promise<void> {
    try {
      const time = await this.#executor.timeProbe?.(signal);
      if (time !== undefined) this.#onSpeed((1000 * this.#times.push(time)) / sum(this.#times));
    } catch (error) {
      if (!signal.aborted && !(error instanceof LaunchError)) throw error;
    }
  }
}
