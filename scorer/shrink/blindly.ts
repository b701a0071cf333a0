// Shrinks an input without knowing its layout. Most candidates are invalid, so this needs a validator.
import { itemsFor, joinLines, type Lines, PLAIN } from './layout.ts';
import { InputEdit, toCell } from './parsed-input.ts';
import type { Candidates, Reduction } from './reduction.ts';

const COUNTS_TRIED = 4;
/** The most lines that are removed together as one test of a multi-test input. */
const MAX_TEST_LINES = 6;

/** Splits at single spaces, so that joining restores the spacing that a validator may insist on. */
function linesOf(text: string): Lines {
  return text
    .trimEnd()
    .split('\n')
    .map((line) => line.split(' '));
}

/** Yields the text with a count lowered to match a removal. Counts are on the first line or the line before. */
function* withCountsLowered(lines: Lines, removed: number, before: number): Candidates {
  for (const line of new Set([0, before - 1].filter((index) => index >= 0 && index < before))) {
    const tokens = lines[line] ?? [];
    for (const [index, token] of tokens.slice(0, COUNTS_TRIED).entries()) {
      for (const fewer of new Set([removed, 1])) {
        const left = itemsFor(token, PLAIN) - fewer;
        if (left >= 0) yield joinLines(lines.with(line, tokens.with(index, String(left))));
      }
    }
  }
  yield joinLines(lines);
}

function* withoutOneTest(lines: Lines): Candidates {
  for (let size = 2; size <= Math.min(MAX_TEST_LINES, lines.length - 2); size++) {
    for (let start = lines.length - size; start > 0; start--)
      yield* withCountsLowered(lines.toSpliced(start, size), 1, 1);
  }
}

export function shrinkBlindly(reduction: Reduction): Promise<void> {
  const lines = (): Lines => linesOf(reduction.text);
  return reduction.repeat(async () => {
    await reduction.removeChunks(
      () => lines().length,
      (start, size) => withCountsLowered(lines().toSpliced(start, size), size, start),
    );
    const isShort = (): boolean => lines().length <= reduction.granularity;
    while (isShort() && (await reduction.tryAny(withoutOneTest(lines()))));
    for (let line = 0; isShort() && line < lines().length; line++) {
      const tokens = (): string[] => lines()[line] ?? [];
      await reduction.removeChunks(
        () => tokens().length,
        (start, size) => withCountsLowered(lines().with(line, tokens().toSpliced(start, size)), size, line),
      );
    }
    const rows = lines().map((tokens, line) => ({ cells: tokens.map((token) => toCell(token, `${line}`)) }));
    await reduction.lowerNumbers({
      all: rows
        .flatMap(({ cells }) => cells)
        .flatMap((cell) =>
          cell.value === undefined ? [] : { cell, value: cell.value, field: cell.field, simplest: 0n },
        ),
      write: (values) => InputEdit.ofValues(values).appliedTo(rows),
    });
  });
}
