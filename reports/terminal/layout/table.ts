import { stripVTControlCharacters } from 'node:util';
import chalk from 'chalk';
import stringWidth from 'fast-string-width';
import textTable from 'text-table';
import { largest } from '../../../common/collections.ts';

/** Plain text is measured without the package, which is slow to load. */
function widthOfLine(line: string): number {
  const shown = stripVTControlCharacters(line);
  return /^[ -~]*$/.test(shown) ? shown.length : stringWidth(line);
}

export function table(rows: string[][], align = 'lr'): string {
  const sides = (rows[0] ?? []).map((_, index) => ((align[index] ?? align.at(-1)) === 'l' ? 'l' : 'r'));
  return textTable(rows, { align: sides, stringLength: widthOfLine });
}

export function headed(header: string[], rows: string[][], align = 'lr'): string {
  return table([header.map((text) => chalk.bold(text)), ...rows], align);
}

function widthOf(text: string): number {
  return largest(text.split('\n').map(widthOfLine)) ?? 0;
}

/** Splits a table into as many as it takes to fit the width, each repeating the first column. */
export function fitted(rows: string[][], width: number): string {
  const columns = rows[0]?.length ?? 0;
  const slice = (from: number, to: number): string =>
    table(rows.map((row) => [row[0] ?? '', ...row.slice(from, to)]));
  const tables: string[] = [];
  for (let from = 1; from < columns;) {
    let to = from + 1;
    while (to < columns && widthOf(slice(from, to + 1)) <= width) to++;
    tables.push(slice(from, to));
    from = to;
  }
  return tables.join('\n\n');
}

/** Drops the `optional` columns, named by their headers, one by one until the table fits. */
export function withColumnsThatFit(
  [header = [], ...rows]: string[][],
  align: string,
  optional: string[],
  width: number,
): string {
  for (let dropped = 0; ; dropped++) {
    const isKept = (_: string, column: number): boolean =>
      !optional.slice(0, dropped).includes(header[column] ?? '');
    const text = headed(
      header.filter(isKept),
      rows.map((row) => row.filter(isKept)),
      align.split('').filter(isKept).join(''),
    );
    if (dropped === optional.length || widthOf(text) <= width) return text;
  }
}
