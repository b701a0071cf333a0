import type { PieceGrid } from './grid.ts';
import { positionOf } from './pieces.ts';

const MAX_HEIGHT = 40;
const MAX_WIDTH = 36;
/** The character for each `Piece`. */
const SYMBOLS = '·pK!';

/** Draws a small board as text. Rows and columns count from 0, as in the scorer's messages. */
export function sketchBoard(pawns: PieceGrid, output: Buffer): string | undefined {
  const { height, width } = pawns;
  if (height > MAX_HEIGHT || width > MAX_WIDTH) return undefined;
  const { pieces } = positionOf(pawns, output);
  const line = (margin: string, symbolAt: (column: number) => string | number): string =>
    `${margin.padStart(2)}  ${Array.from({ length: width }, (_, column) => symbolAt(column)).join(' ')}`;
  const rows = Array.from({ length: height }, (_, row) =>
    line(`${row}`, (column) => SYMBOLS.charAt(pieces[row * width + column] ?? 0)),
  );
  return [line('', (column) => column % 10), ...rows, 'K knight, ! invalid knight, p pawn'].join('\n');
}
