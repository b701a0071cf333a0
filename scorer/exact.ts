import { crlfToLf, LF, withoutTrailingBlankLines } from '../common/text/clean-text.ts';
import { characterStart, quote } from '../common/text/printable.ts';
import { lineNumber, lineStart, showDifference, withHint } from './difference.ts';
import type { InProcessKind } from './kind-entry.ts';
import { type Judgement, NO_ANSWER, type Problem } from './problem.ts';
import { looserComparison } from './tokens.ts';

function withoutFinalNewline(bytes: Buffer): Buffer {
  return bytes.at(-1) === LF ? bytes.subarray(0, -1) : bytes;
}

function firstDifference(left: Buffer, right: Buffer): number {
  let offset = 0;
  while (offset < left.length && left[offset] === right[offset]) offset++;
  return characterStart(left, offset);
}

/** Accepts equal bytes, apart from CRLF and a final newline. The output may omit blank lines that end the answer. */
export function compareExactly(rawAnswer: Buffer, rawOutput: Buffer): Judgement {
  const answer = withoutFinalNewline(crlfToLf(rawAnswer));
  const output = withoutFinalNewline(crlfToLf(rawOutput));
  if (output.equals(answer) || output.equals(withoutTrailingBlankLines(answer))) return { verdict: 'AC' };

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
  problem: (): Problem => ({
    score: ({ answer, output }) => (answer ? compareExactly(answer, output) : NO_ANSWER),
  }),
} satisfies InProcessKind;
