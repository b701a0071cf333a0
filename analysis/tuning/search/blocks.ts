// Cuts a round into steps, so that it fills the job slots.
import { Random } from '../../../common/random.ts';
import type { Params } from '../../../model/runs/params.ts';
import type { TuningRound } from '../../../model/runs/tuning.ts';
import { clamp } from '../../statistics/numbers.ts';

/** A block has at least two candidates, so that each has a rival on the same machine. */
export const SMALLEST_BLOCK = 2;
/** Blocks stay small, because an interruption loses the ones that are under way. */
const LARGEST_BLOCK = 8;
/** By what factor a round may depart from its share of the budget, to fill the slots. */
const MOST_STRETCH = 1.6;
/** The cost of stretching a round, relative to that of the same factor of idle time. */
const WEIGHT_OF_STRETCH = 0.3;

type RoundShape = Pick<TuningRound, 'cases' | 'heats'>;

function wholeNumbers(from: number, to: number): number[] {
  return Array.from({ length: to - from + 1 }, (_, index) => from + index);
}

/** The share of the slots' time that is used, if all cases take as long: a round ends only with its last step. */
function busyShare(fieldSize: number, { cases, heats }: RoundShape, slots: number): number {
  const waves = Math.ceil((cases * heats) / slots);
  const length = Math.max(Math.ceil(fieldSize / heats), (waves * fieldSize) / heats);
  return (cases * fieldSize) / (length * slots);
}

/** Shapes a round that runs about `cost` cases and at most `left`, which must cover one for each candidate. */
export function layOut(fieldSize: number, cost: number, left: number, slots: number): RoundShape {
  const ideal = cost / fieldSize;
  const stretch = MOST_STRETCH * cost >= SMALLEST_BLOCK * slots ? MOST_STRETCH : 1;
  const [fewest = 1, most = 1] = [
    Math.max(ideal / stretch, ideal - slots),
    Math.min(ideal * stretch, ideal + slots),
  ].map((cases) => clamp(Math.round(cases), 1, Math.floor(left / fieldSize)));
  const blockCounts = wholeNumbers(
    Math.ceil(fieldSize / LARGEST_BLOCK),
    Math.max(1, Math.floor(fieldSize / SMALLEST_BLOCK)),
  );
  const waste = (layout: RoundShape): number =>
    WEIGHT_OF_STRETCH * Math.abs(Math.log(layout.cases / ideal)) -
    Math.log(busyShare(fieldSize, layout, slots));
  return blockCounts
    .flatMap((heats) => wholeNumbers(fewest, most).map((cases) => ({ cases, heats })))
    .reduce((best, layout) => (waste(layout) < waste(best) - 1e-9 ? layout : best));
}

/** Splits a round into blocks. The split, and the order within each block, are drawn anew for each case. */
export function blocksOf(round: TuningRound, seed: number): { case: number; field: Params[] }[] {
  const random = new Random(seed + 2 ** 20 * (round.firstCase + 1));
  return Array.from({ length: round.cases }, (_, offset) => {
    const order = random.shuffled(round.field);
    return Array.from({ length: round.heats }, (__, block) => ({
      case: round.firstCase + offset,
      field: order.filter((___, place) => place % round.heats === block),
    }));
  }).flat();
}
