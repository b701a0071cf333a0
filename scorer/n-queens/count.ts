export const LARGEST_COMPUTED = 14;

/** OEIS A000170 for N = 15 to 27, which take from seconds to years to compute. */
const PUBLISHED_COUNTS = [
  2279184n,
  14772512n,
  95815104n,
  666090624n,
  4968057848n,
  39029188884n,
  314666222712n,
  2691008701644n,
  24233937684440n,
  227514171973736n,
  2207893435808352n,
  22317699616364044n,
  234907967154122528n,
];

export const LARGEST_KNOWN = LARGEST_COMPUTED + PUBLISHED_COUNTS.length;

/** Each mask has a bit for every cell of the next row that a queen above attacks. */
function countCompletions(fullRow: number, columns: number, rising: number, falling: number): number {
  if (columns === fullRow) return 1;
  let count = 0;
  for (let free = fullRow & ~(columns | rising | falling); free !== 0; free &= free - 1) {
    const queen = free & -free;
    count += countCompletions(fullRow, columns | queen, (rising | queen) << 1, (falling | queen) >> 1);
  }
  return count;
}

function search(n: number): number {
  let count = 0;
  // A first queen in the left half also stands for its mirror image.
  for (let column = 0; 2 * column < n; column++) {
    const queen = 1 << column;
    const images = 2 * column + 1 === n ? 1 : 2;
    count += images * countCompletions((1 << n) - 1, queen, queen << 1, queen >> 1);
  }
  return count;
}

const counts = new Map(PUBLISHED_COUNTS.map((count, index) => [LARGEST_COMPUTED + 1 + index, count]));

/** The number of solutions for 1 ≤ n ≤ LARGEST_KNOWN. */
export function countQueens(n: number): bigint {
  const count = counts.get(n) ?? BigInt(search(n));
  counts.set(n, count);
  return count;
}
