// Compares output and answer word by word, on bytes: a string is only made for a pair that differs.
import { areEqual, type Bytes } from '../common/bytes.ts';
import { isWhitespace } from '../common/text/clean-text.ts';
import { parseDecimal } from '../common/text/decimal.ts';
import { characterStart, quote } from '../common/text/printable.ts';
import { lineNumber, lineStart, showDifference, type TextPosition, withHint } from './difference.ts';
import { comparingProblem, type InProcessKind, type KindSettings, type OptionsOf } from './kind-entry.ts';
import type { Judgement } from './problem.ts';
import { Tokens } from './token-reader.ts';

const SETTINGS = {
  case_sensitive: { type: 'boolean', default: true, description: 'Whether upper and lower case differ.' },
  space_sensitive: {
    type: 'boolean',
    description: 'Whether the white space before, between and after the words must match too.',
    // False is stored as absent, so that stating the default makes no new scorer.
    read: (value: boolean) => value || undefined,
  },
  abs_tolerance: { type: 'number', minimum: 0, description: 'A number passes within this absolute error.' },
  rel_tolerance: { type: 'number', minimum: 0, description: 'A number passes within this relative error.' },
} as const satisfies KindSettings;

export type TokenOptions = OptionsOf<typeof SETTINGS>;

/** What `--tolerance` and `--ignore-case` ask for. */
interface Loosening {
  tolerance?: number | undefined;
  ignoreCase?: boolean | undefined;
}

/** The tolerances that a hint may suggest, the tightest first. */
const USUAL_TOLERANCES = [1e-9, 1e-6, 1e-5, 1e-4];
const LONGEST_NUMBER = 4096;
/** Tokens that start with more alike than this are quoted from shortly before their difference. */
const ALIKE_SHOWN_BYTES = 24;
const INTEGER = /^-?\d+$/;

type Pair = [expected: Tokens, got: Tokens];

function lowerCase(byte = 0): number {
  return byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte;
}

/** The number of bytes with which both tokens start. */
function alikeLength(expected: Tokens, got: Tokens, caseSensitive: boolean): number {
  const length = Math.min(expected.end - expected.start, got.end - got.start);
  for (let index = 0; index < length; index++) {
    const left = expected.window[expected.start + index];
    const right = got.window[got.start + index];
    if (left !== right && (caseSensitive || lowerCase(left) !== lowerCase(right))) return index;
  }
  return length;
}

function sameText(expected: Tokens, got: Tokens, caseSensitive: boolean): boolean {
  const length = expected.end - expected.start;
  return length === got.end - got.start && alikeLength(expected, got, caseSensitive) === length;
}

/** `inf` and `nan` are not decimals, so they only ever match as text. */
function withinTolerance(expectedToken: Buffer, gotToken: Buffer, options: TokenOptions): boolean {
  if (options.absTolerance === undefined && options.relTolerance === undefined) return false;
  if (Math.max(expectedToken.length, gotToken.length) > LONGEST_NUMBER) return false;
  const expectedText = expectedToken.toString('latin1');
  const gotText = gotToken.toString('latin1');
  const expected = parseDecimal(expectedText);
  const got = parseDecimal(gotText);
  if (expected === undefined || got === undefined) return false;
  const allowed = Math.max(options.absTolerance ?? 0, (options.relTolerance ?? 0) * Math.abs(expected));
  if (INTEGER.test(expectedText) && INTEGER.test(gotText)) {
    // Doubles cannot tell neighbouring integers apart above 2^53.
    return Math.abs(Number(BigInt(expectedText) - BigInt(gotText))) <= allowed;
  }
  // An error of exactly the tolerance passes, however its decimals were rounded to binary.
  const rounding = Math.min(Number.EPSILON * Math.max(Math.abs(expected), Math.abs(got)), allowed / 1000);
  return Math.abs(expected - got) <= allowed + rounding;
}

function describePlace({ position }: Tokens): string {
  const line = new Tokens(position.bytes, lineStart(position));
  let index = 1;
  while (line.advance() && line.position.offset < position.offset) index++;
  return `line ${lineNumber(position)}, token ${index}`;
}

function mismatch([expected, got]: Pair, caseSensitive: boolean, hint: string | undefined): Judgement {
  const alike = alikeLength(expected, got, caseSensitive);
  const skipped = alike > ALIKE_SHOWN_BYTES ? characterStart(got.current(), alike) : 0;
  const quoted = (tokens: Tokens): string => {
    const token = tokens.current();
    if (skipped === 0) return quote(token);
    return `"…${quote(token.subarray(characterStart(token, skipped - ALIKE_SHOWN_BYTES / 2))).slice(1)}`;
  };
  const at = ({ position }: Tokens): TextPosition => ({ ...position, offset: position.offset + skipped });
  const wanted = expected.end > expected.start ? quoted(expected) : 'the end of the output';
  const column = skipped > 0 ? `, column ${at(got).offset - lineStart(got.position) + 1}` : '';
  const message =
    got.end > got.start
      ? `${describePlace(got)}${column}: expected ${wanted}, got ${quoted(got)}`
      : `${describePlace(expected)}: expected ${wanted}, but the output ${got.text.length > 0 ? 'ends' : 'is empty'}`;
  return { verdict: 'WA', message, ...withHint(showDifference(at(expected), at(got)), hint) };
}

const IS_WHITESPACE = Uint8Array.from({ length: 256 }, (_, byte) => Number(isWhitespace(byte)));

