// Plays made-up solutions through the stages and the confirmation of `tune`, on cases that have a size N.
import { DEFAULT_MARGINS } from '../analysis/comparison/comparison.ts';
import { change } from '../analysis/objective.ts';
import { mean } from '../analysis/statistics/numbers.ts';
import { binOf, binsFor, casesOfBin } from '../analysis/tuning/bins.ts';
import { casesToConfirm, leftOfStage } from '../analysis/tuning/budget.ts';
import { binsWin } from '../analysis/tuning/result.ts';
import { blocksOf } from '../analysis/tuning/search/blocks.ts';
import { costOf, nextRound, roundsOfStage } from '../analysis/tuning/search/index.ts';
import type { UtilityBlock } from '../analysis/tuning/search/ratings.ts';
import { joinBlocks, toBlocks } from '../analysis/tuning/search/utility.ts';
import { DEFAULTS, keyOf } from '../analysis/tuning/space.ts';
import { nextStage, roundsFor, stageResultOf, winnerOf } from '../analysis/tuning/stages.ts';
import { sum } from '../common/collections.ts';
import { Random } from '../common/random.ts';
import type { Params } from '../model/runs/params.ts';
import type { TuningRound, TuningStage, TuningGrouping } from '../model/runs/tuning.ts';
import { type Landscape, MadeUpSolution } from './landscapes.ts';
import { casesPassed, confirm, FIRST_HELD_OUT_CASE, HELD_OUT, OBJECTIVE } from './tuning-simulation.ts';

const SIZES = Array.from({ length: 91 }, (_, index) => 10 + index);
const FIRST_SAMPLED_CASE = 2 ** 20;
const CASES_SAMPLED = 300;
const ONE_SLOT = { slots: 1, isIdlingCostly: false };

export interface SizedLandscape extends Landscape {
  /** How far the first parameter's best value moves from the smallest N to the largest, in widths of its range. */
  drift: number;
}

export interface TunedBySize {
  /** The share of the best score that the values found lose, over all sizes. */
  regret: number;
  /** That values for each bin beat one setting for all. */
  isClaimed: boolean;
  casesRun: number;
}

export function simulateBySize(
  landscape: SizedLandscape,
  seed: number,
  amount: number,
  isGrouped: boolean,
): TunedBySize {
  const solution = new MadeUpSolution(landscape, seed);
  const sizeOf = (index: number): number =>
    SIZES[new Random(2 ** 45 + seed * 2 ** 32 + index).below(SIZES.length)] ?? 0;
  const shiftAt = (size: number): number =>
    landscape.drift * (SIZES.indexOf(size) / (SIZES.length - 1) - 0.5);
  const scoreOf = (values: Params, index: number): number | null =>
    solution.score(values, index, shiftAt(sizeOf(index)));

  const sample = Array.from({ length: CASES_SAMPLED }, (_, index) => FIRST_SAMPLED_CASE + index).map(
    (index): [string, number] => [`${index}`, sizeOf(index)],
  );
  const grouping: TuningGrouping = { by: 'N', isCondition: false, sample, bins: [] };
  grouping.bins = binsFor(grouping, amount);
  const [rounds, stages]: [TuningRound[], TuningStage[]] = [[], []];
  const course = { space: solution.space, rounds, stages, grouping: isGrouped ? grouping : undefined };
  const heldOut = { ...HELD_OUT, isGrouped };
  const blocksByBin = new Map<number | undefined, UtilityBlock[]>();

  const play = (stage: TuningStage): void => {
    const blocks = blocksByBin.get(stage.bin) ?? [];
    blocksByBin.set(stage.bin, blocks);
    const pool = stage.bin === undefined ? undefined : casesOfBin(grouping, stage.bin).map(Number);
    for (;;) {
      const search = { space: solution.space, seed, rounds: roundsFor(course, stage.bin), blocks };
      const cases = costOf(rounds);
      const spending = { budget: { unit: 'cases', amount } as const, spent: cases, overhead: 0, cases };
      const left = leftOfStage(stage, roundsOfStage(rounds, stage), spending, heldOut);
      const round = nextRound(search, left, ONE_SLOT, stage);
      if (!round) {
        stage.result = stageResultOf(search, stage);
        return;
      }
      const scored = blocksOf(round, seed).map(({ case: index, field }) => ({
        case: index,
        machine: '',
        scores: new Map(
          field.map((values) => [keyOf(values), scoreOf(values, pool?.[index % pool.length] ?? index)]),
        ),
      }));
      rounds.push(round);
      blocks.push(...toBlocks(joinBlocks(scored), OBJECTIVE));
    }
  };
  const following = (): TuningStage | undefined =>
    nextStage(course, { left: amount - costOf(rounds), spent: costOf(rounds), toCheck: 0 });
  for (let stage = following(); stage; stage = following()) {
    stages.push(stage);
    play(stage);
  }

  const winner = winnerOf(course) ?? DEFAULTS;
  const valuesAt = (size: number): Params => winnerOf(course, binOf(grouping.bins, size)) ?? DEFAULTS;
  const results = Array.from({ length: casesToConfirm(amount - costOf(rounds), heldOut) }, (_, offset) => {
    const index = FIRST_HELD_OUT_CASE + offset;
    const [own, single] = [valuesAt(sizeOf(index)), scoreOf(winner, index)];
    return {
      defaults: scoreOf(DEFAULTS, index),
      single,
      byBin: keyOf(own) === keyOf(winner) ? single : scoreOf(own, index),
    };
  });
  const passedElsewhere = sum(
    [...grouping.bins.keys()].map((bin) =>
      casesPassed(blocksByBin.get(bin) ?? [], winnerOf(course, bin) ?? DEFAULTS),
    ),
  );
  const against = (rival: 'defaults' | 'single'): Parameters<typeof binsWin>[0] => {
    const changes = results.map((result) => change(result[rival], result.byBin, 'max'));
    const margin = DEFAULT_MARGINS.score;
    return {
      decision: confirm(changes, rival === 'single' ? Infinity : passedElsewhere),
      change: mean(changes),
      margin,
    };
  };
  return {
    regret: mean(SIZES.map((size) => solution.regretOf(valuesAt(size), shiftAt(size)))),
    isClaimed: binsWin(against('single'), against('defaults')),
    casesRun: costOf(rounds) + (isGrouped ? 3 : 2) * results.length,
  };
}
