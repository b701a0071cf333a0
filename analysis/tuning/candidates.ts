// Rates every candidate on one scale, for display. The search itself decides within a race.
import { groupBy, uniqueBy } from '../../common/collections.ts';
import type { Params } from '../../model/runs/params.ts';
import type { TuningCandidate } from '../../model/runs/tuning.ts';
import { type RaceHistory, raceResultOf } from './search/race.ts';
import { rate } from './search/ratings.ts';
import type { ScoredBlock } from './search/utility.ts';
import { DEFAULTS, isDefaults, keyOf } from './space.ts';

/** Lists the candidates. The winner of the last race comes first, unless another was `chosen`. */
export function candidatesOf(
  history: RaceHistory,
  scored: ScoredBlock[],
  runOf: (values: Params) => number,
  chosen?: Params,
): TuningCandidate[] {
  const ratings = rate(history.blocks);
  const ratingOf = (values: Params): number => ratings.get(keyOf(values)) ?? 0;
  const scores = groupBy(
    scored.flatMap((block) => [...block.scores]),
    ([key]) => key,
  );
  const entrants = history.rounds.flatMap(({ race, field }) => field.map((values) => ({ values, race })));
  const lastRaces = new Map(entrants.map(({ values, race }) => [keyOf(values), race]));
  const rest = entrants
    .map(({ values }) => values)
    .toSorted((left, right) => ratingOf(right) - ratingOf(left));
  const { winner: leader = DEFAULTS, ranked } = raceResultOf(history);
  const winner = chosen && lastRaces.has(keyOf(chosen)) ? chosen : leader;
  return uniqueBy([winner, ...ranked, ...rest], keyOf)
    .filter((values) => !isDefaults(values))
    .map((values) => {
      const own = scores.get(keyOf(values)) ?? [];
      return {
        values,
        run: runOf(values),
        race: lastRaces.get(keyOf(values)) ?? 0,
        cases: own.length,
        failures: own.filter(([, score]) => score === null).length,
        rating: ratingOf(values) - ratingOf(winner),
      };
    });
}
