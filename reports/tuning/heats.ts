// Cuts a round into steps, so that it fills the job slots.
import { Random } from '../../common/random.ts';
import type { Params } from '../../runner/execute/executor.ts';
import type { Round } from '../../runner/history/tuning-records.ts';
import { clamp } from '../statistics/numbers.ts';

/** Wherever a step is run, each of its candidates then has a rival on the same machine. */
export const SMALLEST_HEAT = 2;
/** An interruption loses the steps that are under way. */
const LARGEST_HEAT = 8;

/** About `cost` cases in all, in whole waves of `slots` steps: a round ends only with its last step. */
export function layOut(fieldSize: number, cost: number, slots: number): Pick<Round, 'cases' | 'heats'> {
  const cases = Math.max(1, Math.round(cost / fieldSize));
  const wanted = Math.max(Math.ceil(slots / cases), Math.ceil(fieldSize / LARGEST_HEAT));
  const heats = clamp(wanted, 1, Math.max(1, Math.floor(fieldSize / SMALLEST_HEAT)));
  const waves = Math.floor((cases * heats) / slots);
  const spare = waves === 0 ? 0 : (cases * heats) % slots;
  return { heats, cases: cases - Math.floor(spare / heats) };
}

/** Who meets whom, and in what order, is drawn anew for each case. */
export function heatsOf(round: Round, seed: number): { case: number; field: Params[] }[] {
  const random = new Random(seed + 2 ** 20 * (round.firstCase + 1));
  return Array.from({ length: round.cases }, (_, offset) => {
    const order = random.shuffled(round.field);
    return Array.from({ length: round.heats }, (__, heat) => ({
      case: round.firstCase + offset,
      field: order.filter((___, place) => place % round.heats === heat),
    }));
  }).flat();
}
