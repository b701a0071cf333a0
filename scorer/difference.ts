// Shows where two texts first differ: the position in words, and both lines with a caret under it.
import { type Bytes, CHUNK_BYTES, chunksOf } from '../common/bytes.ts';
import { CR, LF } from '../common/text/clean-text.ts';
import { characterStart, printable, spellBlanks } from '../common/text/printable.ts';
import type { Judgement } from './problem.ts';

const BYTES_BEFORE = 24;
const BYTES_AFTER = 40;
const FIRST_WIDE_CHARACTER = 0x2e80;

export interface TextPosition {
  bytes: Bytes;
  offset: number;
}

export function lineStart({ bytes, offset }: TextPosition): number {
  for (let end = offset; end > 0; end -= CHUNK_BYTES) {
    const start = Math.max(end - CHUNK_BYTES, 0);
    const newline = bytes.subarray(start, end).lastIndexOf(LF);
    if (newline !== -1) return start + newline + 1;
  }
  return 0;
}

export function lineNumber({ bytes, offset }: TextPosition): number {
  let line = 1;
  for (const chunk of chunksOf(bytes, 0, offset))
    for (let at = chunk.indexOf(LF); at !== -1; at = chunk.indexOf(LF, at + 1)) line++;
  return line;
}

function excerpt(position: TextPosition): { before: string; after: string } {
  const offset = Math.min(position.offset, 2 * BYTES_BEFORE);
  const bytes = position.bytes.subarray(position.offset - offset, position.offset + 2 * BYTES_AFTER);
  const start = lineStart({ bytes, offset });
  const newline = bytes.indexOf(LF, offset);
  let end = newline === -1 ? bytes.length : newline;
  if (end > offset && bytes[end - 1] === CR) end--;
  const from = Math.max(start, characterStart(bytes, offset - BYTES_BEFORE));
  const to = Math.min(end, characterStart(bytes, offset + BYTES_AFTER));
  if (offset >= bytes.length && from === offset) return { before: '', after: '(nothing more)' };
  return {
    before: (from > start ? '…' : '') + spellBlanks(printable(bytes.subarray(from, offset))),
    after: spellBlanks(printable(bytes.subarray(offset, to))) + (to < end ? '…' : ''),
  };
}

/** Names the code points of the first differing characters if they may look alike: a Cyrillic С for a C, or − for -. */
function lookAlikes(expected: string, got: string): string {
  const [left, right] = [Array.from(expected), Array.from(got)];
  const at = left.findIndex((character, index) => character !== right[index]);
  const codes = [left[at], right[at]].flatMap((character) =>
    character === '…' ? [] : (character?.codePointAt(0) ?? []),
  );
  const isSubstitute =
    codes.filter((code) => code < 0x80).length === 1 &&
    codes.every((code) => code < FIRST_WIDE_CHARACTER) &&
    left[at + 1] === right[at + 1];
  if (codes.length < 2 || !(isSubstitute || expected.normalize('NFKC') === got.normalize('NFKC'))) return '';
  const [wanted, found] = codes.map((code) => `U+${code.toString(16).toUpperCase().padStart(4, '0')}`);
  return ` expected ${wanted}, got ${found}`;
}

export function withHint(difference: string, hint: string | undefined): Pick<Judgement, 'detail' | 'hint'> {
  return hint === undefined ? { detail: difference } : { detail: `${difference}\nhint      ${hint}`, hint };
}

export function showDifference(answer: TextPosition, output: TextPosition): string {
  const expected = excerpt(answer);
  const got = excerpt(output);
  const column = Math.max(expected.before.length, got.before.length);
  return [
    `expected  ${expected.before.padStart(column)}${expected.after}`,
    `got       ${got.before.padStart(column)}${got.after}`,
    `          ${' '.repeat(column)}^${lookAlikes(expected.after, got.after)}`,
  ].join('\n');
}
