// Boards and placements share one format: a line with the number of rows, then the rows.
import { isWhitespace } from '../../common/text/clean-text.ts';
import { quote } from '../../common/text/printable.ts';
import { plural } from '../../common/text/wording.ts';
import { LineReader } from './line-reader.ts';

/** A board or a placement. `cells` goes row by row, and is 1 where a piece stands. */
export interface PieceGrid {
  height: number;
  width: number;
  cells: Uint8Array;
}

export type ParsedGrid = { grid: PieceGrid; hasTrailingText: boolean } | { fault: string };

const EMPTY = '.'.charCodeAt(0);
const ROW_COUNT = /^\+?\d{1,9}$/;

function rowFault(row: Buffer, width: number, piece: string): string | undefined {
  const pieceByte = piece.charCodeAt(0);
  const column = row.subarray(0, width + 1).findIndex((byte) => byte !== EMPTY && byte !== pieceByte);
  if (column !== -1) {
    const expected = column === width ? 'the end of the row' : `"." or "${piece}"`;
    return `column ${column + 1}: expected ${expected}, got ${quote(row.subarray(column, column + 1))}`;
  }
  if (row.length === width) return undefined;
  return `column ${Math.min(row.length, width) + 1}: expected ${plural(width, 'cell')}, got ${row.length}`;
}

/** Reads a grid of `piece` and ".". With `size` it must have that size; otherwise it declares its own. */
export function parseGrid(
  bytes: Buffer,
  piece: 'P' | 'K',
  size?: Pick<PieceGrid, 'height' | 'width'>,
): ParsedGrid {
  const lines = new LineReader(bytes);
  const countLine = lines.next();
  const countText = countLine?.toString('latin1', 0, 16) ?? '';
  const height = ROW_COUNT.test(countText) ? Number(countText) : 0;
  if (height === 0 || (size && height !== size.height)) {
    const expected = size ? `the number of rows, ${size.height}` : 'the number of rows';
    return {
      fault: `line 1, column 1: expected ${expected}, got ${countLine ? quote(countLine) : 'nothing'}`,
    };
  }

  const rows: Buffer[] = [];
  let width = size?.width;
  while (rows.length < height) {
    const row = lines.next();
    const line = `line ${rows.length + 2}`;
    if (!row) return { fault: `${line}, column 1: expected ${plural(height, 'row')}, got ${rows.length}` };
    width ??= Math.max(row.length, 1);
    const fault = rowFault(row, width, piece);
    if (fault) return { fault: `${line}, ${fault}` };
    rows.push(row);
  }
  const cells = new Uint8Array(Buffer.concat(rows)).map((byte) => Number(byte !== EMPTY));
  return {
    grid: { height, width: cells.length / height, cells },
    hasTrailingText: !lines.rest().every(isWhitespace),
  };
}

/** Editors and copies from a web page leave spaces after a board's rows. A placement gets no such allowance. */
export function withoutTrailingSpaces(board: Buffer): Buffer {
  if (!board.includes(' ') && !board.includes('\t')) return board;
  const lines = board.toString('latin1').split('\n');
  return Buffer.from(lines.map((line) => line.trimEnd()).join('\n'), 'latin1');
}

export function parseBoard(board: Buffer): ParsedGrid {
  return parseGrid(withoutTrailingSpaces(board), 'P');
}

export function countPieces({ cells }: PieceGrid): number {
  return cells.reduce((count, cell) => count + cell, 0);
}

export function formatBoard(height: number, width: number, isPawn: () => boolean): string {
  let text = `${height}\n`;
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) text += isPawn() ? 'P' : '.';
    text += '\n';
  }
  return text;
}
