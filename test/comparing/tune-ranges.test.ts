import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseBudget } from '../../analysis/tuning/budget.ts';
import { positionOf, valueAt } from '../../analysis/tuning/space.ts';
import { UserError } from '../../common/errors/user-error.ts';
import type { ParamRange } from '../../model/runs/tuning.ts';
import { parseSpace } from '../../runner/workspace/solutions/param-space.ts';

function rangeIn(text: string): ParamRange | undefined {
  try {
    const [dimension] = parseSpace([`T=${text}`]).space;
    return dimension?.kind === 'choice' ? undefined : dimension;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

test('ranges, lists and single values are told apart', () => {
  const settings = [
    'A=0.1..1',
    'B=1..1000:log',
    'C=-3..-1',
    'D=1e-3..1e3:log',
    'E=x,y\\,z',
    'F=7',
    'G=../in',
  ];
  expect(parseSpace(settings)).toEqual({
    space: [
      { name: 'A', kind: 'real', low: 0.1, high: 1, log: false },
      { name: 'B', kind: 'integer', low: 1, high: 1000, log: true },
      { name: 'C', kind: 'integer', low: -3, high: -1, log: false },
      { name: 'D', kind: 'real', low: 0.001, high: 1000, log: true },
      { name: 'E', kind: 'choice', choices: ['x', 'y,z'] },
    ],
    fixed: { F: '7', G: '../in' },
  });
});

test.each([
  ['5..1', 'runs backwards'],
  ['2..2', 'is empty'],
  ['..5', 'a number on each side'],
  ['1..', 'a number on each side'],
  ['1...5', 'a number on each side'],
  ['a..b', 'a number on each side'],
  ['0..9:log', 'cannot reach 0'],
  ['1..9:exp', 'no scale "exp"'],
  ['1..3,7', 'a list cannot hold a range'],
  ['1..1e300', 'a bound must be'],
  ['1..1.00000000000001', 'too narrow'],
])('the range %s is refused', (text, message) => {
  expect(() => parseSpace([`T=${text}`])).toThrow(message);
});

test('any text is a range with its bounds in order, something else, or a UserError', () => {
  const piece = fc.constantFrom(
    '..',
    '..',
    '.',
    '1',
    '0',
    '25',
    '-',
    'e',
    'e9',
    ':',
    ':log',
    ',',
    '\\',
    ' ',
    'x',
  );
  const text = fc.array(piece, { maxLength: 7 }).map((pieces) => pieces.join(''));
  const ranges = fc.sample(text, { seed: 1, numRuns: 20_000 }).flatMap((sample) => rangeIn(sample) ?? []);
  expect(ranges.length).toBeGreaterThan(10);
  expect(ranges.filter(({ low, high }) => !(low < high))).toEqual([]);
});

test('a drawn value lies within its range, near where it was drawn, and is written as its kind is', () => {
  const bound = fc.oneof(
    fc.integer({ min: -20, max: 20 }),
    fc.maxSafeInteger(),
    fc
      .tuple(fc.integer({ min: -9999, max: 9999 }), fc.integer({ min: -30, max: 12 }))
      .map((parts) => Number(parts.join('e'))),
  );
  fc.assert(
    fc.property(bound, bound, fc.boolean(), fc.nat(1000), (one, other, log, thousandths) => {
      const range = rangeIn(`${Math.min(one, other)}..${Math.max(one, other)}${log ? ':log' : ''}`);
      fc.pre(range !== undefined);
      const text = valueAt(range, thousandths / 1000);
      expect(Number(text)).toBeGreaterThanOrEqual(range.low);
      expect(Number(text)).toBeLessThanOrEqual(range.high);
      expect(text).toMatch(range.kind === 'integer' ? /^-?\d+$/ : /^-?[\d.]+(e-\d+)?$/);
      const slack = range.kind === 'integer' ? 0.7 : 0.03;
      expect(Math.abs(positionOf(range, { T: text }) - thousandths / 1000)).toBeLessThanOrEqual(slack);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test('a budget is a time or a count', () => {
  expect(['30m', '1.5h', '5000cases'].map(parseBudget)).toEqual([
    { unit: 'ms', amount: 1_800_000 },
    { unit: 'ms', amount: 5_400_000 },
    { unit: 'cases', amount: 5000 },
  ]);
  for (const text of ['5000', '1.5cases', '-3m', '', '5000runs'])
    expect(() => parseBudget(text)).toThrow('5000cases');
});
