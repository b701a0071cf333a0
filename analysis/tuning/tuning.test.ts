import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FLAT, type Landscape, LANDSCAPES, MadeUpSolution } from '../../bench/landscapes.ts';
import { simulateBySize } from '../../bench/tuning-bins-simulation.ts';
import { regretOfRandomSearch, regretOfTuning, simulateTuning } from '../../bench/tuning-simulation.ts';
import { sum } from '../../common/collections.ts';
import { parseCondition } from '../../common/expression.ts';
import type { TuningRound } from '../../model/runs/tuning.ts';
import { Objective } from '../objective.ts';
import { binOf, binsFor } from './bins.ts';
import { blocksOf } from './search/blocks.ts';
import { costOf, nextRound } from './search/index.ts';
import { raceResultOf } from './search/race.ts';
import { type UtilityBlock, rate } from './search/ratings.ts';
import { joinBlocks, toBlocks } from './search/utility.ts';
import { isDefaults, keyOf, pointIn } from './space.ts';

const seeds = (count: number) => Array.from({ length: count }, (_, seed) => seed);

function block(index: number, utilities: Record<string, number>, failed: string[] = []): UtilityBlock {
  const keyed = (name: string) => keyOf({ X: name });
  return {
    case: index,
    utilities: new Map(Object.entries(utilities).map(([name, utility]) => [keyed(name), utility])),
    failed: new Set(failed.map(keyed)),
  };
}

/** Plays the rounds on a clock at which every case takes one tick. */
function busyShare(rounds: TuningRound[], slots: number): number {
  const lengths = rounds.map((round) => {
    const freeAt = seeds(slots).fill(0);
    for (const { field } of blocksOf(round, 1)) freeAt[freeAt.indexOf(Math.min(...freeAt))]! += field.length;
    return Math.max(...freeAt);
  });
  return costOf(rounds) / (slots * sum(lengths));
}

