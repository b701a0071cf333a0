import { expect, test } from 'vitest';
import type { Options } from '../../model/options/option.ts';
import { FakeContest } from '../../test/support/fake-contest.ts';
import { checkOptions, type OperationName, OPTIONS } from './index.ts';

const OPERATIONS = Object.entries(OPTIONS) as [OperationName, Options][];

test.each([
  ['run', { jobs: 0 }, '--jobs: expected a whole number from 1 to 1024, got 0'],
  ['run', { repeat: '2' }, '--repeat: expected a whole number from 1 to 100000, got "2"'],
  ['run', { only: '1' }, '--only: expected an array of texts, got "1"'],
  ['run', { only: [1] }, '--only: expected text, got 1'],
  ['run', { param: { T: null } }, "--param: expected ['NAME=value'] or { NAME: value }"],
  ['run', { note: 'a\0' }, expect.stringContaining('--note: expected text with no NUL character')],
  ['run', { failFast: null }, '--fail-fast: expected true or false'],
  ['compare', { alpha: 2 }, '--alpha: expected a chance above 0 and up to 0.5, such as 0.05, got 2'],
  ['compare', { margin: '5' }, '--margin: expected a percentage with its % sign, such as 0.5%, got "5"'],
  [
    'run',
    { tag: 'best' },
    '--tag: expected letters, digits and _ . + - ("prev", "best" and "runN" are taken), got "best"',
  ],
  ['run', { seed: '1' }, 'run has no option "seed"'],
  ['run', { input: 'a', failed: true }, '--input: it cannot be used with --failed'],
  ['stress', { checker: 'a', tolerance: 0 }, '--checker: it cannot be used with --tolerance'],
  ['forget', {}, 'forget needs the option "run"'],
] as const)('%s refuses %j, and leaves nothing behind', async (name, options, message) => {
  const contest = new FakeContest(1).save('1');
  await expect(contest.api[name](options as never).result).rejects.toMatchObject({
    code: 'invalid-option',
    message,
  });
  expect(contest.has('.arbiter')).toBe(false);
});

test.each(OPERATIONS)("%s refuses every other operation's options", (name, own) => {
  const foreign = OPERATIONS.flatMap(([, options]) => Object.keys(options)).filter(
    (option) => !(option in own),
  );
  for (const option of new Set(foreign))
    expect(() => checkOptions(name, { [option]: true })).toThrow(`${name} has no option "${option}"`);
});

test('an option conflicts only with options of its own operation', () => {
  const strays = OPERATIONS.flatMap(([, own]) =>
    Object.values(own).flatMap(({ conflicts = [] }) => conflicts.filter((other) => !(other in own))),
  );
  expect(strays).toEqual([]);
});

test('an operation gets each option in one form, with the defaults filled in', () => {
  expect(
    checkOptions('compare', {
      solution: 'a',
      solutions: ['b'],
      param: { T: 1 },
      margin: '0.5%',
      tag: undefined,
    }),
  ).toMatchObject({
    solutions: ['a', 'b'],
    param: ['T=1'],
    margin: 0.005,
    earlyStop: true,
    queueWait: 60_000,
  });
});
