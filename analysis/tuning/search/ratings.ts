// Rates candidates that have not all run on the same cases.
//
// Cases differ, and so do machines, so a result is only compared with those of its own block. The model is utility =
// candidate + block + noise, an incomplete block design. Its normal equations are solved by Gauss–Seidel.
import { sum } from '../../../common/collections.ts';
import { mean } from '../../statistics/numbers.ts';
import { tInterval } from '../../statistics/student-t.ts';

const MOST_SWEEPS = 300;
const SETTLED = 1e-8;

/** Some candidates on one case and one machine. */
export interface UtilityBlock {
  case: number;
  /** Utilities by the candidate's key; more is better. Where time is the measure, failed candidates are left out. */
  utilities: Map<string, number>;
  failed: ReadonlySet<string>;
}

/** Ratings by the candidate's key. Only their differences have a meaning. */
export type Ratings = Map<string, number>;

interface Entrant {
  rating: number;
  /** The sum of the candidate's utilities above the means of its blocks. */
  lead: number;
  /** How much each rival weighs in those means. */
  rivals: Map<Entrant, number>;
}

function entrantsOf(blocks: UtilityBlock[]): Map<string, Entrant> {
  const entrants = new Map<string, Entrant>();
  for (const { utilities } of blocks) {
    const average = mean([...utilities.values()]);
    const field = [...utilities].map(([key, utility]) => {
      const entrant = entrants.get(key) ?? { rating: 0, lead: 0, rivals: new Map<Entrant, number>() };
      entrants.set(key, entrant);
      entrant.lead += utility - average;
      return entrant;
    });
    for (const entrant of field) {
      for (const rival of field) {
        if (rival !== entrant) entrant.rivals.set(rival, (entrant.rivals.get(rival) ?? 0) + 1 / field.length);
      }
    }
  }
  return entrants;
}

export function rate(blocks: UtilityBlock[]): Ratings {
  const entrants = entrantsOf(blocks);
  const equations = [...entrants.values()]
    .filter(({ rivals }) => rivals.size > 0)
    .map((entrant) => ({ entrant, terms: [...entrant.rivals], total: sum([...entrant.rivals.values()]) }));
  for (let sweep = 0, moved = Infinity; sweep < MOST_SWEEPS && moved > SETTLED; sweep++) {
    moved = 0;
    for (const { entrant, terms, total } of equations) {
      const rating =
        terms.reduce((all, [rival, weight]) => all + weight * rival.rating, entrant.lead) / total;
      moved = Math.max(moved, Math.abs(rating - entrant.rating));
      entrant.rating = rating;
    }
  }
  return new Map([...entrants].map(([key, { rating }]) => [key, rating]));
}

/** Whether a candidate is behind the leader by a paired t-test on the blocks that both were in. */
export function isClearlyBehind(key: string, leader: string, blocks: UtilityBlock[], alpha: number): boolean {
  const gaps = blocks.flatMap(({ utilities }) => {
    const [own, leaders] = [utilities.get(key), utilities.get(leader)];
    return own === undefined || leaders === undefined ? [] : [leaders - own];
  });
  return (tInterval(gaps, alpha)?.[0] ?? 0) > 0;
}
