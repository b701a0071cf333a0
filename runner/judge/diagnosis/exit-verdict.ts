// Judges a program by how it ended, without looking at its output.
import { formatBytes, formatDuration, KIB } from '../../../common/text/units.ts';
import { type Limits, timeOn } from '../../../model/problem/rules.ts';
import type { Judgement } from '../../../scorer/problem.ts';
import { describeEnd } from '../../process/describe-end.ts';
import type { Exit } from '../../process/launcher.ts';
import { MAX_PROCESSES, MAX_STACK_BYTES } from '../../process/limits.ts';

const STDERR_SEARCHED = 16 * KIB;

// A runtime that is refused memory crashes before the limit is seen to be passed.
const OUT_OF_MEMORY =
  /std::bad_alloc|java\.lang\.OutOfMemoryError: (?!unable to create)|^MemoryError\b|JavaScript heap out of memory|Array buffer allocation failed|memory allocation of \d+ bytes failed|runtime: out of memory|System\.OutOfMemoryException/m;
const RUNTIME_STACK_OVERFLOW =
  /java\.lang\.StackOverflowError|^RecursionError\b|Maximum call stack size exceeded|goroutine stack exceeds|has overflowed its stack|StackOverflowException|^Stack overflow\b/m;

/** Whether the program passed a wall-clock limit only because it had to wait for a core. */
export function wasStarved({ cpuMs, wallMs, starvedMs }: Exit, limits: Limits): boolean {
  const { timeMs, clock } = limits;
  return (
    clock === 'wall' && wallMs > timeMs && timeOn(limits, { cpuMs, wallMs: wallMs - starvedMs }) <= timeMs
  );
}

function tooSlow(exit: Exit, limits: Limits): string | undefined {
  const { timeMs, clock } = limits;
  const scaled =
    limits.timeScale === undefined ? '' : ` at time scale ${limits.timeScale} (ARBITER_TIME_SCALE)`;
  const limit = `the limit is ${formatDuration(timeMs)}${scaled}`;
  const usedMs = timeOn(limits, exit);
  const isCpuTime = usedMs === exit.cpuMs && (clock === 'cpu' || usedMs > exit.wallMs);
  const stopped = exit.stoppedFor === 'cpu' || exit.stoppedFor === 'wall';
  if (usedMs > timeMs) {
    // Rounding must not make a near miss read as equal to the limit.
    const used = usedMs < timeMs * 1.01 ? `${usedMs.toFixed(1)} ms` : formatDuration(usedMs);
    const busy = wasStarved(exit, limits)
      ? `. The machine is busy: it waited about ${formatDuration(exit.starvedMs)} for a core`
      : '';
    return `${stopped ? 'stopped after' : 'took'} ${used} of ${isCpuTime ? 'CPU' : 'wall'} time; ${limit}${busy}`;
  }
  if (!stopped) return undefined;
  return `stopped after ${formatDuration(exit.wallMs)} of wall time with ${formatDuration(usedMs)} of CPU time: it sleeps or waits; ${limit}`;
}

function tooLarge(exit: Exit, { memoryBytes }: Limits): string | undefined {
  const used = (exit.memoryKiB ?? 0) * KIB;
  if (exit.stoppedFor !== 'memory' && used <= memoryBytes) return undefined;
  const how = exit.stoppedFor === 'memory' ? 'stopped at' : 'used';
  const cause = exit.stackBytes > used / 2 ? 'stack overflow: ' : '';
  return `${cause}${how} ${formatBytes(used)} of memory; the limit is ${formatBytes(memoryBytes)}`;
}

/** Returns the start and the end of stderr, as a long trace may have its cause at either. */
function endsOf(stderr: Buffer): string {
  return [stderr.subarray(0, STDERR_SEARCHED), stderr.subarray(-STDERR_SEARCHED)]
    .map((end) => end.toString('latin1'))
    .join('\n');
}

function isMemoryFault({ signal }: Exit): boolean {
  return signal === 'SIGSEGV' || signal === 'SIGBUS';
}

/** Whether the system capped the stack, and the program crashed with enough memory to have filled it. */
export function mayHaveFilledCappedStack(exit: Exit): boolean {
  return isMemoryFault(exit) && exit.stackCapBytes > 0 && (exit.memoryKiB ?? 0) * KIB >= exit.stackCapBytes;
}

function judgeCrash(exit: Exit, { memoryBytes, stackBytes = memoryBytes }: Limits): Judgement {
  const stderr = endsOf(exit.stderr);
  if (OUT_OF_MEMORY.test(stderr))
    return { verdict: 'MLE', message: `ran out of memory; the limit is ${formatBytes(memoryBytes)}` };
  const overflowed =
    RUNTIME_STACK_OVERFLOW.test(stderr) ||
    (isMemoryFault(exit) && exit.stackBytes > Math.min(stackBytes, memoryBytes, MAX_STACK_BYTES) / 2);
  return { verdict: 'RE', message: `${overflowed ? 'stack overflow: ' : ''}${describeEnd(exit)}` };
}

/** Returns undefined if the program ended well and within its limits. */
export function judgeExit(exit: Exit, limits: Limits): Judgement | undefined {
  if (exit.stoppedFor === 'processes') {
    return { verdict: 'RE', message: `stopped with more than ${MAX_PROCESSES} processes at once` };
  }
  if (exit.stoppedFor === 'output') {
    const stream = exit.stderr.length > exit.stdout.length ? 'stderr' : 'stdout';
    return { verdict: 'OLE', message: `wrote more than ${formatBytes(limits.outputBytes)} to ${stream}` };
  }
  if (limits.countsStderr && exit.stdout.length + exit.stderr.length > limits.outputBytes)
    return {
      verdict: 'OLE',
      message: `wrote more than ${formatBytes(limits.outputBytes)} to stdout and stderr together`,
    };
  if (exit.signal === 'SIGXFSZ')
    return { verdict: 'OLE', message: 'wrote a file larger than the output limit' };
  const memory = tooLarge(exit, limits);
  if (memory) return { verdict: 'MLE', message: memory };
  const time = tooSlow(exit, limits);
  if (time) return { verdict: 'TLE', message: time };
  return exit.code === 0 || exit.stoppedFor === 'peer' ? undefined : judgeCrash(exit, limits);
}
