import * as path from 'node:path';
import chalk from 'chalk';
import { plural, printable } from '../../common/printable.ts';
import { formatBytes } from '../../common/units.ts';
import type { RunRecord } from '../../runner/history/records.ts';
import type { Hunt } from '../../runner/stress/hunt.ts';
import type { Failure } from '../../runner/stress/search.ts';
import { renderProblems } from './runs.ts';
import type { Screen } from './screen.ts';
import { excerpt, indent, paintVerdict, paragraphs } from './style.ts';

const INPUT_LINES = 10;
const LOG_LINES = 30;

function sizeOf({ loaded }: Failure): string {
  return formatBytes(loaded.input.bytes.length);
}

export function renderHuntStatus({ tried, smallest }: Hunt): string {
  return `${plural(tried, 'case')} tried${smallest ? `; the smallest failure so far is ${sizeOf(smallest)}` : ''}`;
}

/** `runs` are the saved case run once more. */
export function renderHunt(
  { tried, found, smallest, file, compilerLog }: Hunt,
  runs: RunRecord[],
  screen: Screen,
): string {
  if (compilerLog !== undefined)
    return `${paintVerdict('CE')} it does not compile\n${indent(excerpt(compilerLog, LOG_LINES))}`;
  const again = renderProblems(runs, screen);
  if (!found || !smallest) return `No failure in ${plural(tried, 'case')}.`;
  const shrunk =
    sizeOf(found) === sizeOf(smallest) ? '' : `, and shrank it from ${sizeOf(found)} to ${sizeOf(smallest)}`;
  const saved = file === undefined ? '' : ` Saved as ${printable(path.relative(screen.cwd, file))}`;
  return paragraphs([
    chalk.red.bold(`Found ${smallest.result.verdict} in ${plural(tried, 'case')}${shrunk}.`) + saved,
    again || `${smallest.result.message}\n${indent(excerpt(smallest.loaded.input.bytes, INPUT_LINES))}`,
    !again && runs.length > 0 && 'It passed when run again, so it does not fail every time.',
  ]);
}
