// Iterated racing. Pure: the next round follows from the seed, the rounds so far and their results.
import { sum, uniqueBy } from '../../common/collections.ts';
import { Random } from '../../common/random.ts';
import type { Params } from '../../runner/execute/executor.ts';
import type { Dimension, Round } from '../../runner/history/tuning-records.ts';
import { clamp } from '../statistics/numbers.ts';
import { centreOf, drawAnywhere, drawNear } from './draw.ts';
import { type Heat, isClearlyBehind, rate } from './ratings.ts';
import { DEFAULTS, isDefaults, keyOf } from './space.ts';

export const S = { rounds: 3, races: 8, firstCases: 2, maxField: 48, alpha: 0.05, parents: 0.33, keep: 0.5 };
const SMALLEST_FIELD = 6;
const SMALLEST_HEAT = 4;
const DRAWS_PER_PLACE = 4;

export interface Search {
  space: Dimension[];
  seed: number;
  /** Values that are known to work, to race with the first field. */
  start?: Params | undefined;
  /** All finished. */
  rounds: Round[];
  heats: Heat[];
}

export function costOf(rounds: Round[]): number {
  return sum(rounds.map(({ field, cases }) => field.length * cases));
}

function roundsOfLastRace({ rounds }: Search): Round[] {
  return rounds.filter(({ race }) => race > 0 && race === rounds.at(-1)?.race);
}

/** The last race's whole field, the best first; and those of them that are still in. */
export function outcomeOf(search: Search): { ranked: Params[]; survivors: Params[] } {
  const rounds = roundsOfLastRace(search);
  const ratings = rate(search.heats.filter((heat) => heat.case >= (rounds[0]?.firstCase ?? Infinity)));
  const inOrder = ({ field }: Round): Params[] =>
    field
      .filter((values) => !isDefaults(values))
      .toSorted(
        (left, right) => (ratings.get(keyOf(right))?.value ?? 0) - (ratings.get(keyOf(left))?.value ?? 0),
      );
  const last = rounds.at(-1);
  const field = last ? inOrder(last) : [];
  const leader = ratings.get(keyOf(field[0] ?? DEFAULTS));
  const survivors = field.filter((values, rank) => {
    const rating = ratings.get(keyOf(values));
    const isCentre = keyOf(values) === keyOf(last?.centre ?? DEFAULTS);
    if (!rating || !leader || (rank >= field.length * S.keep && !isCentre)) return false;
    return !isClearlyBehind(rating, leader, S.alpha);
  });
  return { ranked: uniqueBy(rounds.toReversed().flatMap(inOrder), keyOf), survivors };
}

/** The centre has less noise in it than any one survivor, so it wins unless it has clearly lost. */
export function winnerOf(search: Search): Params | undefined {
  const { survivors } = outcomeOf(search);
  const centre = keyOf(search.rounds.at(-1)?.centre ?? DEFAULTS);
  return survivors.find((values) => keyOf(values) === centre) ?? survivors[0];
}

function newField(search: Search, race: number, size: number): Pick<Round, 'field' | 'centre'> {
  const { space, seed, start } = search;
  const random = new Random(seed + race);
  const { ranked, survivors } = outcomeOf(search);
  const parents = ranked.slice(0, Math.max(2, Math.round(ranked.length * S.parents)));
  const centre = parents.length > 0 ? centreOf(space, parents) : null;
  const drawn = centre
    ? [
        centre,
        ...survivors.slice(0, size / 4),
        ...Array.from({ length: size * DRAWS_PER_PLACE }, () =>
          drawNear(space, parents, centre, race, random),
        ),
      ]
    : [...(start ? [start] : []), ...drawAnywhere(space, size, random)];
  return { centre, field: uniqueBy([DEFAULTS, ...drawn, ...parents], keyOf).slice(0, size) };
}

/** Steps in whole waves of `slots`, as a round ends only with its slowest step. */
function layOut(fieldSize: number, cost: number, slots: number): Pick<Round, 'cases' | 'heats'> {
  const cases = Math.max(1, Math.round(cost / fieldSize));
  const heats = clamp(Math.ceil(slots / cases), 1, Math.max(1, Math.floor(fieldSize / SMALLEST_HEAT)));
  const waves = Math.round((cases * heats) / slots);
  return { heats, cases: waves === 0 ? cases : Math.max(1, Math.floor((waves * slots) / heats)) };
}

export function trialRound(cases: number): Round {
  return { race: 0, field: [DEFAULTS], centre: null, firstCase: 0, cases, heats: 1 };
}

/** `left` is how many more cases the search may run. Nothing once it is over. */
export function nextRound(search: Search, left: number, slots: number): Round | undefined {
  const last = search.rounds.at(-1);
  const total = costOf(search.rounds) + left;
  const smallestRound = Math.max(2 * SMALLEST_FIELD * S.firstCases, slots * SMALLEST_HEAT);
  const raceCost = total / clamp(Math.floor(total / (S.rounds * smallestRound)), 1, S.races);
  const { survivors } = outcomeOf(search);
  const played = roundsOfLastRace(search).length;
  const goesOn = last !== undefined && played < S.rounds && survivors.length > 1;
  const toPlay = goesOn ? S.rounds - played : 0;
  const racesLeft = Math.max(0, Math.round(left / raceCost - toPlay / S.rounds));
  if (toPlay + racesLeft === 0) return undefined;

  const cost = left / (toPlay + racesLeft * S.rounds);
  const race = (last?.race ?? 0) + (goesOn ? 0 : 1);
  const { field, centre } = goesOn
    ? { field: survivors, centre: last.centre }
    : newField(search, race, clamp(Math.floor(cost / S.firstCases), SMALLEST_FIELD, S.maxField));
  const { cases, heats } = layOut(field.length, cost, slots);
  const affordable = Math.min(cases, Math.floor(left / field.length));
  const firstCase = last ? last.firstCase + last.cases : 0;
  return affordable < 1 ? undefined : { race, field, centre, firstCase, cases: affordable, heats };
}

/** Who meets whom, and in what order, is drawn anew for each case. */
export function heatsOf(round: Round, seed: number): { case: number; field: Params[] }[] {
  const random = new Random(seed + 2 ** 20 * (round.firstCase + 1));
  return Array.from({ length: round.cases }, (_, offset) => {
    const order = [...random.shuffled(round.field).entries()];
    return Array.from({ length: round.heats }, (__, heat) => ({
      case: round.firstCase + offset,
      field: order.filter(([place]) => place % round.heats === heat).map(([, values]) => values),
    }));
  }).flat();
}
