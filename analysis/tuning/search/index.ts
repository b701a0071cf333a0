// Iterated racing. Pure: the next round follows from the seed, the rounds so far and their results.
import { sum, uniqueBy } from '../../../common/collections.ts';
import { Random } from '../../../common/random.ts';
import type { Params } from '../../../model/runs/params.ts';
import type { TunedParam, StartingPoint, TuningRound, TuningStage } from '../../../model/runs/tuning.ts';
import { clamp } from '../../statistics/numbers.ts';
import { DEFAULTS, keyOf } from '../space.ts';
import { layOut, SMALLEST_BLOCK } from './blocks.ts';
import { centreOf, drawAnywhere, drawNear } from './draw.ts';
import { type RaceHistory, type RaceResult, raceResultOf, roundsOfLastRace } from './race.ts';

const MOST_RACES = 10;
/** A short stage gets this many races even at half the smallest size, as a search moves only between races. */
const RACES_OF_A_SHORT_STAGE = 3;
const ROUNDS_IN_A_RACE = [2, 4] as const;
const FIELD_SIZE = [6, 48] as const;
/** The sizes of a round, in cases run. A race gets a further round only if each is then still a full one. */
const SMALLEST_ROUND = 24;
const FULL_ROUND = 128;
const SHARE_OF_PARENTS = 1 / 3;
const SHARE_CARRIED_OVER = 1 / 4;
/** More candidates are drawn than there are places, as draws coincide where there are few values. */
const DRAWS_PER_PLACE = 4;
/** Builds may take this much of a race. Where they would take more, fields shrink, and then there are fewer races. */
const SHARE_FOR_BUILDS = 0.5;

type StageStart = Pick<TuningStage, 'bin' | 'share' | 'firstRace' | 'firstCase' | 'opening' | 'screening'>;
const FROM_NOTHING: StageStart = { share: 1, firstRace: 1, firstCase: 0 };

/** The state of one search, on all cases or on one bin's. */
export interface TuningSearch extends RaceHistory {
  space: TunedParam[];
  seed: number;
  /** Values that are known to work, to race with the first field. */
  start?: Params | undefined;
}

export interface Pool {
  slots: number;
  /** True under a budget of time. Rounds then grow to fill the slots, even if that leaves fewer races. */
  isIdlingCostly: boolean;
  /** What building one new candidate costs, in cases run. */
  buildCost?: number;
}

export function costOf(rounds: TuningRound[]): number {
  return sum(rounds.map(({ field, cases, screening = [] }) => field.length * (cases + screening.length)));
}

/** The rounds of the latest stage. */
export function roundsOfStage(rounds: TuningRound[], stage: StageStart): TuningRound[] {
  return rounds.filter(({ firstCase }) => firstCase >= stage.firstCase);
}

export function parentsAmong(ranked: Params[]): Params[] {
  return ranked.slice(0, Math.max(2, Math.round(ranked.length * SHARE_OF_PARENTS)));
}

function openingAfter(
  { space, rounds }: TuningSearch,
  { ranked, survivors }: RaceResult,
  age: number,
  size: number,
): StartingPoint {
  const parents = parentsAmong(ranked);
  const centre = centreOf(space, parents, rounds.at(-1)?.centre ?? null, age);
  return { centre, parents, entrants: survivors.slice(0, size * SHARE_CARRIED_OVER), age };
}

function newField(
  { space, seed, start }: TuningSearch,
  opening: StartingPoint | undefined,
  race: number,
  size: number,
): Pick<TuningRound, 'field' | 'centre'> {
  const random = new Random(seed + race);
  const fieldOf = (drawn: Params[], places: number): Params[] =>
    uniqueBy([DEFAULTS, ...drawn], keyOf).slice(0, places);
  if (!opening)
    return {
      centre: null,
      field: fieldOf([...(start ? [start] : []), ...drawAnywhere(space, size - 1, random)], size),
    };
  const { centre, parents, entrants, age } = opening;
  const near = Array.from({ length: size * DRAWS_PER_PLACE }, () =>
    drawNear(space, parents, centre, age, random),
  );
  return {
    centre,
    field: fieldOf([centre, ...entrants, ...near, ...parents], Math.max(size, entrants.length + 2)),
  };
}

/** A round of the defaults alone, which shows that they work and how long they take. */
export function trialRound(cases: number, earlier: TuningRound[] = []): TuningRound {
  return { race: 0, field: [DEFAULTS], centre: null, firstCase: costOf(earlier), cases, heats: 1 };
}

/** Plans the next round, or returns undefined once the stage is over. `left` is how many more cases it may run. */
export function nextRound(
  search: TuningSearch,
  left: number,
  { slots, isIdlingCostly, buildCost = 0 }: Pool,
  stage = FROM_NOTHING,
): TuningRound | undefined {
  const played = roundsOfStage(search.rounds, stage);
  const built = new Set(played.flatMap(({ race, field }) => (race > 0 ? field.map(keyOf) : []))).size;
  const total = costOf(played) + built * buildCost + left;
  const smallestRace = Math.max(
    ROUNDS_IN_A_RACE[0] * Math.max(SMALLEST_ROUND, isIdlingCostly ? slots * SMALLEST_BLOCK : 0),
    (FIELD_SIZE[0] * buildCost) / SHARE_FOR_BUILDS,
  );
  const fewestRaces =
    stage.share < 1 ? clamp(Math.floor((2 * total) / smallestRace), 1, RACES_OF_A_SHORT_STAGE) : 1;
  const raceCost = total / clamp(Math.floor(total / smallestRace), fewestRaces, MOST_RACES);
  const rounds = clamp(
    Math.floor(raceCost / Math.max(FULL_ROUND, slots * SMALLEST_BLOCK)),
    ...ROUNDS_IN_A_RACE,
  );

  const last = played.at(-1);
  const outcome = last?.race ? raceResultOf(search) : undefined;
  const survivors = outcome?.survivors ?? [];
  const toPlay = survivors.length > 1 ? Math.max(0, rounds - roundsOfLastRace(search).length) : 0;
  const racesLeft = Math.max(0, Math.round(left / raceCost - toPlay / rounds));
  if (left <= 0 || toPlay + racesLeft === 0) return undefined;

  const affordable = Math.max(FIELD_SIZE[0], Math.floor((SHARE_FOR_BUILDS * raceCost) / buildCost));
  const forBuilds = Math.min(
    racesLeft * Math.min(affordable, FIELD_SIZE[1]) * buildCost,
    SHARE_FOR_BUILDS * left,
  );
  const cost = (left - forBuilds) / (toPlay + racesLeft * rounds);
  const race = last?.race ? last.race + Number(toPlay === 0) : stage.firstRace;
  const screening = toPlay === 0 && stage.screening?.length ? stage.screening : undefined;
  const screened = screening?.length ?? 0;
  const size = clamp(Math.min(Math.floor(cost / (1 + screened / rounds)), affordable), ...FIELD_SIZE);
  const age = (stage.opening?.age ?? 1) + race - stage.firstRace;
  const { field, centre } =
    toPlay > 0
      ? { field: survivors, centre: last?.centre ?? null }
      : newField(search, outcome ? openingAfter(search, outcome, age, size) : stage.opening, race, size);
  const toRace = left - field.length * screened - (toPlay > 0 ? 0 : (field.length - 1) * buildCost);
  if (toRace < field.length) return undefined;
  const firstCase = last ? last.firstCase + last.cases : stage.firstCase;
  return {
    race,
    field,
    centre,
    firstCase,
    ...layOut(field.length, cost, toRace, slots),
    bin: stage.bin,
    screening,
  };
}
