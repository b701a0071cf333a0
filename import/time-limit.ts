// A package with no time limit defines one by its slowest submission that must not time out. This applies that rule on
// this machine, in place of the judge's.
import { formatDuration } from '../common/text/units.ts';
import { noteOn, type Timing, type TimingBound } from './draft.ts';

export interface Stopwatch {
  /** A solution's time on its slowest case, or null if it does not work on this machine. */
  slowestMs(bound: TimingBound): Promise<number | null>;
  /** A solution's time on its slowest case, or null if it needs more than `limitMs` on one. */
  slowestWithin(bound: TimingBound, limitMs: number): Promise<number | null>;
}

export async function deriveTimeLimit(
  { lower, upper, multiplier, margin, resolutionMs }: Timing,
  stopwatch: Stopwatch,
): Promise<{ timeLimit: string | undefined; notes: string[] }> {
  const untimed: string[] = [];
  const timed: (TimingBound & { ms: number })[] = [];
  for (const bound of lower) {
    const ms = await stopwatch.slowestMs(bound);
    if (ms === null) untimed.push(bound.solution);
    else timed.push({ ...bound, ms });
  }
  const limitFor = (ms: number): number =>
    Math.ceil(Math.max(1, Math.ceil((ms * multiplier) / resolutionMs)) * resolutionMs);
  // One disturbed run would raise the limit for good, so each submission that sets it gets a second try at a step lower.
  let slowest: (typeof timed)[number] | undefined;
  for (const { ms: firstMs, ...bound } of timed.toSorted((left, right) => right.ms - left.ms)) {
    if (slowest && slowest.ms >= firstMs) break;
    const stepLowerMs = limitFor(firstMs) - resolutionMs;
    const couldLower = stepLowerMs > 0 && limitFor(firstMs) > limitFor(slowest?.ms ?? 0);
    const ms =
      (couldLower ? await stopwatch.slowestWithin(bound, stepLowerMs / multiplier) : null) ?? firstMs;
    if (ms >= (slowest?.ms ?? 0)) slowest = { ...bound, ms };
  }
  const notes = noteOn('not timed, as they did not run here as declared:', untimed);
  if (!slowest) {
    notes.push('time_limit is only a default: the package gives none, and no submission could be timed');
    return { timeLimit: undefined, notes };
  }
  const limitMs = limitFor(slowest.ms);
  const timeLimit = `${limitMs / 1000}s`;
  const kind =
    slowest.permitted.join() === 'AC' ? 'accepted submission' : 'submission that must not time out';
  notes.push(
    `the package gives no time limit, so ${timeLimit} is ${multiplier} × its slowest ${kind} on this machine ` +
      `(${slowest.solution}, ${formatDuration(slowest.ms)}), rounded up; the contest's own may differ`,
  );
  const tooFast = new Set<string>();
  for (const bound of upper)
    if ((await stopwatch.slowestWithin(bound, limitMs * margin)) !== null) tooFast.add(bound.solution);
  notes.push(...noteOn(`meant to need over ${margin} × the time limit, but faster here:`, [...tooFast]));
  return { timeLimit, notes };
}
