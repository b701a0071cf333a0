import { formatBoard, type PieceGrid } from './grid.ts';

function cut(
  { width, cells }: PieceGrid,
  rows: number[],
  columns: number[],
  removedPawns: number[] = [],
): string {
  const kept = rows.flatMap((row) => columns.map((column) => row * width + column)).values();
  const removed = new Set(removedPawns);
  return formatBoard(rows.length, columns.length, () => {
    const cell = kept.next().value ?? 0;
    return cells[cell] === 1 && !removed.has(cell);
  });
}

/** Yields consecutive chunks of the items, halving their size down to one. */
function* chunksOf(items: number[]): Generator<number[]> {
  for (let size = Math.ceil(items.length / 2); size >= 1; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
  }
}

/** Yields smaller boards, the largest cuts first. They may be smaller than any that the contest makes. */
export function* shrinkBoard(board: PieceGrid): Generator<string> {
  const rows = [...Array(board.height).keys()];
  const columns = [...Array(board.width).keys()];
  const without = (all: number[], chunk: number[]): number[] => all.filter((index) => !chunk.includes(index));
  const cuts = [
    ...[...chunksOf(rows)].map((chunk) => [without(rows, chunk), columns] as const),
    ...[...chunksOf(columns)].map((chunk) => [rows, without(columns, chunk)] as const),
  ];
  const area = ([keptRows, keptColumns]: (typeof cuts)[number]): number =>
    keptRows.length * keptColumns.length;
  for (const kept of cuts.toSorted((left, right) => area(left) - area(right)))
    if (area(kept) > 0) yield cut(board, ...kept);
  const pawns = [...board.cells.keys()].filter((cell) => board.cells[cell] === 1);
  for (const chunk of chunksOf(pawns)) yield cut(board, rows, columns, chunk);
}
