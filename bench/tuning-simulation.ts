// Plays made-up solutions through the search and the confirmation of `tune`, and through random search.
import { DEFAULT_ALPHA, DEFAULT_MARGINS } from '../analysis/comparison/comparison.ts';
import { change, Objective } from '../analysis/objective.ts';
import { decide, type Decision } from '../analysis/statistics/decision.ts';
import { mean } from '../analysis/statistics/numbers.ts';
import { isConfirmed, scoreInterval } from '../analysis/statistics/stopping.ts';
import { casesToConfirm, type HeldOut, reserveOf } from '../analysis/tuning/budget.ts';
import { blocksOf } from '../analysis/tuning/search/blocks.ts';
import { drawAnywhere } from '../analysis/tuning/search/draw.ts';
import { costOf, nextRound, trialRound, type TuningSearch } from '../analysis/tuning/search/index.ts';
import { raceResultOf } from '../analysis/tuning/search/race.ts';
import type { UtilityBlock } from '../analysis/tuning/search/ratings.ts';
import { joinBlocks, toBlocks } from '../analysis/tuning/search/utility.ts';
import { DEFAULTS, keyOf } from '../analysis/tuning/space.ts';
import { Random } from '../common/random.ts';
import type { Params } from '../model/runs/params.ts';
import type { TuningRound } from '../model/runs/tuning.ts';
import { type Landscape, MadeUpSolution } from './landscapes.ts';

export const OBJECTIVE = new Objective({
  objective: 'max',
  ranking: 'relative',
  rankInvalid: false,
  limits: { clock: 'cpu' },
});
export const HELD_OUT: HeldOut = {
  cases: 10_000,
  repeats: 1,
  isTimed: false,
  toPassFirst: 0,
  isGrouped: false,
  isFixed: false,
};
export const FIRST_HELD_OUT_CASE = 2 ** 30;
const CASES_PER_CANDIDATE = [1, 2, 5, 10, 20, 50, 100];

const ONE_SLOT = { slots: 1, machines: 1 };
/** How much more one machine scores than the one before it. */
const MACHINE_STEP = 0.005;

export interface Tuned {
  search: TuningSearch;
  winner: Params;
  /** With the confirmation. */
  casesRun: number;
  isGainClaimed: boolean;
}

export function casesPassed(blocks: UtilityBlock[], values: Params): number {
  return blocks.filter(({ utilities }) => utilities.has(keyOf(values))).length;
}

/** The confirmation's answer. Fresh seeds never run out, so a gain must survive those that have not run. */
export function confirm(changes: number[], passedElsewhere: number): Decision {
  const rules = {
    alpha: DEFAULT_ALPHA,
    margin: DEFAULT_MARGINS.score,

    isComplete: false,
    passedElsewhere,
  };
  const decision = decide(scoreInterval(changes, rules), rules.margin);
  return decision === 'same' || isConfirmed(changes, rules) ? decision : 'undecided';
}

export function simulateTuning(
  solution: MadeUpSolution,
  seed: number,
  budget: number,
  { slots, machines } = ONE_SLOT,
): Tuned {
  const search: TuningSearch = { space: solution.space, seed, rounds: [], blocks: [] };
  const dispatcher = new Random(seed + 2 ** 41);
  const forSearch = budget - reserveOf(budget, HELD_OUT);
  let round: TuningRound | undefined = trialRound(1);
  for (
    ;
    round;
    round = nextRound(search, forSearch - costOf(search.rounds), { slots, isIdlingCostly: false })
  ) {
    const scored = blocksOf(round, seed).map((block) => {
      const machine = dispatcher.below(machines);
      const scoreOf = (values: Params): number | null => {
        const score = solution.score(values, block.case);
        return score && score * (1 + MACHINE_STEP * machine);
      };
      const scores = new Map(block.field.map((values) => [keyOf(values), scoreOf(values)]));
      return { case: block.case, machine: `${machine}`, scores };
    });
    search.rounds.push(round);
    search.blocks.push(...toBlocks(joinBlocks(scored), OBJECTIVE));
  }
  const winner = raceResultOf(search).winner ?? DEFAULTS;
  const changes = Array.from(
    { length: casesToConfirm(budget - costOf(search.rounds), HELD_OUT) },
    (_, index) =>
      change(
        solution.score(DEFAULTS, FIRST_HELD_OUT_CASE + index),
        solution.score(winner, FIRST_HELD_OUT_CASE + index),
        'max',
      ),
  );
  return {
    search,
    winner,
    casesRun: costOf(search.rounds) + 2 * changes.length,
    isGainClaimed: confirm(changes, casesPassed(search.blocks, winner)) === 'better',
  };
}

/** It has the whole budget, evenly spread candidates, the same cases for all, and the same measure as `tune`. */
function searchAtRandom(solution: MadeUpSolution, seed: number, budget: number, cases: number): Params {
  const field = drawAnywhere(solution.space, Math.floor(budget / cases), new Random(seed));
  const scored = Array.from({ length: cases }, (_, index) => ({
    case: index,
    machine: '',
    scores: new Map(field.map((values, place) => [`${place}`, solution.score(values, index)])),
  }));
  const blocks = toBlocks(scored, OBJECTIVE);
  const utilities = field.map((_, place) =>
    mean(blocks.map((block) => block.utilities.get(`${place}`) ?? 0)),
  );
  return field[utilities.indexOf(Math.max(...utilities))] ?? DEFAULTS;
}

function meanRegret(
  landscape: Landscape,
  seeds: number[],
  pick: (solution: MadeUpSolution, seed: number) => Params,
): number {
  return mean(
    seeds.map((seed) => {
      const solution = new MadeUpSolution(landscape, seed);
      return solution.regretOf(pick(solution, seed));
    }),
  );
}

export function regretOfTuning(
  landscape: Landscape,
  seeds: number[],
  budget: number,
  farm = ONE_SLOT,
): number {
  return meanRegret(
    landscape,
    seeds,
    (solution, seed) => simulateTuning(solution, seed, budget, farm).winner,
  );
}

/** With however many cases for each candidate turn out best, which no user could know beforehand. */
export function regretOfRandomSearch(landscape: Landscape, seeds: number[], budget: number): number {
  return Math.min(
    ...CASES_PER_CANDIDATE.map((cases) =>
      meanRegret(landscape, seeds, (solution, seed) => searchAtRandom(solution, seed, budget, cases)),
    ),
  );
}
