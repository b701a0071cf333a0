// Every candidate on one scale, for people to look at. The search itself decides within a race.
import { groupBy, uniqueBy } from '../../common/collections.ts';
import type { Params } from '../../runner/execute/executor.ts';
import type { Standing } from '../../runner/history/tuning-records.ts';
import { outcomeOf, type Played } from './outcome.ts';
import { rate } from './ratings.ts';
import { DEFAULTS, isDefaults, keyOf } from './space.ts';
import type { ScoredHeat } from './worth.ts';

export function standingsOf(
  played: Played,
  scored: ScoredHeat[],
  runOf: (values: Params) => number,
): Standing[] {
  const ratings = rate(played.heats);
  const ratingOf = (values: Params): number => ratings.get(keyOf(values)) ?? 0;
  const scores = groupBy(
    scored.flatMap((heat) => [...heat.scores]),
    ([key]) => key,
  );
  const entrants = played.rounds.flatMap(({ race, field }) => field.map((values) => ({ values, race })));
  const lastRaces = new Map(entrants.map(({ values, race }) => [keyOf(values), race]));
  const rest = entrants
    .map(({ values }) => values)
    .toSorted((left, right) => ratingOf(right) - ratingOf(left));
  const { winner = DEFAULTS, ranked } = outcomeOf(played);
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