describe('the search', () => {
  test.each(LANDSCAPES.filter(({ params }) => params.length !== 4))(
    'has at most half the regret of random search: $name, $params.length parameters',
    (landscape) => {
      const random = regretOfRandomSearch(landscape, seeds(12), 1000);
      expect(regretOfTuning(landscape, seeds(12), 1000)).toBeLessThanOrEqual(random / 2);
    },
  );

  test('claims a gain on a flat objective at most 5% of the time, and a real one nearly always', () => {
    const claims = (landscape: Landscape, count: number, budget: number) =>
      seeds(count).filter(
        (seed) => simulateTuning(new MadeUpSolution(landscape, seed), seed, budget).isGainClaimed,
      ).length;
    expect(claims(FLAT, 100, 300)).toBeLessThanOrEqual(5);
    const steep = { ...FLAT, loss: ([x = 0]: number[]) => Math.min(1, 10 * Math.abs(x)) };
    // The gain is about 2%, which takes some 150 cases without a failure.
    expect(claims(steep, 20, 300)).toBe(0);
    expect(claims(steep, 20, 1500)).toBeGreaterThanOrEqual(18);
  });

  test('adds up every race when there are only a few values to try', () => {
    const faint: Landscape = { name: 'faint', params: ['M=a,b,c'], loss: ([wrong = 0]) => 0.06 * wrong };
    expect(regretOfTuning(faint, seeds(20), 1500)).toBe(0);
  });

  test('is repeatable, and keeps within its budget and its ranges', () => {
    const param = fc.constantFrom(
      '0.1..1',
      '-5..5',
      '1..2',
      '1..1000:log',
      '-9.0..-0.01:log',
      'a,b',
      'a,b,c,d',
    );
    const request = fc.record({
      ranges: fc.array(param, { minLength: 1, maxLength: 6 }),
      seed: fc.nat(),
      budget: fc.integer({ min: 60, max: 600 }),
      slots: fc.integer({ min: 1, max: 64 }),
    });
    fc.assert(
      fc.property(request, ({ ranges, seed, budget, slots }) => {
        const landscape = { ...LANDSCAPES[0]!, params: ranges.map((range, index) => `P${index}=${range}`) };
        const play = () =>
          simulateTuning(new MadeUpSolution(landscape, seed), seed, budget, { slots, machines: 3 });
        const { search, winner, casesRun } = play();
        expect(play().search.rounds).toEqual(search.rounds);
        expect(casesRun).toBeLessThanOrEqual(budget);
        expect(casesRun).toBeGreaterThanOrEqual(budget - 1);
        expect(search.rounds.at(-1)!.field).toContainEqual(winner);
        expect(isDefaults(winner)).toBe(false);

        const fields = search.rounds.flatMap(({ field }) => field).filter((values) => !isDefaults(values));
        expect(fields.map((values) => pointIn(search.space, values))).toEqual(fields);
        const meetings = search.rounds
          .flatMap((round) => blocksOf(round, seed))
          .flatMap((step) => step.field.map((values) => `${step.case} ${keyOf(values)}`));
        expect(new Set(meetings).size).toBe(meetings.length);
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  test.each([2, 7, 16, 64])('keeps %i slots busy, and gives each candidate a rival in its step', (slots) => {
    const { search } = simulateTuning(new MadeUpSolution(LANDSCAPES[1]!, 1), 1, 5000, { slots, machines: 8 });
    const races = search.rounds.filter(({ race }) => race > 0);
    expect(busyShare(races, slots)).toBeGreaterThan(0.8);
    const sizes = races.flatMap((round) => blocksOf(round, 1)).map(({ field }) => field.length);
    expect(sizes.filter((size) => size < 2 || size > 8)).toEqual([]);
  });

  test('fills the slots on a short budget of time, by running fewer races', () => {
    const { space } = new MadeUpSolution(LANDSCAPES[1]!, 1);
    const round = nextRound({ space, seed: 1, rounds: [], blocks: [] }, 600, {
      slots: 64,
      isIdlingCostly: true,
    })!;
    expect(busyShare([round], 64)).toBeGreaterThan(0.8);
  });
});

describe('a search by bins', () => {
  const play = (drift: number, seed: number, isGrouped = true, budget = 1000) =>
    simulateBySize({ ...LANDSCAPES[0]!, drift }, seed, budget, isGrouped);

  test('halves the regret of one setting where the best value depends on N, within the same budget', () => {
    const trials = seeds(8).map((seed) => ({ ...play(0.8, seed), single: play(0.8, seed, false).regret }));
    expect(trials.filter(({ regret, single, casesRun }) => regret > single / 2 || casesRun > 1000)).toEqual(
      [],
    );
    // A gain of 1% takes 300 cases without a failure.
    expect(seeds(8).filter((seed) => play(0.8, seed, true, 3000).isClaimed).length).toBeGreaterThanOrEqual(5);
  });

  test('claims to beat it at most 5% of the time where it does not', () => {
    expect(seeds(40).filter((seed) => play(0, seed).isClaimed).length).toBeLessThanOrEqual(2);
  });

  test('puts any value in the one bin whose condition holds, and some of the sample in each', () => {
    const value = fc.oneof(
      fc.integer({ min: -3, max: 3 }),
      fc.integer({ min: -999, max: 999 }).map((n) => n / 7),
    );
    fc.assert(
      fc.property(
        fc.array(value, { minLength: 10, maxLength: 120, size: 'max' }),
        value,
        fc.nat(2000),
        (values, N, budget) => {
          const sample = values.map((own, index): [string, number] => [`${index}`, own]);
          const bins = binsFor({ by: 'N', isCondition: false, sample }, budget);
          fc.pre(bins.length > 0);
          expect(new Set(values.map((own) => binOf(bins, own))).size).toBe(bins.length);
          expect(bins.length).toBeGreaterThan(1);
          expect(bins.filter(({ where }) => parseCondition(where).holds({ N }))).toEqual([
            bins[binOf(bins, N)],
          ]);
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('a race', () => {
  const field = ['a', 'b', 'c', 'd', 'e', 'mid'].map((X) => ({ X }));
  const round: TuningRound = { race: 2, field, centre: { X: 'mid' }, firstCase: 0, cases: 3, heats: 1 };
  const outcome = (blocks: UtilityBlock[]) => {
    const { survivors, winner } = raceResultOf({ rounds: [round], blocks });
    return { survivors: survivors.map(({ X }) => X), winner: winner?.X };
  };
  const race = (mid: number[], failed: string[] = []) =>
    [9, 5, 7].map((a, index) =>
      block(index, { a, b: 6, c: a - 2, d: 4, e: 3, mid: mid[index]! }, index === 0 ? failed : []),
    );

  test('drops the slower half and whoever is clearly behind, and the centre wins from a little way back', () => {
    expect(outcome(race([4, 6, 4]))).toEqual({ survivors: ['a', 'b', 'mid'], winner: 'mid' });
  });

  test('does not favour a centre that collapsed, or that failed a case', () => {
    expect(outcome(race([-40, 6, 0])).winner).toBe('a');
    expect(outcome(race([4, 6, 4], ['mid'])).winner).toBe('a');
  });

  test('of a pass/fail problem is not won by one that failed in an earlier race', () => {
    const blocks = [block(-1, { a: 0, b: 1, mid: 0 }, ['a', 'mid']), ...race([4, 6, 4])];
    expect(raceResultOf({ rounds: [round], blocks }).winner).toEqual({ X: 'mid' });
    expect(raceResultOf({ rounds: [round], blocks, mustPass: true }).winner).toEqual({ X: 'b' });
  });

  test('rates candidates that never met, however their cases differ', () => {
    const ratings = rate([block(0, { a: 101, b: 100 }), block(1, { b: -5, c: -7 }), block(2, { c: 3 })]);
    expect(ratings.get(keyOf({ X: 'a' }))! - ratings.get(keyOf({ X: 'c' }))!).toBeCloseTo(3);
  });

  test('sets results against each other only on the same case and machine', () => {
    const step = (index: number, machine: string, key: string) => ({
      case: index,
      machine,
      scores: new Map([[key, 1]]),
    });
    const joined = joinBlocks([step(0, 'x', 'a'), step(0, 'y', 'b'), step(0, 'x', 'c'), step(1, 'x', 'd')]);
    expect(joined.map(({ scores }) => [...scores.keys()].join(''))).toEqual(['ac', 'b', 'd']);
  });

  const scored = [
    { case: 0, machine: '', scores: new Map(Object.entries({ low: 10, high: 900, failed: null })) },
  ];
  const bestFirst = ([first]: UtilityBlock[]) =>
    [...first!.utilities].toSorted(([, left], [, right]) => right - left).map(([key]) => key);

  test.each(['relative', 'sum'] as const)('puts a failure last under the ranking %s', (ranking) => {
    expect(
      bestFirst(
        toBlocks(
          scored,
          new Objective({ objective: 'max', ranking, rankInvalid: false, limits: { clock: 'cpu' } }),
        ),
      ),
    ).toEqual(['high', 'low', 'failed']);
    expect(
      bestFirst(
        toBlocks(
          scored,
          new Objective({ objective: 'min', ranking, rankInvalid: false, limits: { clock: 'cpu' } }),
        ),
      ),
    ).toEqual(['low', 'high', 'failed']);
  });

  test('gives a failure no time', () => {
    const blocks = toBlocks(
      scored,
      new Objective({ objective: null, ranking: 'relative', rankInvalid: false, limits: { clock: 'cpu' } }),
    );
    expect(bestFirst(blocks)).toEqual(['low', 'high']);
    expect(blocks[0]!.failed).toEqual(new Set(['failed']));
  });
});
