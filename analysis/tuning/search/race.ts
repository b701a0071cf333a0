// Who is still in a race, and who has won it.
import { uniqueBy } from '../../../common/collections.ts';
import type { Params } from '../../../model/runs/params.ts';
import type { TuningRound } from '../../../model/runs/tuning.ts';
import { median } from '../../statistics/numbers.ts';
import { DEFAULTS, isDefaults, keyOf } from '../space.ts';
import { type UtilityBlock, isClearlyBehind, rate, type Ratings } from './ratings.ts';

const DROP_ALPHA = 0.05;
const SHARE_KEPT = 1 / 2;

/** Finished rounds, and their results. */
export interface RaceHistory {
  rounds: TuningRound[];
  blocks: UtilityBlock[];
  /** Whether any failure rules a candidate out for good, as in a pass/fail problem. */
  mustPass?: boolean;
  /** The keys of the candidates that failed a screening. */
  screenedOut?: Iterable<string>;
}

export interface RaceResult {
  /** The last race's whole field without the defaults, the best first. */
  ranked: Params[];
  /** The candidates of `ranked` that are still racing. */
  survivors: Params[];
  winner: Params | undefined;
}

export function roundsOfLastRace({ rounds }: RaceHistory): TuningRound[] {
  return rounds.filter(({ race }) => race > 0 && race === rounds.at(-1)?.race);
}

function hasNewcomers(opening: TuningRound, { rounds }: RaceHistory): boolean {
  const earlier = new Set(rounds.flatMap(({ race, field }) => (race < opening.race ? field.map(keyOf) : [])));
  return opening.field.some((values) => !earlier.has(keyOf(values)));
}

/** The leader is the luckiest of the whole field, so a candidate that merely trails it has not lost. */
function hasClearlyLost(key: string, leader: string, ratings: Ratings, blocks: UtilityBlock[]): boolean {
  const middle = median([...ratings.values()]);
  const aboveMiddle = (other: string): number => (ratings.get(other) ?? 0) - middle;
  return (
    blocks.some(({ failed }) => failed.has(key) && !failed.has(leader)) ||
    aboveMiddle(key) < -aboveMiddle(leader) ||
    isClearlyBehind(key, leader, blocks, DROP_ALPHA / ratings.size)
  );
}

/** The candidates that are ruled out by a failure. A case that nobody passed does not count. */
function barredIn({ blocks, mustPass, screenedOut = [] }: RaceHistory): Set<string> {
  const failing = mustPass
    ? blocks.flatMap(({ failed, utilities }) => (utilities.size > 0 ? [...failed] : []))
    : [];
  return new Set([...failing, ...screenedOut]);
}

export function raceResultOf(history: RaceHistory): RaceResult {
  const rounds = roundsOfLastRace(history);
  const [opening, last] = [rounds[0], rounds.at(-1)];
  if (!opening || !last) return { ranked: [], survivors: [], winner: undefined };
  // Earlier races flatter the candidates that survived them, so they count only once there is nothing new to try.
  const isExploring = hasNewcomers(opening, history);
  const blocks = history.blocks.filter((block) => !isExploring || block.case >= opening.firstCase);
  const ratings = rate(blocks);
  const ratingOf = (values: Params): number => ratings.get(keyOf(values)) ?? 0;
  const barred = barredIn(history);
  const isBarred = (values: Params): number => Number(barred.has(keyOf(values)));
  const inOrder = ({ field }: TuningRound): Params[] =>
    field
      .filter((values) => !isDefaults(values))
      .toSorted((left, right) => isBarred(left) - isBarred(right) || ratingOf(right) - ratingOf(left));
  const field = inOrder(last);
  const leader = keyOf(field[0] ?? DEFAULTS);

  // The centre is a mean, with less noise than any one candidate, so it wins unless it has clearly lost to the leader.
  const centre = keyOf(last.centre ?? DEFAULTS);
  const isCentreTrusted =
    isExploring && !barred.has(centre) && !hasClearlyLost(centre, leader, ratings, blocks);
  const isFavoured = (values: Params): boolean => isCentreTrusted && keyOf(values) === centre;
  const isKept = (values: Params, rank: number): boolean =>
    rank < field.length * SHARE_KEPT && !isClearlyBehind(keyOf(values), leader, blocks, DROP_ALPHA);
  const survivors = field.filter((values, rank) => isFavoured(values) || isKept(values, rank));
  return {
    ranked: uniqueBy(rounds.toReversed().flatMap(inOrder), keyOf),
    survivors,
    winner: survivors.find(isFavoured) ?? survivors[0],
  };
}
