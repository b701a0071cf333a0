// The doubt that is left about a change when the cases are given: only that of running them again.
import type { Interval } from '../statistics/decision.ts';
import { noiseOfSum } from '../statistics/student-t.ts';
import { meanChangeOf } from './comparison.ts';
import type { CasePair } from './pairing.ts';

/** The samples of a case's noise. Paired repeats share the machine's state, so only their differences count. */
export function noiseIn({ base, candidate, scaled: [before, after] }: CasePair): number[][] {
  const isPaired =
    before.length === after.length &&
    base.results.every(({ pair }, at) => pair !== null && pair === candidate.results[at]?.pair);
  return isPaired ? [after.map((value, at) => value - (before[at] ?? 0))] : [before, after];
}

export function intervalOnTheseCases(pairs: CasePair[], alpha: number): Interval | null {
  const noise = noiseOfSum(pairs.flatMap(noiseIn), alpha) / pairs.length;
  const change = meanChangeOf(pairs.map(({ sample }) => sample));
  return pairs.length === 0 ? null : [change - noise, change + noise];
}
