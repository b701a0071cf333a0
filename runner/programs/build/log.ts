import { isUtf8 } from 'node:buffer';
import { inMemory } from '../../../common/bytes.ts';
import { printable, printableLines } from '../../../common/text/printable.ts';
import { formatBytes, formatDuration, KIB } from '../../../common/text/units.ts';
import { describeEnd } from '../../process/describe-end.ts';
import type { Exit, KillLimits } from '../../process/launcher.ts';

const LOG_BYTES = 64 * KIB;

function whyStopped(exit: Exit, limits: KillLimits): string | undefined {
  if (exit.stoppedFor === 'wall') return `it was still running after ${formatDuration(limits.wallMs)}`;
  if (exit.stoppedFor === 'memory') return `it used more than ${formatBytes(limits.memoryBytes)} of memory`;
  if (exit.stoppedFor === 'output') return `it printed more than ${formatBytes(limits.outputBytes)}`;
  return exit.stoppedFor === 'processes' ? 'it started too many processes' : undefined;
}

/** Returns the compiler's output, with an explanation if it was stopped or failed silently. */
export function compilerLog(exit: Exit, limits: KillLimits): string {
  const words = printableLines(
    Buffer.concat([exit.stderr, inMemory(exit.stdout)]).subarray(0, LOG_BYTES),
  ).trimEnd();
  const stopped = whyStopped(exit, limits);
  if (stopped) return `error: the compiler was stopped: ${stopped}\n${words}`.trimEnd();
  return words === '' && exit.code !== 0 ? `error: the compiler ended with ${describeEnd(exit)}` : words;
}

// clang's errors for features that only GCC's library has.
const NEEDS_GCC =
  /'(bits\/|ext\/|cstddef')[^\n]*file not found|undeclared identifier '(__gcd|__lg|__gnu_\w+)'/;

export function withHints(log: string, sources: Map<string, Buffer>): string {
  const [misencoded] = [...sources].find(([, bytes]) => !bytes.includes(0) && !isUtf8(bytes)) ?? [];
  const hints = [
    misencoded !== undefined && `hint: ${printable(misencoded)} is not in UTF-8. Save it in that encoding.`,
    NEEDS_GCC.test(log) &&
      'hint: this needs GCC\'s library. Install GCC (on a Mac: brew install gcc), and name it under [languages.cpp] in arbiter.toml: compiler = "g++-14"',
  ];
  // The hints come first, as a long log is cut short.
  return [...hints.filter(Boolean), log].join('\n');
}

/** The line of a log that best says what is wrong. */
export function firstError(log: string): string {
  const lines = log.split('\n');
  const line = lines.find((text) => /error\b|undefined reference|:\d+:\d+: (?!warning|note)/i.test(text));
  return (line ?? lines[0] ?? '').replaceAll('\t', ' ').trim().slice(0, 300);
}
