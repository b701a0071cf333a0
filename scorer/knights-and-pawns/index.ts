import { UserError } from '../../common/errors/user-error.ts';
import type { BuiltInProblem, InProcessKind } from '../kind-entry.ts';
import { checkSeed, extremes, generate } from './generate.ts';
import { countPieces, type PieceGrid, parseBoard, withoutTrailingSpaces } from './grid.ts';
import { renderBoards } from './render.ts';
import { scorePlacement } from './score.ts';
import { shrinkBoard } from './shrink.ts';
import { sketchBoard } from './sketch.ts';

function readBoard(input: Buffer): PieceGrid {
  const parsed = parseBoard(input);
  if ('fault' in parsed) throw new UserError('invalid-value', parsed.fault);
  return parsed.grid;
}

export const knightsAndPawns: BuiltInProblem = {
  score: ({ input, output }) => scorePlacement(readBoard(input), output),
  validateInput(input) {
    const parsed = parseBoard(input);
    if ('fault' in parsed) return parsed.fault;
    const { height } = parsed.grid;
    return parsed.hasTrailingText
      ? `line ${height + 2}: more rows than the ${height} that line 1 gives`
      : undefined;
  },
  features(input) {
    const board = readBoard(input);
    const pawns = countPieces(board);
    return { height: board.height, width: board.width, pawns, density: pawns / board.cells.length };
  },
  tidyInput: withoutTrailingSpaces,
  checkSeed,
  generate,
  extremes,
  shrink: (input) => shrinkBoard(readBoard(input)),
  render: ({ input, output }, rival) => renderBoards(readBoard(input), output, rival),
  sketch: ({ input, output }) => sketchBoard(readBoard(input), output),
};

export const knightsAndPawnsKind = {
  description: 'The built-in marathon problem Knights and Pawns.',
  settings: {},
  revision: 1,
  givesScores: true,
  // The limit is on wall time, because a JVM's helper threads push CPU time past it.
  problemDefaults: { objective: 'max', time_limit: '10s', clock: 'wall', memory_limit: '1024MiB' },
  problem: (): BuiltInProblem => knightsAndPawns,
} satisfies InProcessKind;
