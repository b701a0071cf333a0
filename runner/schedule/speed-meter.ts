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

/** Probes if that is due. Call it from the slot that measured `results`, while the other slots are busy. */
export type SpeedMeter = (runs: Run[], results: ResultRecord[], signal: AbortSignal) => Promise<void>;

/** `onSpeed` gets the mean speed since the batch began, in probes per second. */
export function speedMeter(executor: Executor, onSpeed: (speed: number) => void): SpeedMeter {
  const times: number[] = [];
  let dueInMs = 0;
  return async (runs, results, signal) => {
    if (!runs.some(dependsOnSpeed)) return;
    const workedMs = sum(
      results.map((result) => (result.copyOf !== null || isQuick(result) ? 0 : result.wallMs)),
    );
    dueInMs -= workedMs;
    if (workedMs === 0 || dueInMs > 0) return;
    dueInMs = Math.min(INTERVAL_GROWTH_MS * (times.length + 1), LONGEST_INTERVAL_MS);
    try {
      const time = await executor.timeProbe?.(signal);
      if (time !== undefined) onSpeed((1000 * times.push(time)) / sum(times));
    } catch (error) {
      if (!signal.aborted && !(error instanceof LaunchError)) throw error;
    }
  };
}
