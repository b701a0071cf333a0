// Where new candidates come from.
import { groupBy, sum } from '../../../common/collections.ts';
import type { Random } from '../../../common/random.ts';
import type { Params } from '../../../model/runs/params.ts';
import type { TunedParam } from '../../../model/runs/tuning.ts';
import { clamp } from '../../statistics/numbers.ts';
import { positionOf, valueAt } from '../space.ts';

const CHANCE_OF_A_NEW_CHOICE = 0.2;
/** New candidates' scatter, in widths of a range. Without it, parents that agree by luck would end the search. */
const FIRST_SCATTER = 0.15;
const SCATTER_LEFT_BY_A_RACE = 0.8;
const INERTIA_ADDED_BY_A_RACE = 0.05;
const MOST_INERTIA = 0.4;

/** Weights that fall with the logarithm of the rank, as in evolution strategies. */
function weightsOf(ranked: Params[]): number[] {
  const raw = ranked.map((_, rank) => Math.log((ranked.length + 0.5) / (rank + 1)));
  return raw.map((weight) => weight / sum(raw));
}

/** Draws a Latin hypercube: each parameter's range is cut into `count` parts, and each part is drawn from once. */
export function drawAnywhere(space: TunedParam[], count: number, random: Random): Params[] {
  const drawn = Array.from({ length: count }, (): Params => ({}));
  for (const dimension of space) {
    for (const [part, values] of random.shuffled(drawn).entries()) {
      const position = (part + random.next()) / count;
      values[dimension.name] =
        dimension.kind === 'choice'
          ? (dimension.choices[Math.floor(position * dimension.choices.length)] ?? '')
          : valueAt(dimension, position);
    }
  }
  return drawn;
}

/** The weighted mean of `ranked`, which has the best first, and of the previous centre, which damps noise. */
export function centreOf(space: TunedParam[], ranked: Params[], before: Params | null, race: number): Params {
  const inertia = before ? clamp(INERTIA_ADDED_BY_A_RACE * (race - 2), 0, MOST_INERTIA) : 0;
  const weights = weightsOf(ranked);
  const weighed = ranked.map((values, rank) => ({ values, weight: (1 - inertia) * (weights[rank] ?? 0) }));
  if (before) weighed.push({ values: before, weight: inertia });
  const middle = (dimension: TunedParam): string => {
    if (dimension.kind !== 'choice')
      return valueAt(
        dimension,
        sum(weighed.map(({ values, weight }) => weight * positionOf(dimension, values))),
      );
    const votes = [...groupBy(weighed, ({ values }) => values[dimension.name] ?? '')].map(
      ([choice, voters]) => ({ choice, weight: sum(voters.map(({ weight }) => weight)) }),
    );
    return votes.toSorted((left, right) => right.weight - left.weight)[0]?.choice ?? '';
  };
  return Object.fromEntries(space.map((dimension) => [dimension.name, middle(dimension)]));
}

/** Draws around the centre with the covariance of `ranked`, so parameters that do well together move together. */
export function drawNear(
  space: TunedParam[],
  ranked: Params[],
  centre: Params,
  race: number,
  random: Random,
): Params {
  const pulls = ranked.map(() => random.normal() / Math.sqrt(ranked.length));
  const parent = ranked[Math.min(random.below(ranked.length), random.below(ranked.length))] ?? {};
  const near = (dimension: TunedParam): string => {
    if (dimension.kind === 'choice') {
      const isNew = random.next() < CHANCE_OF_A_NEW_CHOICE;
      return (
        (isNew ? dimension.choices[random.below(dimension.choices.length)] : parent[dimension.name]) ?? ''
      );
    }
    const middle = positionOf(dimension, centre);
    const along = sum(
      ranked.map((values, rank) => (pulls[rank] ?? 0) * (positionOf(dimension, values) - middle)),
    );
    const anyWay = FIRST_SCATTER * SCATTER_LEFT_BY_A_RACE ** (race - 2) * random.normal();
    return valueAt(dimension, clamp(middle + along + anyWay, 0, 1));
  };
  return Object.fromEntries(space.map((dimension) => [dimension.name, near(dimension)]));
}
