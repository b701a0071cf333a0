import { LF } from '../../common/text/clean-text.ts';
import { parseDecimal } from '../../common/text/decimal.ts';
import { printable } from '../../common/text/printable.ts';
import type { SolutionData } from '../../model/runs/outcome.ts';

const MARKER = '[DATA]';
const DATA_LINE = /^\[DATA\]\s*([^\s=]{1,64})\s*=(.*)$/;
const LONGEST_LINE = 512;
const MAX_NAMES = 100;

function parseValue(text: string): number | string {
  const value = parseDecimal(text);
  // A 64-bit hash or seed would lose digits as a number.
  const losesDigits = /^-?\d+$/.test(text) && !Number.isSafeInteger(value);
  return value === undefined || losesDigits ? text : value;
}

/** Reads the `[DATA] name = value` lines of a solution's stderr. The last value of a name counts. */
export function readSolutionData(stderr: Buffer): SolutionData {
  const data = new Map<string, number | string>();
  for (let at = stderr.indexOf(MARKER); at !== -1; at = stderr.indexOf(MARKER, at + 1)) {
    if (at > 0 && stderr[at - 1] !== LF) continue;
    const [line = ''] = stderr.toString('utf8', at, at + LONGEST_LINE).split(/\r?\n/, 1);
    const [, name, value = ''] = DATA_LINE.exec(line) ?? [];
    if (name === undefined || (data.size >= MAX_NAMES && !data.has(name))) continue;
    data.set(printable(name), parseValue(printable(value.trim())));
  }
  return Object.fromEntries(data);
}
