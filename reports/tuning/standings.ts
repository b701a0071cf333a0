// Every candidate on one scale, for people to look at. The search itself decides within a race.
import { groupBy, uniqueBy } from '../../common/collections.ts';
import type { Params } from '../../runner/execute/executor.ts';
import type { Standing } from '../../runner/history/tuning-records.ts';
import { rate } from './ratings.ts';
import { outcomeOf, type Search, winnerOf } from './search.ts';
import { DEFAULTS, isDefaults, keyOf } from './space.ts';
import type { ScoredHeat } from './worth.ts';

export function standingsOf(
  search: Search,
  scored: ScoredHeat[],
  runOf: (values: Params) => number,
): Standing[] {
  const ratings = rate(search.heats);
  const ratingOf = (values: Params): number => ratings.get(keyOf(values))?.value ?? 0;
  const scores = groupBy(
    scored.flatMap((heat) => [...heat.scores]),
    ([key]) => key,
  );
  const entrants = search.rounds.flatMap(({ race, field }) => field.map((values) => ({ values, race })));
  const lastRaces = new Map(entrants.map(({ values, race }) => [keyOf(values), race]));
  const rest = entrants
    .map(({ values }) => values)
    .toSorted((left, right) => ratingOf(right) - ratingOf(left));
  return uniqueBy([winnerOf(search) ?? DEFAULTS, ...outcomeOf(search).ranked, ...rest], keyOf)
    .filter((values) => !isDefaults(values))
    .map((values) => {
      const own = scores.get(keyOf(values)) ?? [];
      return {
        values,
        run: runOf(values),
        race: lastRaces.get(keyOf(values)) ?? 0,
        cases: own.length,
        failures: own.filter(([, score]) => score === null).length,
        rating: ratingOf(values) - ratingOf(DEFAULTS),
      };
    });
}
