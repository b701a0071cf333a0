import chalk from 'chalk';
import type { Core } from '../../api/session/core.ts';
import { detailsOf } from '../../api/session/details.ts';
import { printable } from '../../common/text/printable.ts';
import type { OutputFlags } from '../command-definition.ts';
import type { ExitCode } from '../exit-code.ts';
import { print } from '../output.ts';
import { present } from '../present.ts';

const PAINT = new Map([
  ['+', chalk.green],
  ['-', chalk.red],
  ['@', chalk.cyan],
]);

export function main(
  arbiter: Core,
  first: string,
  second: string | undefined,
  flags: OutputFlags,
): Promise<ExitCode> {
  return present(
    arbiter,
    arbiter.diff({ solutions: second === undefined ? [first] : [first, second] }),
    flags,
    {
      render(result) {
        if (result.files.length === 0) print('They do not differ.', process.stderr);
        const title = (side: 'before' | 'after', include: string | null): string =>
          `${printable(include ?? detailsOf(result)[side])}\t${result[side]}`;
        return result.files
          .flatMap((file) => [
            chalk.bold(`--- ${title('before', file.include)}\n+++ ${title('after', file.include)}`),
            ...file.lines.map((line) => PAINT.get(line.charAt(0))?.(line) ?? line),
          ])
          .join('\n');
      },
    },
  );
}
