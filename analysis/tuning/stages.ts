// The order of a tuning's searches, and where each starts. Pure, like the search itself.
//
// A scored problem has one stage. With bins it has one for all cases, one for each bin, and a last for all cases
// again, which the bins' winners enter: the one setting that the bins must beat then knows all that they know.
// A pass/fail problem has several, so that a winner that fails a case leaves budget to find another.
import { uniqueBy } from '../../common/collections.ts';
import type { Params } from '../../model/runs/params.ts';
import type {
  StartingPoint,
  WinnerFailure,
  TuningRound,
  TuningStage,
  StageResult,
  TuneSettings,
} from '../../model/runs/tuning.ts';
import { SMALLEST_SEARCH } from './budget.ts';
import { centreOf } from './search/draw.ts';
import { costOf, parentsAmong, type TuningSearch } from './search/index.ts';
import { raceResultOf } from './search/race.ts';
import { keyOf } from './space.ts';

/** The shares of the search's budget for the first and the last stage. The bins have the rest. */
const FIRST_SHARE = 0.25;
const LAST_SHARE = 0.15;
/** A bin's best values may lie far from those for all cases, so its first field is drawn widely. */
const AGE_OF_A_BIN = 0;
/** The largest `age` at which a stage starts, so that a resumed search looks further than it did at its end. */
const OLDEST_OPENING = 6;

export type TuningState = Pick<TuneSettings, 'space' | 'rounds' | 'stages' | 'grouping' | 'extension'>;
type StagePlan = Pick<TuningStage, 'bin' | 'share' | 'opening' | 'screening'>;

/** A tuning's stages, preceded by those of the tunings that it extends. */
export function allStagesOf({ extension, stages = [] }: TuningState): TuningStage[] {
  return [...(extension?.stages ?? []), ...stages];
}

function latestResult(state: TuningState, bin?: number): StageResult | undefined {
  return allStagesOf(state).findLast((stage) => stage.bin === bin && stage.result && !stage.check?.failure)
    ?.result;
}

/** The latest winner that has failed no check. A bin that had no race takes the winner for all cases. */
export function winnerOf(state: TuningState, bin?: number): Params | undefined {
  return (latestResult(state, bin) ?? latestResult(state))?.winner;
}

export function winnerFailuresOf(state: TuningState): WinnerFailure[] {
  return allStagesOf(state).flatMap(({ check }) => check?.failure ?? []);
}

/** The cases that winners have failed, the latest first. */
export function failedCasesOf(state: TuningState): string[] {
  return [...new Set(winnerFailuresOf(state).map((failure) => failure.case))].toReversed();
}

export function casesRunIn({ rounds, stages = [] }: TuningState): number {
  return stages.reduce((cases, { check }) => cases + (check?.cases ?? 0), costOf(rounds));
}

export function roundsFor({ rounds }: TuningState, bin: number | undefined): TuningRound[] {
  return rounds.filter((round) => round.bin === bin);
}

function around(result: StageResult | undefined, oldest = OLDEST_OPENING): StartingPoint | undefined {
  return (
    result && {
      centre: result.winner,
      parents: result.parents,
      entrants: [],
      age: Math.min(result.age + 1, oldest),
    }
  );
}

function amongWinners(state: TuningState, bins: number): StartingPoint {
  const winners = [undefined, ...Array.from({ length: bins }, (_, bin) => bin)]
    .map((bin) => winnerOf(state, bin))
    .filter((winner) => winner !== undefined);
  const parents = uniqueBy(winners, keyOf);
  return {
    centre: centreOf(state.space, winners, null, 0),
    parents,
    entrants: parents,
    age: OLDEST_OPENING,
  };
}

function nextWithBins(state: TuningState): StagePlan | undefined {
  const { stages = [], grouping, extension } = state;
  if (stages.length === 0 && !extension) return { share: FIRST_SHARE };
  const bins = grouping?.bins.length ?? 0;
  const bin = stages.length - (extension ? 0 : 1);
  if (bin > bins) return undefined;
  if (bin === bins) return { share: 1, opening: amongWinners(state, bins) };
  const each = (1 - FIRST_SHARE - LAST_SHARE) / bins;
  return {
    bin,
    share: each / ((bins - bin) * each + LAST_SHARE),
    opening: around(latestResult(state, bin)) ?? around(latestResult(state), AGE_OF_A_BIN),
  };
}

function nextPassFail(state: TuningState, left: number, toCheck: number): StagePlan | undefined {
  const last = state.stages?.at(-1);
  if (last && (!last.result || left < (last.check?.failure ? 1 : SMALLEST_SEARCH))) return undefined;
  // A winner that failed says nothing of where the values that pass lie, so the whole space is searched again.
  const isRefuted = allStagesOf(state).at(-1)?.check?.failure !== undefined;
  return {
    share: left / 2 >= SMALLEST_SEARCH + toCheck ? 1 / 2 : 1,
    opening: isRefuted ? undefined : around(latestResult(state)),
    screening: failedCasesOf(state),
  };
}

/**
 * Plans the next stage, or returns undefined once the search is over. `left` is how many more cases the search may run,
 * `spent` is in the budget's unit, and `toCheck` is how many cases a winner must pass.
 */
export function nextStage(
  state: TuningState,
  { left, spent, toCheck }: { left: number; spent: number; toCheck: number },
): TuningStage | undefined {
  const { stages = [], rounds, grouping, extension } = state;
  const choose = (): StagePlan | undefined => {
    if (grouping) return nextWithBins(state);
    if (toCheck > 0) return nextPassFail(state, left, toCheck);
    return stages.length === 0 ? { share: 1, opening: around(latestResult(state)) } : undefined;
  };
  const plan = choose();
  const last = rounds.at(-1);
  return (
    plan && {
      ...plan,
      startedAt: stages.length === 0 ? 0 : spent,
      firstRace: (last?.race || (extension?.races ?? 0)) + 1,
      firstCase: last ? last.firstCase + last.cases : 0,
    }
  );
}

/** A stage's winner and its best candidates. Undefined for a stage that had no race. */
export function stageResultOf(search: TuningSearch, stage: TuningStage): StageResult | undefined {
  const races = (search.rounds.at(-1)?.race ?? 0) - stage.firstRace;
  const { winner, ranked } = raceResultOf(search);
  if (races < 0 || !winner) return undefined;
  return { winner, parents: parentsAmong(ranked), age: (stage.opening?.age ?? 1) + races };
}
