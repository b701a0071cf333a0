// Renders boards as an HTML document, which holds one digit for each cell and draws itself: far smaller than SVG.
import { plural } from '../../common/text/wording.ts';
import type { PieceGrid } from './grid.ts';
import { PICTURE_SCRIPT, PICTURE_STYLE } from './picture-assets.ts';
import { Piece, type Position, positionOf } from './pieces.ts';

/** A flag that is added to a `Piece` where the two boards differ. */
const DIFFERS = 4;
const ZERO = '0'.charCodeAt(0);

function isKnight(piece: number | undefined): boolean {
  return piece === Piece.knight || piece === Piece.invalid;
}

function describe({ pieces, isReadable }: Position): string {
  if (!isReadable) return 'no readable placement';
  const invalid = pieces.filter((piece) => piece === Piece.invalid).length;
  return plural(pieces.filter(isKnight).length, 'knight') + (invalid > 0 ? `, ${invalid} invalid` : '');
}

function figure({ width }: PieceGrid, position: Position, other: Position | undefined): string {
  const isCompared = position.isReadable && other?.isReadable;
  const digits = position.pieces.map((piece, cell) => {
    const differs = isCompared && isKnight(piece) !== isKnight(other.pieces[cell]);
    return ZERO + piece + (differs ? DIFFERS : 0);
  });
  const caption = describe(position);
  return `<figure><b></b><figcaption>${caption}</figcaption><svg tabindex="0" role="img" aria-label="Board with ${caption}" data-width="${width}" data-cells="${Buffer.from(digits).toString('latin1')}"></svg></figure>`;
}

export function renderBoards(pawns: PieceGrid, output: Buffer, rivalOutput?: Buffer): string {
  const own = positionOf(pawns, output);
  const rival = rivalOutput && positionOf(pawns, rivalOutput);
  const figures = rival
    ? figure(pawns, own, rival) + figure(pawns, rival, own)
    : figure(pawns, own, undefined);
  const legend = [
    '<span><i class="pawn">■</i> pawn</span>',
    '<span><i class="knight">●</i> knight</span>',
    '<span><i class="invalid">✖</i> invalid knight</span>',
    rival ? '<label><input type="checkbox" checked> <i class="swatch"></i> cells that differ</label>' : '',
    '<output>Point at or tap a knight, or use the arrow keys, to see its attackers.</output>',
  ];
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>Knights and Pawns</title><style>${PICTURE_STYLE}</style><main>${figures}</main><footer>${legend.join('')}</footer><script>${PICTURE_SCRIPT}</script></html>`;
}
