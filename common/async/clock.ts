/** A monotonic clock. It avoids `performance.now`, whose first call slows a short run. */
export function nowMs(): number {
  return process.uptime() * 1000;
}

const TICK_MS = 100;
const SUSPENSION_MS = 1000;

/** Like `setTimeout`, but time in which this process is suspended does not count. Returns a function that cancels it. */
export function setAwakeTimeout(callback: () => void, ms: number): () => void {
  let ticksLeft = Math.ceil(ms / TICK_MS);
  const timer = setInterval(() => --ticksLeft === 0 && callback(), TICK_MS);
  return () => clearInterval(timer);
}

/** Repeats `work` once if this process was suspended during it, which would spoil its timing. */
export async function repeatIfSuspended<T>(work: () => Promise<T>): Promise<T> {
  let [tickedAt, longestGap] = [nowMs(), 0];
  const tick = (): void => {
    longestGap = Math.max(longestGap, nowMs() - tickedAt);
    tickedAt = nowMs();
  };
  const timer = setInterval(tick, TICK_MS);
  const result = await work().finally(() => clearInterval(timer));
  tick();
  return longestGap > SUSPENSION_MS ? work() : result;
}
