import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CompareStrategy } from '../../api/operations/compare/strategy.ts';
import { Random } from '../../common/random.ts';
import type { ResultRecord, RunRecord } from '../../model/runs/records.ts';
import type { Run } from '../../runner/schedule/strategy.ts';
import { change, objectiveOf } from '../objective.ts';
import { compareRuns } from './compare.ts';
import { losingRegion } from './regions.ts';

const THRESHOLDS = { alpha: 0.05, margin: 0.001 };

function resultOf(index: number, score: number | null, features = {}) {
  const verdict = score === null ? 'RE' : 'AC';
  return {
    case: `${index}`,
    input: `${index}`,
    repeat: 0,
    verdict,
    score,
    cpuMs: 1,
    wallMs: 1,
    memoryKiB: 1,
    features,
    data: {},
  } as ResultRecord;
}

function runOf(results: unknown[], rules = {}) {
  const setup = {
    rules: {
      objective: 'max',
      ranking: 'relative',
      limits: { clock: 'cpu' },
      scorer: { kind: 'exact' },
      ...rules,
    },
  };
  return { setup, scorer: 's', bests: new Map(), results } as RunRecord;
}

const scores = fc.option(fc.integer({ min: -50, max: 50 }));
const objectives = fc.constantFrom('max' as const, 'min' as const);

test.each([
  [100, 120, 'max', 1 / 6],
  [100, 120, 'min', -1 / 6],
  [0, 0, 'max', 0],
  [-10, 10, 'max', 1],
  [-10, -5, 'max', 0.5],
  [0, null, 'max', -1],
  [null, null, 'min', 0],
] as const)('from %s to %s under %s is %s', (base, candidate, objective, expected) => {
  expect(change(base, candidate, objective)).toBe(expected);
});

test('a relative score is the usual ratio for positive scores', () => {
  const [max, min] = ['max', 'min'].map((objective) => objectiveOf(runOf([], { objective })));
  expect([max!.relative(50, 200), min!.relative(200, 50), max!.relative(0, 0)]).toEqual([0.25, 0.25, 1]);
});

test('failing a case never gains on it, under any ranking', () => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(scores, scores), { minLength: 1 }),
      objectives,
      fc.constantFrom('relative', 'sum'),
      (pairs, objective, ranking) => {
        const [base, candidate] = [0, 1].map((side) =>
          runOf(
            pairs.map((pair, index) => resultOf(index, pair[side])),
            { objective, ranking },
          ),
        );
        for (const pair of compareRuns(base, candidate, THRESHOLDS).pairs) {
          expect(pair.sample * pair.change).toBeGreaterThanOrEqual(-0);
          expect(pair.candidate.score === null && pair.sample > 0).toBe(false);
        }
      },
    ),
  );
});

test('no losing region is made up from noise', () => {
  const random = new Random(5);
  const found = Array.from({ length: 100 }, () => {
    const features = Array.from({ length: 100 }, () => ({
      x: random.next(),
      y: random.next(),
      z: random.below(4),
    }));
    const [base, candidate] = [1000, 1001].map((level) =>
      runOf(features.map((values, index) => resultOf(index, level + 20 * random.normal(), values))),
    );
    return losingRegion(compareRuns(base, candidate, THRESHOLDS));
  });
  expect(found.filter(Boolean).length).toBeLessThanOrEqual(5);
});

test('results are weighed in planned order, however they finish', () => {
  const plan = { cases: Array.from({ length: 50 }, (_, index) => ({ name: `${index}` })), repeats: 1 };
  const [base, candidate] = [0, 1].map(() => ({ ...runOf([]), plan }) as RunRecord & Run);
  const strategy = new CompareStrategy([base, candidate], [base, candidate], {
    ...THRESHOLDS,
    earlyStop: true,

    onLook: () => {},
  });
  const [first, ...later] = Array.from({ length: 30 }, () => strategy.next()!);
  const finish = (step) =>
    strategy.observe(
      step,
      step.runs.map((run) => resultOf(step.case.name, run === base ? 100 : 150)),
    );

  later.forEach(finish);
  expect([strategy.finished, strategy.units]).toEqual([false, 0]);
  finish(first);
  expect([strategy.finished, strategy.units]).toEqual([true, 10]);
});
