// Counts N-queens placements row by row. The attacked squares of a row are held as bits, so the search visits
// only safe squares and never looks back at earlier rows.

import { readFileSync } from 'node:fs';

/** Beyond this size the count passes 2^53, where a number stops being exact. */
const MAX_SIZE = 25;

/**
 * Counts the ways to fill the remaining rows. The diagonal masks mark this row's attacked squares; each moves
 * one column sideways per row.
 */
function countPlacements(freeColumns: number, leftDiagonals: number, rightDiagonals: number): number {
  if (freeColumns === 0) return 1;
  let placements = 0;
  let safe = freeColumns & ~(leftDiagonals | rightDiagonals);
  while (safe !== 0) {
    const queen = safe & -safe; // The lowest set bit.
    safe ^= queen;
    placements += countPlacements(
      freeColumns ^ queen,
      (leftDiagonals | queen) << 1,
      (rightDiagonals | queen) >> 1,
    );
  }
  return placements;
}

const size = Number(readFileSync(0, 'utf8'));
if (Number.isInteger(size) && size >= 1 && size <= MAX_SIZE) {
  const allColumns = (1 << size) - 1;
  // Written as a string because console.log colours numbers when FORCE_COLOR is set.
  process.stdout.write(`${countPlacements(allColumns, 0, 0)}\n`);
} else {
  console.error(`expected a board size from 1 to ${MAX_SIZE}`);
  process.exitCode = 1;
}
