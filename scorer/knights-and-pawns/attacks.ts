import type { PieceGrid } from './grid.ts';

const REQUIRED_ATTACKERS = 2;

// prettier-ignore
const KNIGHT_MOVES = [[-2, -1], [-2, 1], [-1, -2], [-1, 2], [1, -2], [1, 2], [2, -1], [2, 1]] as const;

/** The cells a knight's move from `cell` on which a pawn or a knight stands. */
export function attackersOf(cell: number, pawns: PieceGrid, knights: PieceGrid): number[] {
  const { height, width } = pawns;
  const attackers: number[] = [];
  for (const [down, right] of KNIGHT_MOVES) {
    const row = Math.floor(cell / width) + down;
    const column = (cell % width) + right;
    if (row < 0 || row >= height || column < 0 || column >= width) continue;
    const other = row * width + column;
    if (pawns.cells[other] || knights.cells[other]) attackers.push(other);
  }
  return attackers;
}

export function invalidKnights(pawns: PieceGrid, knights: PieceGrid): number[] {
  const invalid: number[] = [];
  knights.cells.forEach((isKnight, cell) => {
    if (isKnight && attackersOf(cell, pawns, knights).length !== REQUIRED_ATTACKERS) invalid.push(cell);
  });
  return invalid;
}