/** Skips the whole tokens over which both texts have the same bytes, which is nearly always all of them. */
function skipWhatIsAlike(expected: Tokens, got: Tokens): void {
  const { window: left, end: leftStart } = expected;
  const { window: right, end: rightStart } = got;
  const length = Math.min(left.length - leftStart, right.length - rightStart);
  let at = 0;
  for (; at < length; at++) {
    const leftByte = left[leftStart + at] ?? 0;
    const rightByte = right[rightStart + at] ?? 0;
    if (leftByte !== rightByte && !(IS_WHITESPACE[leftByte] && IS_WHITESPACE[rightByte])) break;
  }
  while (at > 0 && !isWhitespace(left[leftStart + at - 1])) at--;
  expected.end += at;
  got.end += at;
}

/** Advances both to the first pair of tokens that do not match. Returns false if there is none. */
function findMismatch([expected, got]: Pair, matches: (expected: Tokens, got: Tokens) => boolean): boolean {
  for (;;) {
    skipWhatIsAlike(expected, got);
    const expectsMore = expected.advance();
    const hasMore = got.advance();
    if (!expectsMore && !hasMore) return false;
    if (!matches(expected, got)) return true;
  }
}

function isMatch(expected: Tokens, got: Tokens, options: TokenOptions): boolean {
  return (
    sameText(expected, got, options.caseSensitive) ||
    withinTolerance(expected.current(), got.current(), options)
  );
}

export function loosened(options: TokenOptions, { tolerance, ignoreCase }: Loosening): TokenOptions {
  return {
    caseSensitive: options.caseSensitive && !ignoreCase,
    spaceSensitive: options.spaceSensitive,
    absTolerance: tolerance ?? options.absTolerance,
    relTolerance: tolerance ?? options.relTolerance,
  };
}

export function formatTolerance(tolerance: number): string {
  return tolerance > 0 && tolerance < 0.01 ? tolerance.toExponential() : String(tolerance);
}

function describeLoosening({ tolerance, ignoreCase }: Loosening): string {
  const error = tolerance === undefined ? undefined : formatTolerance(tolerance);
  const flags = [error && `--tolerance ${error}`, ignoreCase && '--ignore-case'];
  const keys = [
    error && `abs_tolerance = ${error}, rel_tolerance = ${error}`,
    ignoreCase && 'case_sensitive = false',
  ];
  return `it passes with ${flags.filter(Boolean).join(' ')} (in [scorer]: ${keys.filter(Boolean).join(', ')})`;
}

/** Describes the smallest loosening under which the whole output passes, if there is one. */
export function looserComparison(answer: Bytes, output: Bytes, options: TokenOptions): string | undefined {
  const passes = (loosening: Loosening): boolean => {
    const looser = loosened(options, loosening);
    // Two integers that differ are a wrong answer, however large they are.
    const areIntegers = (...pair: Pair): boolean =>
      pair.every((token) => INTEGER.test(token.current().toString('latin1', 0, LONGEST_NUMBER)));
    return !findMismatch(
      [new Tokens(answer), new Tokens(output)],
      (...pair) => isMatch(...pair, looser) && (isMatch(...pair, options) || !areIntegers(...pair)),
    );
  };
  const tolerances = [undefined, ...USUAL_TOLERANCES];
  // Most wrong answers fail even the loosest comparison, which two passes show.
  if (![undefined, tolerances.at(-1)].some((tolerance) => passes({ tolerance, ignoreCase: true })))
    return undefined;
  const least = tolerances
    .flatMap((tolerance) => [false, true].map((ignoreCase) => ({ tolerance, ignoreCase })))
    .find(passes);
  if (!least) return undefined;
  return least.tolerance === undefined && !least.ignoreCase
    ? 'only the white space differs, so it passes with kind = "tokens" in [scorer]'
    : describeLoosening(least);
}

/** Compares the white space of an output whose tokens all match. */
function compareSpaces(answer: Bytes, output: Bytes): Judgement {
  const [expected, got] = [new Tokens(answer), new Tokens(output)];
  for (let hasMore = true; hasMore;) {
    const offset = got.position.offset + got.end - got.start;
    const [wanted, found] = [expected.spaceToNext(), got.spaceToNext()];
    hasMore = expected.end > expected.start;
    if (wanted.equals(found)) continue;
    return {
      verdict: 'WA',
      message: `line ${lineNumber({ bytes: output, offset })}: expected the white space ${quote(wanted)}, got ${quote(found)}`,
    };
  }
  return { verdict: 'AC' };
}

export function compareTokens(answer: Bytes, output: Bytes, options: TokenOptions): Judgement {
  if (areEqual(answer, output)) return { verdict: 'AC' };
  const pair: Pair = [new Tokens(answer), new Tokens(output)];
  if (findMismatch(pair, (expected, got) => isMatch(expected, got, options)))
    return mismatch(
      pair,
      options.caseSensitive,
      options.spaceSensitive ? undefined : looserComparison(answer, output, options),
    );
  return options.spaceSensitive ? compareSpaces(answer, output) : { verdict: 'AC' };
}

export const tokensKind = {
  description: 'Compares the output with the answer word by word. This is the default.',
  settings: SETTINGS,
  revision: 1,
  givesScores: false,
  comparesWithAnswer: true,
  problem: (options) => comparingProblem((answer, output) => compareTokens(answer, output, options)),
} satisfies InProcessKind<typeof SETTINGS>;
