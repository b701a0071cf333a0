// An output against its answer. Either may be megabytes long, so only a window around the difference is kept.
import { type Bytes, chunksOf } from '../../common/bytes.ts';
import { sum } from '../../common/collections.ts';
import { cleanInChunks } from '../../common/text/clean-in-chunks.ts';
import { LF } from '../../common/text/clean-text.ts';
import { printableLines } from '../../common/text/printable.ts';
import { MIB } from '../../common/text/units.ts';
import { lineNumber } from '../../scorer/difference.ts';
import { diffTexts } from '../text/source-diff.ts';

const LINES = 60;
const CONTEXT_LINES = 3;
const COLUMNS = 400;
const CONTEXT_COLUMNS = 40;
const WINDOW_BYTES = MIB;
const STEP_BYTES = WINDOW_BYTES / 4;

function sharedLength(left: ArrayLike<unknown>, right: ArrayLike<unknown>): number {
  let length = 0;
  while (length < left.length && left[length] === right[length]) length++;
  return length;
}

function linesFrom(bytes: Buffer, start: number): string {
  let end = start;
  for (let line = 0; line < LINES && end < bytes.length; line++)
    end = bytes.indexOf(LF, end) + 1 || bytes.length;
  return printableLines(bytes.subarray(start, end)).replace(/(?<=[^\n])$/, '\n');
}

/** The removed and the added lines of one change are paired in order. */
function counterpart(lines: string[], index: number): string | undefined {
  const sign = lines[index]?.charAt(0);
  if (sign !== '-' && sign !== '+') return undefined;
  const start = lines.findLastIndex((line, other) => other < index && /^[ @]/.test(line)) + 1;
  const added = lines.findIndex((line, other) => other >= start && !line.startsWith('-'));
  const other = sign === '-' ? index + (added - start) : index - (added - start);
  if (added === -1 || other < start) return undefined;
  const isPair =
    sign === '-' ? lines.slice(added, other + 1).every((line) => line.startsWith('+')) : other < added;
  return isPair ? lines[other] : undefined;
}

function excerpt(line: string, other: string | undefined): string {
  const text = line.slice(1);
  const shared = other === undefined ? 0 : sharedLength(text, other.slice(1));
  const start = shared > 2 * CONTEXT_COLUMNS ? shared - CONTEXT_COLUMNS : 0;
  const end = start + COLUMNS;
  return `${line.charAt(0)}${start > 0 ? '…' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`;
}

/** Yields windows on the cleaned text, each a step further on than the last, without end. */
function* windowsOn(saved: Bytes): Generator<Buffer, never> {
  let parts: Buffer[] = [];
  for (const chunk of cleanInChunks(saved) ?? chunksOf(saved)) {
    parts.push(chunk);
    if (sum(parts.map(({ length }) => length)) < WINDOW_BYTES) continue;
    let held = Buffer.concat(parts);
    for (; held.length >= WINDOW_BYTES; held = held.subarray(STEP_BYTES))
      yield held.subarray(0, WINDOW_BYTES);
    parts = [held];
  }
  for (let rest = Buffer.concat(parts); ; rest = rest.subarray(STEP_BYTES)) yield rest;
}

/** The first windows that differ in their first half, and the number of lines that end before them. */
function windowsAtDifference(answer: Bytes, output: Bytes): [Buffer, Buffer, linesBefore: number] {
  const [ofAnswer, ofOutput] = [windowsOn(answer), windowsOn(output)];
  for (let linesBefore = 0; ;) {
    const [expected, actual] = [ofAnswer.next().value, ofOutput.next().value];
    const half = expected.subarray(0, WINDOW_BYTES / 2);
    if (half.length === expected.length || !half.equals(actual.subarray(0, half.length)))
      return [expected, actual, linesBefore];
    linesBefore += lineNumber({ bytes: half, offset: STEP_BYTES }) - 1;
  }
}

/** Unified-diff lines, from the first line that differs. */
export function diffOutput(answer: Bytes, output: Bytes): string[] {
  const [expected, actual, linesBefore] = windowsAtDifference(answer, output);
  const shared = sharedLength(expected, actual);
  const starts = [0];
  for (let at = 0; at < shared; at++) if (expected[at] === LF) starts.push(at + 1);
  const skipped = Math.max(0, starts.length - 1 - CONTEXT_LINES);
  const start = starts[skipped] ?? 0;
  return diffTexts(linesFrom(expected, start), linesFrom(actual, start)).map((line, index, lines) =>
    line.startsWith('@')
      ? line.replace(/(?<=[-+])\d+/g, (number) => `${Number(number) + linesBefore + skipped}`)
      : excerpt(line, counterpart(lines, index)),
  );
}
