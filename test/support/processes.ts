import { readdirSync, readFileSync } from 'node:fs';

/** The command lines of living processes that have `mark` in their arguments or environment. */
export function processesMarked(mark: string): string[] {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      try {
        const command = readFileSync(`/proc/${pid}/cmdline`, 'utf8');
        const isMarked =
          command.includes(mark) || readFileSync(`/proc/${pid}/environ`, 'utf8').includes(mark);
        return isMarked ? [command.replaceAll('\0', ' ')] : [];
      } catch {
        return [];
      }
    });
}
