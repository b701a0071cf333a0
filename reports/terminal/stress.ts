import * as path from 'node:path';
import chalk from 'chalk';
import type { StressFindings } from '../../analysis/findings.ts';
import { printable } from '../../common/text/printable.ts';
import { formatBytes, formatDuration } from '../../common/text/units.ts';
import { plural } from '../../common/text/wording.ts';
import { showData } from './failures.ts';
import type { Screen } from './layout/screen.ts';
import { excerpt, indent, lines, paintVerdict, paragraphs } from './layout/style.ts';
import { renderProblems } from './runs.ts';

const INPUT_LINES = 10;
const LOG_LINES = 30;

const SHRINKING_NOTES: Partial<Record<StressFindings['shrinking'], string>> = {
  'timed-out':
    'The time for shrinking ran out, so a smaller input may fail too. A longer --for gives it more.',
  interrupted: 'Interrupted before the shrinking was done.',
  'unknown-layout':
    'It was not shrunk, as the layout of the input is not clear. With a [validator] it would be.',
};

function renderPass({ tried, distinct, checked, timedOut, durationMs }: StressFindings): string {
  const cases = plural(tried, 'case') + (distinct < tried ? ` (${plural(distinct, 'distinct input')})` : '');
  return lines([
    `No ${checked ? 'failure' : 'crash or time-out'} in ${cases}.` +
      (timedOut ? ` The time ran out after ${formatDuration(durationMs)}; --for gives it more.` : ''),
    !checked &&
      'The outputs were not checked. Add --reference FILE or --checker FILE to find wrong answers too.',
  ]);
}

export function renderStress(report: StressFindings, screen: Screen): string {
  const { tried, found, smallest, file, original, compilerLog, shrinking } = report;
  // The original is too long to read.
  const runs = report.runs.map((run) => ({
    ...run,
    results: run.results.filter((result) => path.basename(original ?? '') !== `${result.case}.in`),
  }));
  if (compilerLog !== undefined)
    return `${paintVerdict('CE')} it does not compile\n${indent(excerpt(compilerLog, LOG_LINES))}`;
  if (!found || !smallest) return renderPass(report);
  const again = runs.some(({ results }) =>
    results.some(({ verdict }) => verdict !== 'AC' && verdict !== 'UNCHECKED'),
  );
  const [before, after] = [found, smallest].map(({ input }) => formatBytes(input.length));
  const shrunk = before === after ? '' : `, and shrank it from ${before} to ${after}`;
  const saved = file === undefined ? '' : ` Saved as ${printable(file)}`;

  return paragraphs([
    lines([
      chalk.red.bold(`Found ${smallest.result.verdict} in ${plural(tried, 'case')}${shrunk}.`) + saved,
      SHRINKING_NOTES[shrinking],
      original !== undefined &&
        chalk.dim(
          `No validator has checked the shrunk input, so later runs judge by its original, ${printable(path.basename(original))}`,
        ),
    ]),
    again
      ? renderProblems(runs, screen)
      : lines([smallest.result.message, indent(showData(smallest.input, INPUT_LINES, true))]),
    !again && runs.length > 0 && 'It passed when run again, so it does not fail every time.',
  ]);
}
