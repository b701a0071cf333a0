import type { Exit } from './launcher.ts';

const SIGNAL_CAUSES: Record<string, string> = {
  SIGSEGV: 'invalid memory access',
  SIGBUS: 'invalid memory access',
  SIGABRT: 'abort, a failed assertion or an uncaught exception',
  SIGFPE: 'integer division by zero or overflow',
  SIGILL: 'illegal instruction',
  SIGPIPE: 'it wrote to a closed pipe',
};

export function describeEnd({ code, signal }: Exit): string {
  if (signal === null) return `exit code ${code}`;
  const cause = SIGNAL_CAUSES[signal];
  return `killed by ${signal}${cause ? ` (${cause})` : ''}`;
}
