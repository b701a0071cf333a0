// The cleaning of `clean-text.ts`, for a text that is too large to hold. Undefined means that nothing changes.
import { type Bytes, CHUNK_BYTES, chunksOf, includesByte, inMemory } from '../bytes.ts';
import {
  cleanText,
  CR,
  crlfToLf,
  isWhitespace,
  LF,
  toUtf8,
  utf16EncodingOf,
  withOneFinalNewline,
} from './clean-text.ts';

function* withoutCrBeforeLf(text: Bytes, start: number): Generator<Buffer> {
  let end = start;
  for (const chunk of chunksOf(text, start)) {
    end += chunk.length;
    const endsInCrlf = chunk.at(-1) === CR && text.subarray(end, end + 1)[0] === LF;
    yield crlfToLf(endsInCrlf ? chunk.subarray(0, -1) : chunk);
  }
}

/** Does what `cleanText` does. UTF-16 and lines that end in CR alone are rare enough to be converted whole. */
export function cleanInChunks(saved: Bytes): Iterable<Buffer> | undefined {
  const head = saved.subarray(0, 3);
  if (utf16EncodingOf(head)) return [cleanText(inMemory(saved))];
  const start = head.length - toUtf8(head).length;
  const hasCr = includesByte(saved, CR);
  if ((start === 0 && !hasCr) || includesByte(saved, 0)) return undefined;
  return hasCr && !includesByte(saved, LF) ? [cleanText(inMemory(saved))] : withoutCrBeforeLf(saved, start);
}

function* withEnd(text: Bytes, start: number, end: Buffer): Generator<Buffer> {
  yield* chunksOf(text, 0, start);
  yield end;
}

/** Ends a clean text as `cleanInput` does. */
export function endInChunks(text: Bytes): Iterable<Buffer> | undefined {
  let start = text.length;
  do start = Math.max(start - CHUNK_BYTES, 0);
  while (start > 0 && text.subarray(start, start + CHUNK_BYTES).every(isWhitespace));
  const end = withOneFinalNewline(text.subarray(start));
  return start + end.length === text.length || includesByte(text, 0) ? undefined : withEnd(text, start, end);
}
