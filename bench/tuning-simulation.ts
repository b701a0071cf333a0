// Plays made-up solutions through the search and the confirmation of `tune`, and through random search.
import { Random } from '../common/random.ts';
import { change } from '../reports/analysis/change.ts';
import { DEFAULT_ALPHA, DEFAULT_MARGINS } from '../reports/analysis/comparison.ts';
import { sequentialInterval } from '../reports/statistics/confidence-sequence.ts';
import { decide } from '../reports/statistics/decision.ts';
import { mean } from '../reports/statistics/numbers.ts';
import { casesToConfirm, type HeldOut, reserveOf } from '../reports/tuning/budget.ts';
import { drawAnywhere } from '../reports/tuning/draw.ts';
import { heatsOf } from '../reports/tuning/heats.ts';
import { outcomeOf } from '../reports/tuning/outcome.ts';
import { costOf, nextRound, type Search, trialRound } from '../reports/tuning/search.ts';
import { DEFAULTS, keyOf } from '../reports/tuning/space.ts';
import { joinHeats, toHeats } from '../reports/tuning/worth.ts';
import type { Params } from '../runner/execute/executor.ts';
import type { Round } from '../runner/history/tuning-records.ts';
import { type Landscape, MadeUpSolution } from './landscapes.ts';

const RULES = { objective: 'max', ranking: 'relative' } as const;
const HELD_OUT: HeldOut = { cases: 10_000, repeats: 1, isTimed: false, toPassFirst: 0 };
const FIRST_HELD_OUT_CASE = 2 ** 30;
const CASES_PER_CANDIDATE = [1, 2, 5, 10, 20, 50, 100];

const ONE_SLOT = { slots: 1, machines: 1 };
/** How much more one machine scores than the one before it. */
const MACHINE_STEP = 0.005;

export interface Tuned {
  search: Search;
  winner: Params;
  /** With the confirmation. */
  casesRun: number;
  isGainClaimed: boolean;
}

export function simulateTuning(
  solution: MadeUpSolution,
  seed: number,
  budget: number,
  { slots, machines } = ONE_SLOT,
): Tuned {
  const search: Search = { space: solution.space, seed, rounds: [], heats: [] };
  const dispatcher = new Random(seed + 2 ** 41);
  const forSearch = budget - reserveOf(budget, HELD_OUT);
  let round: Round | undefined = trialRound(1);
  for (
    ;
    round;
    round = nextRound(search, forSearch - costOf(search.rounds), { slots, isIdlingCostly: false })
  ) {
    const scored = heatsOf(round, seed).map((heat) => {
      const machine = dispatcher.below(machines);
      const scoreOf = (values: Params): number | null => {
        const score = solution.score(values, heat.case);
        return score && score * (1 + MACHINE_STEP * machine);
      };
      const scores = new Map(heat.field.map((values) => [keyOf(values), scoreOf(values)]));
      return { case: heat.case, machine: `${machine}`, scores };
    });
    search.rounds.push(round);
    search.heats.push(...toHeats(joinHeats(scored), RULES));
  }
  const winner = outcomeOf(search).winner ?? DEFAULTS;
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
    isGainClaimed: decide(sequentialInterval(changes, DEFAULT_ALPHA), DEFAULT_MARGINS.score) === 'better',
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
  const heats = toHeats(scored, RULES);
  const worths = field.map((_, place) => mean(heats.map((heat) => heat.worths.get(`${place}`) ?? 0)));
  return field[worths.indexOf(Math.max(...worths))] ?? DEFAULTS;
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
