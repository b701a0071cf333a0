import { randomInt } from 'node:crypto';
import * as path from 'node:path';
import { inContext, UserError } from '../../../common/errors/user-error.ts';
import { cleanText } from '../../../common/text/clean-text.ts';
import { quote } from '../../../common/text/printable.ts';
import { MIB } from '../../../common/text/units.ts';
import { plural, withThousands } from '../../../common/text/wording.ts';
import { readFile } from '../../system/files.ts';

export const MAX_CASES = 1_000_000;
export const DEFAULT_SEEDS = Array.from({ length: 10 }, (_, index) => BigInt(index + 1));
// Java's generators take a signed 64-bit seed, and AtCoder's an unsigned one.
const MIN_SEED = -(2n ** 63n);
const MAX_SEED = 2n ** 64n - 1n;
// The range for fresh seeds, well above the seeds that people develop on.
const FRESH_SEEDS = [1_000_000, 2 ** 31] as const;
const RANGE = /^(-?\d{1,30})(?:\.\.(-?\d{1,30}))?$/;

function parseRange(text: string): [bigint, bigint] {
  const [, from, to = from] = RANGE.exec(text) ?? [];
  if (from === undefined || to === undefined) {
    const hint = /^\d+-\d+$/.test(text) ? `Write ${text.replace('-', '..')}` : undefined;
    throw new UserError(
      'invalid-value',
      `expected a seed or a range such as 1..100, got ${quote(text)}`,
      hint,
    );
  }
  const [first, last] = [BigInt(from), BigInt(to)];
  if (first > last) throw new UserError('invalid-value', `the range ${text} runs backwards`);
  if (first < MIN_SEED || last > MAX_SEED)
    throw new UserError('invalid-value', `${text} does not fit in 64 bits`);
  return [first, last];
}

/** Parses seeds and inclusive ranges, separated by commas or white space. A repeated seed counts once. */
export function parseSeeds(text: string): bigint[] {
  const ranges = text
    .replace(/#.*/g, '')
    .replace(/ ?\.\. ?/g, '..')
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(parseRange);
  if (ranges.length === 0) throw new UserError('invalid-value', 'no seed is given');
  const count = ranges.reduce((total, [first, last]) => total + last - first + 1n, 0n);
  if (count > MAX_CASES) {
    throw new UserError(
      'invalid-value',
      `${withThousands(count)} seeds are above the limit of ${plural(MAX_CASES, 'case')}`,
    );
  }
  const seeds = new Set<bigint>();
  for (const [first, last] of ranges) for (let seed = first; seed <= last; seed++) seeds.add(seed);
  return [...seeds];
}

/** A list of seeds, or `@file` for a file that holds one. */
export function readSeeds(argument: string, cwd: string): bigint[] {
  if (!argument.startsWith('@')) return parseSeeds(argument);
  const text = cleanText(readFile(path.resolve(cwd, argument.slice(1)), 64 * MIB)).toString();
  return inContext(argument.slice(1), () => parseSeeds(text));
}

/** The reverse of `parseSeeds`. */
export function compactSeeds(seeds: bigint[]): string {
  const ranges: [bigint, bigint][] = [];
  for (const seed of seeds) {
    const last = ranges.at(-1);
    if (last && last[1] + 1n === seed) last[1] = seed;
    else ranges.push([seed, seed]);
  }
  return ranges.map(([first, last]) => (first === last ? `${first}` : `${first}..${last}`)).join(',');
}

/** Draws seeds without repeats, from the problem's own `seeds` if it has any. */
export function* freshSeeds(
  seeds: bigint[] | null,
  below: (bound: number) => number = randomInt,
): Generator<bigint> {
  const [first, last] = FRESH_SEEDS;
  if (seeds === null) for (let seed = BigInt(first + below(last - first)); ; seed++) yield seed;
  const left = [...seeds];
  while (left.length > 0) {
    const index = below(left.length);
    yield* left.slice(index, index + 1);
    left.copyWithin(index, -1).pop();
  }
}
