import * as path from 'node:path';
import chalk from 'chalk';
import type { StressFindings } from '../../analysis/findings.ts';
import { concludeStress } from '../text/stress.ts';
import { showData } from './failures.ts';
import type { Screen } from './layout/screen.ts';
import { excerpt, indent, lines, paintVerdict, paragraphs } from './layout/style.ts';
import { renderProblems } from './runs.ts';

const INPUT_LINES = 10;
const LOG_LINES = 30;

export function renderStress(report: StressFindings, screen: Screen & { isCancelled: boolean }): string {
  const { smallest, original, compilerLog } = report;
  const { text, notes } = concludeStress(report, screen.isCancelled);
  // The original is too long to read.
  const runs = report.runs.map((run) => ({
    ...run,
    results: run.results.filter((result) => path.basename(original ?? '') !== `${result.case}.in`),
  }));
  if (compilerLog !== undefined)
    return `${paintVerdict('CE')} it does not compile\n${indent(excerpt(compilerLog, LOG_LINES))}`;
  if (!smallest) return lines([text, ...notes]);
  const again = runs.some(({ results }) =>
    results.some(({ verdict }) => verdict !== 'AC' && verdict !== 'UNCHECKED'),
  );
  return paragraphs([
    lines([chalk.red.bold(text), ...notes]),
    again
      ? renderProblems(runs, screen)
      : lines([smallest.result.message, indent(showData(smallest.input, INPUT_LINES, true))]),
    !again && runs.length > 0 && 'It passed when run again, so it does not fail every time.',
  ]);
}
