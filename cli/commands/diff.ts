import chalk from 'chalk';
import { printable } from '../../common/text/printable.ts';
import { commandFor } from '../output/present.ts';
import { print } from '../output/print.ts';

const PAINT = new Map([
  ['+', chalk.green],
  ['-', chalk.red],
  ['@', chalk.cyan],
]);

export const main = commandFor('diff', {
  render({ before, after, files }) {
    if (files.length === 0) print('They do not differ.', process.stderr);
    const title = ({ name, version }: typeof before, include: string | null): string =>
      `${printable(include ?? name)}\t${version}`;
    return files
      .flatMap((file) => [
        chalk.bold(`--- ${title(before, file.include)}\n+++ ${title(after, file.include)}`),
        ...file.lines.map((line) => PAINT.get(line.charAt(0))?.(line) ?? line),
      ])
      .join('\n');
  },
});
