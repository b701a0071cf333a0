// Rates candidates that have not all met each other.
//
// Cases differ, and so do machines, so a result is only set against those of its own heat. The model is
// worth = candidate + heat + noise, an incomplete block design, fitted by alternating least squares.
import { groupBy, sum } from '../../common/collections.ts';
import { mean } from '../statistics/numbers.ts';
import { tInterval } from '../statistics/student-t.ts';

const MOST_SWEEPS = 200;
const SETTLED = 1e-7;

/** Some candidates on one case, back to back on one machine. */
export interface Heat {
  case: number;
  /** By the candidate's key. More is better. */
  worths: Map<string, number>;
}

export interface Rating {
  value: number;
  /** Its worth on each case, less what the heat did to everyone. */
  byCase: Map<number, number>;
}

export function rate(heats: Heat[]): Map<string, Rating> {
  const blocks = heats.map((heat) => ({ ...heat, effect: mean([...heat.worths.values()]), shift: 0 }));
  const entries = blocks.flatMap((block) => [...block.worths].map(([key, worth]) => ({ key, worth, block })));
  const candidates = groupBy(entries, ({ key }) => key);
  for (let sweep = 0; sweep < MOST_SWEEPS; sweep++) {
    for (const own of candidates.values()) {
      const value = mean(own.map(({ worth, block }) => worth - block.effect));
      for (const { worth, block } of own) block.shift += (worth - block.effect - value) / block.worths.size;
    }
    if (sum(blocks.map(({ shift }) => Math.abs(shift))) <= SETTLED * blocks.length) break;
    for (const block of blocks) [block.effect, block.shift] = [block.effect + block.shift, 0];
  }
  return new Map(
    [...candidates].map(([key, own]) => {
      const byCase = new Map(own.map(({ worth, block }) => [block.case, worth - block.effect]));
      return [key, { value: mean([...byCase.values()]), byCase }];
    }),
  );
}

/** A paired t-test on the cases that both have met. */
export function isClearlyBehind(rating: Rating, leader: Rating, alpha: number): boolean {
  const gaps = [...rating.byCase].flatMap(([index, worth]) => {
    const leaders = leader.byCase.get(index);
    return leaders === undefined ? [] : [leaders - worth];
  });
  return (tInterval(gaps, alpha)?.[0] ?? 0) > 0;
}
