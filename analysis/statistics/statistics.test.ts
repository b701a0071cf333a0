import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { GAIN, IDENTICAL, keepOnlyWinners, OTHERS, simulate } from '../../bench/simulation.ts';
import { Random } from '../../common/random.ts';
import { samplesStillNeeded, sequentialInterval } from './confidence-sequence.ts';
import { decide } from './decision.ts';
import { highestPlausibleRate } from './failure-rate.ts';
import { mean, median } from './numbers.ts';
import { criticalT, noiseOfSum } from './student-t.ts';

const changes = fc.array(
  fc.integer({ min: -1000, max: 1000 }).map((value) => value / 1000),
  { minLength: 10, maxLength: 80 },
);

test('the interval ends where the martingale reaches 1 / alpha', () => {
  fc.assert(
    fc.property(changes, (samples) => {
      fc.pre(new Set(samples).size > 1);
      const n = samples.length;
      for (const end of sequentialInterval(samples, 0.05)!) {
        const total = samples.reduce((sum, sample) => sum + sample - end, 0);
        const squares = samples.reduce((sum, sample) => sum + (sample - end) ** 2, 0);
        expect(Math.sqrt(2 / (n + 2)) * (1 - total ** 2 / ((n + 2) * squares)) ** (-n / 2)).toBeCloseTo(
          20,
          5,
        );
      }
    }),
  );
});

test('the decision agrees with the observed mean, and flips when the versions swap', () => {
  fc.assert(
    fc.property(changes, fc.integer({ min: -9, max: 9 }), (noise, shift) => {
      const samples = noise.map((sample) => sample + shift / 10);
      const sign = (values: number[]) =>
        ({ better: 1, worse: -1, same: 0, undecided: 0 })[decide(sequentialInterval(values, 0.05), 0.001)];
      expect(sign(samples) * mean(samples)).toBeGreaterThanOrEqual(-0);
      expect(sign(samples) + sign(samples.map((sample) => -sample))).toBe(0);
    }),
  );
});

test('degenerate samples', () => {
  expect(sequentialInterval([], 0.05)).toBeNull();
  expect(sequentialInterval(Array(9).fill(1), 0.05)).toBeNull();
  expect(sequentialInterval(Array(10).fill(0), 0.05)).toEqual([0, 0]);
  expect(sequentialInterval([...Array(9).fill(1), 2], 1e-12)).toBeNull();
  expect(samplesStillNeeded([1, -1], { alpha: 0.05, margin: 0 })).toBeNull();
});

test.each(IDENTICAL)('$name: a winner is named at most 5% of the time', (scenario) => {
  const random = new Random(7);
  const decisions = Array.from({ length: 400 }, () => simulate(scenario, random, 100).decision);
  expect(
    decisions.filter((decision) => decision === 'better' || decision === 'worse').length,
  ).toBeLessThanOrEqual(20);
});

test('where only winners are kept and their scores reused, a winner is still named at most 5% of the time', () => {
  const decisions = Array.from({ length: 20 }, (_, seed) =>
    keepOnlyWinners(new Random(seed), 100, 100),
  ).flat();
  const winners = decisions.filter((decision) => decision === 'better' || decision === 'worse');
  expect(winners.length / decisions.length).toBeLessThanOrEqual(0.05);
});

test('a gain as large as its noise is found, and stops as soon as no rare failure could undo it', () => {
  const random = new Random(7);
  const trials = Array.from({ length: 200 }, () => simulate(GAIN, random, 1000));
  expect(trials.every(({ decision }) => decision === 'better')).toBe(true);
  expect(median(trials.map(({ pairs }) => pairs)) / 300).toBeCloseTo(1, 1);
});

test.each(OTHERS.filter(({ name, truth }) => truth <= 0 && !name.includes('lognormal')))(
  '$name: a false winner is named at most 5% of the time',
  (scenario) => {
    const random = new Random(7);
    const decisions = Array.from({ length: 400 }, () => simulate(scenario, random, 1000).decision);
    const isFalse = (decision: string) =>
      decision === 'better' || (decision === 'worse' && scenario.truth === 0);
    expect(decisions.filter(isFalse).length).toBeLessThanOrEqual(20);
  },
);

test('as many more samples as it asks for do settle it', () => {
  const alternating = (count: number) =>
    Array.from({ length: count }, (_, index) => 0.002 + (index % 2 ? 0.01 : -0.01));
  const more = samplesStillNeeded(alternating(40), { alpha: 0.05, margin: 0.001 })!;
  const decisionAt = (count: number) =>
    decide(sequentialInterval(alternating(2 * Math.ceil(count / 2)), 0.05), 0.001);
  expect([decisionAt(40 + more * 0.8), decisionAt(40 + more)]).toEqual(['undecided', 'better']);
});

test.each([
  [0.05, 1, 12.706],
  [0.05, 2, 4.303],
  [0.05, 9, 2.262],
  [0.01, 30, 2.75],
  [0.05, 1e9, 1.961],
])('the critical t for alpha %d and %d degrees is the tabled %d', (alpha, degrees, tabled) => {
  expect(criticalT(alpha, degrees)).toBeCloseTo(tabled, 2);
});

test('the noise of repeats covers the truth at its stated rate, with unequal spreads', () => {
  const random = new Random(3);
  const misses = Array.from({ length: 2000 }, () => {
    const groups = [1, 1, 2, 2, 3, 3, 0, 0, 1, 1].map((spread) => [
      spread * random.normal(),
      spread * random.normal(),
    ]);
    return Math.abs(mean(groups.map(mean)) * groups.length) > noiseOfSum(groups, 0.05);
  });
  expect(misses.filter(Boolean).length).toBeLessThanOrEqual(100);
});

test('the failure rate that cannot be excluded', () => {
  expect(highestPlausibleRate(0, 10, 0.05)).toBeCloseTo(1 - 0.05 ** 0.1, 8);
  expect(highestPlausibleRate(1, 10, 0.05)).toBeCloseTo(0.3942, 4);
  expect(highestPlausibleRate(3, 3, 0.05)).toBe(1);
});
