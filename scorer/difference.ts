// Says where two texts part: the position in words, and both lines with a caret under the spot.
import { CR, LF } from '../common/clean-text.ts';
import { characterStart, printable } from '../common/printable.ts';

const BYTES_BEFORE = 24;
const BYTES_AFTER = 40;

export interface Spot {
  bytes: Buffer;
  offset: number;
}

export function lineStart({ bytes, offset }: Spot): number {
  return offset === 0 ? 0 : bytes.lastIndexOf(LF, offset - 1) + 1;
}

export function lineNumber({ bytes, offset }: Spot): number {
  let line = 1;
  for (let at = bytes.indexOf(LF); at !== -1 && at < offset; at = bytes.indexOf(LF, at + 1)) line++;
  return line;
}

function excerpt(spot: Spot): { before: string; after: string } {
  const { bytes, offset } = spot;
  const start = lineStart(spot);
  const newline = bytes.indexOf(LF, offset);
  let end = newline === -1 ? bytes.length : newline;
  if (end > offset && bytes[end - 1] === CR) end--;
  const from = Math.max(start, characterStart(bytes, offset - BYTES_BEFORE));
  const to = Math.min(end, characterStart(bytes, offset + BYTES_AFTER));
  if (offset >= bytes.length && from === offset) return { before: '', after: '(nothing more)' };
  return {
    before: (from > start ? '…' : '') + printable(bytes.subarray(from, offset)),
    after: printable(bytes.subarray(offset, to)) + (to < end ? '…' : ''),
  };
}

export function showDifference(answer: Spot, output: Spot): string {
  const expected = excerpt(answer);
  const got = excerpt(output);
  const column = Math.max(expected.before.length, got.before.length);
  return [
    `expected  ${expected.before.padStart(column)}${expected.after}`,
    `got       ${got.before.padStart(column)}${got.after}`,
    `          ${' '.repeat(column)}^`,
  ].join('\n');
}
