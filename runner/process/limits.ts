// The limits at which a solution is killed. They exceed the problem's, so a near miss shows its real time.
import { GIB, MIB } from '../../common/text/units.ts';
import type { Limits } from '../../model/problem/rules.ts';
import type { KillLimits } from './launcher.ts';

export const MAX_PROCESSES = 256;
const MIN_FILE_BYTES = 64 * MIB;
// A larger stack limit changes the layout of the address space, which breaks the sanitizers.
export const MAX_STACK_BYTES = 4 * GIB;

/** The wall limit grows with `jobsPerCore`, as not every system can tell waiting for a core from sleeping. */
export function killLimits(
  { timeMs, clock, countsBothClocks, memoryBytes, stackBytes = memoryBytes, outputBytes }: Limits,
  jobsPerCore: number,
): KillLimits {
  const withGrace = timeMs + Math.min(Math.max(timeMs / 4, 100), 2000);
  const time =
    clock === 'wall'
      ? { wallMs: withGrace, wallIsStrict: true }
      : { cpuMs: withGrace, wallMs: (2 * timeMs + 1000) * jobsPerCore };
  return {
    ...time,
    ...(countsBothClocks && {
      cpuMs: withGrace,
      wallMs: withGrace * (clock === 'wall' ? 1 : jobsPerCore),
      countsPeer: true,
    }),
    memoryBytes,
    stackBytes: Math.min(stackBytes, memoryBytes, MAX_STACK_BYTES),
    outputBytes,
    fileBytes: Math.max(outputBytes, MIN_FILE_BYTES) + 1,
    processes: MAX_PROCESSES,
  };
}

const SANITIZER_SLOWDOWN = 10;

/** Raises the limits to cover the time and memory that sanitizers and checked containers cost. */
export function relaxForSanitizers(limits: Limits): Limits {
  return {
    ...limits,
    timeMs: limits.timeMs * SANITIZER_SLOWDOWN,
    memoryBytes: limits.memoryBytes * 4 + 512 * MIB,
    stackBytes: undefined,
  };
}
