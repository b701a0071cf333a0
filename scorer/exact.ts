import { type Bytes, CHUNK_BYTES, sharedChunksLength } from '../common/bytes.ts';
import { crlfToLf, isWhitespace, LF, withoutTrailingBlankLines } from '../common/text/clean-text.ts';
import { characterStart, quote } from '../common/text/printable.ts';
import { lineNumber, lineStart, showDifference, withHint } from './difference.ts';
import { comparingProblem, type InProcessKind } from './kind-entry.ts';
import type { Judgement } from './problem.ts';
import { looserComparison } from './tokens.ts';

function withoutFinalNewline(bytes: Buffer): Buffer {
  return bytes.at(-1) === LF ? bytes.subarray(0, -1) : bytes;
}

function firstDifference(left: Buffer, right: Buffer): number {
  let offset = 0;
  while (offset < left.length && left[offset] === right[offset]) offset++;
  return characterStart(left, offset);
}

function comparable(text: Bytes, from = 0): Buffer {
  return withoutFinalNewline(crlfToLf(text.subarray(from)));
}

/** The place of a byte that is not white space, up to which both texts are equal, or else 0. */
function sharedStart(answer: Bytes, output: Bytes): number {
  const end = sharedChunksLength(answer, output);
  const start = Math.max(end - CHUNK_BYTES, 0);
  const last = answer.subarray(start, end).findLastIndex((byte) => !isWhitespace(byte));
  return last === -1 ? 0 : start + last;
}

/** Accepts equal bytes, apart from CRLF and a final newline. The output may omit blank lines that end the answer. */
export function compareExactly(rawAnswer: Bytes, rawOutput: Bytes): Judgement {
  const from = sharedStart(rawAnswer, rawOutput);
  const [answerEnd, outputEnd] = [comparable(rawAnswer, from), comparable(rawOutput, from)];
  if (outputEnd.equals(answerEnd) || outputEnd.equals(withoutTrailingBlankLines(answerEnd)))
    return { verdict: 'AC' };

  const [answer, output] =
    from === 0 ? [answerEnd, outputEnd] : [comparable(rawAnswer), comparable(rawOutput)];
  const offset = firstDifference(answer, output);
  const place = { bytes: output, offset };
  const following = (bytes: Buffer): string =>
    offset < bytes.length ? quote(bytes.subarray(offset), 16) : 'the end of the output';
  const position = `line ${lineNumber(place)}, column ${offset - lineStart(place) + 1}`;
  return {
    verdict: 'WA',
    message: `${position}: expected ${following(answer)}, got ${following(output)}`,
    ...withHint(
      showDifference({ bytes: answer, offset }, place),
      looserComparison(answer, output, { caseSensitive: true }),
    ),
  };
}

export const exactKind = {
  description: 'Compares the output with the answer byte by byte, apart from CRLF and a final newline.',
  settings: {},
  revision: 1,
  givesScores: false,
  comparesWithAnswer: true,
  problem: () => comparingProblem(compareExactly),
} satisfies InProcessKind;
