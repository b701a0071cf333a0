import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../common/random.ts';
import type { ProblemRules } from '../../model/problem/rules.ts';
import type { BriefResult, RunRecord } from '../../model/runs/records.ts';
import { Objective } from '../objective.ts';
import { mean } from '../statistics/numbers.ts';
import { rank } from './ranking.ts';
import { contenderOfRun } from './table.ts';
import { tabulate } from './tabulate.ts';

type Scores = Record<number, number | null>;

/** Versions are named by their place in `versions`. */
function ranked(versions: Scores[], rules = {}) {
  const all = {
    objective: 'max',
    ranking: 'relative',
    rankInvalid: false,
    limits: { clock: 'cpu' },
    ...rules,
  } as ProblemRules;
  const contenders = versions.map((scores, id) =>
    contenderOfRun({
      id,
      version: `${id}`,
      setup: { rules: all },
      results: Object.entries(scores).map(
        ([name, score]) =>
          ({
            case: name,
            input: name,
            answer: null,
            features: {},
            verdict: score === null ? 'RE' : 'AC',
            score,
            cpuMs: 1,
            wallMs: 1,
            memoryKiB: 1,
          }) as BriefResult,
      ),
    } as RunRecord),
  );
  const bestOf = (result: BriefResult) =>
    new Objective(all).best(versions.map((own) => own[Number(result.case)] ?? null));
  return rank(tabulate(contenders, all, bestOf));
}

const orderOf = (versions: Scores[], rules = {}) => ranked(versions, rules).rows.map(({ run }) => run.id);

function on(from: number, to: number, score: (index: number) => number | null): Scores {
  return Object.fromEntries(Array.from({ length: to - from }, (_, at) => [from + at, score(from + at)]));
}

const directions = fc.constantFrom('max' as const, 'min' as const);

test('where all ran the same cases, each figure is the plain mean', () => {
  const row = fc.array(fc.option(fc.integer({ min: -20, max: 99 })), { minLength: 4, maxLength: 4 });
  fc.assert(
    fc.property(fc.array(row, { minLength: 1, maxLength: 5 }), directions, (rows, objective) => {
      const judge = new Objective({
        objective,
        ranking: 'sum',
        rankInvalid: false,
        limits: { clock: 'cpu' },
      });
      for (const { run, relative, estimatedMean } of ranked(
        rows.map((scores): Scores => Object.fromEntries(scores.entries())),
        { objective, ranking: 'sum' },
      ).rows) {
        const own = rows[run.id]!;
        expect(relative).toBeCloseTo(
          mean(own.map((score, at) => judge.relative(score, judge.best(rows.map((other) => other[at]!))))),
          8,
        );
        expect(estimatedMean).toBeCloseTo(
          mean(own.map((score) => score ?? judge.failureScore(rows.flat()))),
          6,
        );
      }
    }),
  );
});

test('a chain of edits, each overlapping only the next, is put in its true order', () => {
  const levels = fc.uniqueArray(fc.integer({ min: 10, max: 1000 }), { minLength: 2, maxLength: 12 });
  fc.assert(
    fc.property(levels, directions, fc.constantFrom('relative', 'sum'), (truth, objective, ranking) => {
      const versions = truth.map((level, id) =>
        on(5 * id, 5 * id + 10, (index) => level * (1 + (index % 7) ** 3)),
      );
      const expected = [...truth.keys()].toSorted(
        (left, right) => (truth[right]! - truth[left]!) * (objective === 'max' ? 1 : -1),
      );
      expect(orderOf(versions, { objective, ranking })).toEqual(expected);
    }),
    { numRuns: 60 },
  );
});

test('one lucky case does not carry a version to the top', () => {
  const random = new Random(1);
  const full = [1000, 1010, 1020].map((level) => on(0, 200, () => level + 50 * random.normal()));
  expect(orderOf([...full, { 7: 1100 }])[0]).toBe(2);
});

test('mending the one case that the leader fails does not sink the others', () => {
  const { rows } = ranked([on(0, 100, (index) => (index === 5 ? null : 10)), { 5: 10 }]);
  expect(rows).toMatchObject([
    { run: { id: 0 }, relative: expect.closeTo(0.99), isLinked: true },
    { run: { id: 1 }, isLinked: false },
  ]);
});

test('a version that fails everything is last, and links nothing', () => {
  const { rows } = ranked([on(0, 40, () => null), on(0, 20, () => 5), on(20, 30, () => 9)]);
  expect(rows.map(({ run, isLinked }) => [run.id, isLinked])).toEqual([
    [1, true],
    [2, false],
    [0, true],
  ]);
});

test('in a pass/fail problem, passing one easy case does not beat passing nearly all', () => {
  const most = on(0, 100, (index) => (index < 90 ? 1 : null));
  expect(
    orderOf([{ 1: 1 }, most, on(90, 100, (index) => (index < 95 ? 1 : null))], { objective: null })[0],
  ).toBe(2);
  expect(orderOf([{ 1: 1 }, most], { objective: null })).toEqual([1, 0]);
});

test('an interval covers the figure that all the cases would give', () => {
  const random = new Random(2);
  const covered = Array.from({ length: 100 }, () => {
    const all = [1000, 950, 900].map((level) => on(0, 200, () => level + 30 * random.normal()));
    const truth = ranked(all).rows[2]!.relative;
    const [low, high] = ranked([all[0]!, all[1]!, on(0, 15, (index) => all[2]![index]!)]).rows[2]!.interval!;
    return low <= truth && truth <= high;
  });
  expect(covered.filter(Boolean).length).toBeGreaterThanOrEqual(90);
});

test('a breakthrough on few cases is not drawn back to a crowd of earlier versions', () => {
  // Twenty times the score on half of its cases, and the same on the others.
  const crowd = Array.from({ length: 9 }, (_, version) => on(0, 100, () => 100 + (version === 8 ? 50 : 0)));
  expect(orderOf([...crowd, on(0, 30, (index) => (index % 2 ? 2000 : 100))])[0]).toBe(9);
});
