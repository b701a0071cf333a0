// Compares output and answer word by word, on bytes: a string is only made for a pair that differs.
import { isWhitespace } from '../common/clean-text.ts';
import { parseDecimal } from '../common/decimal.ts';
import { quote } from '../common/printable.ts';
import { lineNumber, lineStart, showDifference } from './difference.ts';
import { type Judgement, NO_ANSWER, type Problem } from './problem.ts';

export interface TokenOptions {
  caseSensitive: boolean;
  absTolerance?: number | undefined;
  relTolerance?: number | undefined;
}

const LONGEST_NUMBER = 4096;
const INTEGER = /^-?\d+$/;

class Tokens {
  readonly bytes: Buffer;
  /** The current token runs from `offset` up to `end`. */
  offset = 0;
  end: number;

  constructor(bytes: Buffer, from = 0) {
    this.bytes = bytes;
    this.end = from;
  }

  advance(): boolean {
    const { bytes } = this;
    let at = this.end;
    while (at < bytes.length && isWhitespace(bytes[at])) at++;
    this.offset = at;
    while (at < bytes.length && !isWhitespace(bytes[at])) at++;
    this.end = at;
    return at > this.offset;
  }

  current(): Buffer {
    return this.bytes.subarray(this.offset, this.end);
  }
}

function lowerCase(byte = 0): number {
  return byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte;
}

function sameText(expected: Tokens, got: Tokens, caseSensitive: boolean): boolean {
  const length = expected.end - expected.offset;
  if (length !== got.end - got.offset) return false;
  for (let index = 0; index < length; index++) {
    const left = expected.bytes[expected.offset + index];
    const right = got.bytes[got.offset + index];
    if (left !== right && (caseSensitive || lowerCase(left) !== lowerCase(right))) return false;
  }
  return true;
}

/** `inf` and `nan` are not decimals, so they only ever match as text. */
function withinTolerance(expectedToken: Buffer, gotToken: Buffer, options: TokenOptions): boolean {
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

function position(token: Tokens): string {
  const line = new Tokens(token.bytes, lineStart(token));
  let index = 1;
  while (line.advance() && line.offset < token.offset) index++;
  return `line ${lineNumber(token)}, token ${index}`;
}

function mismatch(expected: Tokens, got: Tokens): Judgement {
  const wanted = expected.end > expected.offset ? quote(expected.current()) : 'the end of the output';
  const message =
    got.end > got.offset
      ? `${position(got)}: expected ${wanted}, got ${quote(got.current())}`
      : `${position(expected)}: expected ${wanted}, but the output ${got.bytes.length > 0 ? 'ends' : 'is empty'}`;
  return { verdict: 'WA', message, detail: showDifference(expected, got) };
}

const IS_WHITESPACE = Uint8Array.from({ length: 256 }, (_, byte) => Number(isWhitespace(byte)));

/** Moves both past every whole token for as long as the bytes run alike, which is nearly always to the end. */
function skipWhatIsAlike(expected: Tokens, got: Tokens): void {
  const { bytes: left, end: leftStart } = expected;
  const { bytes: right, end: rightStart } = got;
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

export function compareTokens(answer: Buffer, output: Buffer, options: TokenOptions): Judgement {
  if (answer.equals(output)) return { verdict: 'AC' };
  const tolerant = options.absTolerance !== undefined || options.relTolerance !== undefined;
  const expected = new Tokens(answer);
  const got = new Tokens(output);
  for (;;) {
    skipWhatIsAlike(expected, got);
    const expectsMore = expected.advance();
    const hasMore = got.advance();
    if (!expectsMore && !hasMore) return { verdict: 'AC' };
    if (sameText(expected, got, options.caseSensitive)) continue;
    if (!tolerant || !withinTolerance(expected.current(), got.current(), options))
      return mismatch(expected, got);
  }
}

export function tokensProblem(options: TokenOptions): Problem {
  return { score: ({ answer, output }) => (answer ? compareTokens(answer, output, options) : NO_ANSWER) };
}
