import { invalidKnights } from './attacks.ts';
import { type PieceGrid, parseGrid } from './grid.ts';

export const Piece = { none: 0, pawn: 1, knight: 2, invalid: 3 } as const;

export interface Position {
  /** A `Piece` for each cell. A knight that stands on a pawn is invalid. */
  pieces: Uint8Array;
  /** False if the output is malformed. The board then shows only the pawns. */
  isReadable: boolean;
}

export function positionOf(pawns: PieceGrid, output: Buffer): Position {
  const parsed = parseGrid(output, 'K', pawns);
  if ('fault' in parsed) return { pieces: pawns.cells, isReadable: false };
  const pieces = parsed.grid.cells.map((isKnight, cell) => {
    if (!isKnight) return pawns.cells[cell] ? Piece.pawn : Piece.none;
    return pawns.cells[cell] ? Piece.invalid : Piece.knight;
  });
  for (const cell of invalidKnights(pawns, parsed.grid)) pieces[cell] = Piece.invalid;
  return { pieces, isReadable: true };
}
