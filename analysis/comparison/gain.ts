// A change as people compute it: as a fraction of the base, and positive when it is better.
//
// The statistics divide by the larger of the two scores, so that a gain and the loss that undoes it cancel. By that
// measure 100 to 200 is +50%. Words and tables say +100%.
import { objectiveOf } from '../objective.ts';
import type { Interval } from '../statistics/decision.ts';
import type { Comparison } from './comparison.ts';
import type { CasePair, Pairing } from './pairing.ts';

/** Converts a mean change, or an end of its interval, to a gain. The sign stays, and so does the decision. */
export function gainOf(change: number, { metric, pairs, candidate }: Comparison): number {
  const objective = objectiveOf(candidate.run);
  const { method, sign } = objective;
  if (metric === 'time' || metric === 'verdicts' || method === 'sum' || method === 'rank') return change;
  if (method === 'log') return sign * Math.expm1(sign * change);
  const isNegative =
    pairs.some(({ base }) => (base.score ?? 0) < 0) && pairs.every(({ base }) => (base.score ?? 0) <= 0);
  const grows = change * objective.sign * (isNegative ? -1 : 1) > 0;
  return grows ? change / (1 - Math.abs(change)) : change;
}

export function gainInterval(interval: Interval | null, comparison: Comparison): Interval | null {
  return interval && [gainOf(interval[0], comparison), gainOf(interval[1], comparison)];
}

/** The gain on one case. With a failure, or a base of 0, it is ±100%. */
export function caseGain(
  { base, candidate, change }: CasePair,
  comparison: Pick<Pairing, 'candidate'>,
): number {
  if (!base.score || candidate.score === null) return change;
  return (
    (objectiveOf(comparison.candidate.run).sign * (candidate.score - base.score)) / Math.abs(base.score) || 0
  );
}
