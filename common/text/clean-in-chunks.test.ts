import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CHUNK_BYTES } from '../bytes.ts';
import { cleanInChunks, endInChunks } from './clean-in-chunks.ts';
import { cleanInput, cleanText } from './clean-text.ts';

const piece = fc.string({ unit: fc.constantFrom('a', ' ', '\n', '\r', '\r\n', '\0'), maxLength: 4 });
const mark = fc.constantFrom('', '', '\xef\xbb\xbf', '\xff\xfe');
const filler = fc.tuple(fc.constantFrom('a', ' ', '\n'), fc.integer({ min: 0, max: 6 }));
// The pieces lie across the ends of chunks, counted from either end of the text.
const saved = fc
  .tuple(mark, filler, piece, filler, piece)
  .map((parts) =>
    parts.map((part) => (typeof part === 'string' ? part : part[0].repeat(CHUNK_BYTES - part[1]))),
  )
  .map((parts) => Buffer.from(parts.join(''), 'latin1'));

function after(change: typeof cleanInChunks, bytes: Buffer) {
  return Buffer.concat([...(change(bytes) ?? [bytes])]);
}

test('cleaning in chunks gives the same bytes as cleaning whole', () => {
  fc.assert(
    fc.property(saved, (bytes) => {
      const text = after(cleanInChunks, bytes);
      expect(text.equals(cleanText(bytes))).toBe(true);
      expect(after(endInChunks, text).equals(cleanInput(bytes))).toBe(true);
    }),
    { numRuns: 400 },
  );
});
