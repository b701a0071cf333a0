import { plural } from '../../common/text/wording.ts';
import type { Judgement } from '../problem.ts';
import { attackersOf, invalidKnights } from './attacks.ts';
import { countPieces, parseGrid, type PieceGrid } from './grid.ts';

const INVALID_PENALTY = 2;
const CONTEST_FAILURE_SCORE = -1;
const KNIGHTS_NAMED = 3;

function cellName(cell: number, { width }: PieceGrid): string {
  return `row ${Math.floor(cell / width)}, column ${cell % width}`;
}

function describeInvalid(invalid: number[], pawns: PieceGrid, knights: PieceGrid): string {
  const named = invalid
    .slice(0, KNIGHTS_NAMED)
    .map((cell) => `${cellName(cell, pawns)} has ${attackersOf(cell, pawns, knights).length}`);
  if (invalid.length > KNIGHTS_NAMED) named.push('…');
  return `${plural(invalid.length, 'knight')} without exactly 2 attackers: ${named.join('; ')}`;
}

export function scorePlacement(pawns: PieceGrid, output: Buffer): Judgement {
  const rejected = { contestScore: CONTEST_FAILURE_SCORE };
  const parsed = parseGrid(output, 'K', pawns);
  if ('fault' in parsed) return { verdict: 'PE', message: parsed.fault, metrics: rejected };

  const knights = parsed.grid;
  const clash = knights.cells.findIndex((isKnight, cell) => isKnight === 1 && pawns.cells[cell] === 1);
  if (clash !== -1) {
    return {
      verdict: 'WA',
      message: `a knight stands on the pawn at ${cellName(clash, pawns)}`,
      metrics: rejected,
    };
  }

  const count = countPieces(knights);
  const invalid = invalidKnights(pawns, knights);
  const legal = invalid.length === 0;
  return {
    verdict: legal ? 'AC' : 'WA',
    score: count - INVALID_PENALTY * invalid.length,
    metrics: { knights: count, invalid: invalid.length, contestScore: legal ? count : CONTEST_FAILURE_SCORE },
    ...(!legal && { message: describeInvalid(invalid, pawns, knights) }),
    ...(parsed.hasTrailingText && { warning: 'text after the last row is ignored' }),
  };
}
