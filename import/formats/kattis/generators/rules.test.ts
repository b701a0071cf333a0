import { createHash } from 'node:crypto';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { attempt, UserError } from '../../../../common/errors/user-error.ts';
import { parseYaml, type YamlMap } from '../yaml.ts';
import { readRules } from './rules.ts';

function rulesOf(text: string) {
  return readRules(parseYaml(text) as YamlMap, (command) => command.replace('{{n}}', '7')).cases;
}

function namesOf(text: string) {
  return rulesOf(text).map(({ name }) => name);
}

function seedOf(text: string) {
  return Number(BigInt(`0x${createHash('sha512').update(text).digest('hex')}`) % 2n ** 31n);
}

test('listed cases are numbered through the whole file with the samples first, and groups within their folder', () => {
  const text = `data:
    secret: {data: [{a: g}, {small: {data: [{~: {generate: g, count: 7}}]}}, {big: {data: {z: g, y: g}}}, {b: g}]}
    sample: {data: [{"": g}]}`;
  expect(namesOf(text)).toEqual([
    'sample/01',
    'secret/02-a',
    ...[1, 2, 3, 4, 5, 6, 7].map((count) => `secret/1-small/0${count + 2}-${count}`),
    'secret/2-big/y',
    'secret/2-big/z',
    'secret/10-b',
  ]);
});

test.each([
  ['2', ['a-1', 'a-2']],
  ['[7, -3]', ['a-7', 'a--3']],
  ['-1..=1', ['a--1', 'a-00', 'a-01']],
  ['9..=10', ['a-09', 'a-10']],
])('count: %s names its cases', (count, names) => {
  expect(namesOf(`data: {secret: {data: {a: {generate: g, count: ${count}}}}}`)).toEqual(
    names.map((name) => `secret/${name}`),
  );
});

test('a seed is the hash of the salt, the count and the command with its constants', () => {
  const text = `random_salt: s
data:
  secret:
    data:
      a: " g  {seed:1} {{n}} "
      b: {generate: "g {seed} {count}", count: 2, random_salt: t}`;
  expect(rulesOf(text).map(({ seed }) => seed)).toEqual(
    ['sg  {seed:1} 7', 'tg {seed} 1', 't:1g {seed} 2'].map(seedOf),
  );
});

test('the solution and the retries are inherited, and an empty solution is none', () => {
  const text =
    'solution: /a.py\nretries: 3\ndata: {sample: {solution: , data: {a: g}}, secret: {data: {b: g, c: {generate: g, solution: /c.py}}}}';
  expect(rulesOf(text).map(({ solution, retries }) => [solution, retries])).toEqual([
    [null, 3],
    ['a.py', 3],
    ['c.py', 3],
  ]);
});

test('include takes an earlier case, or a group with all that it includes, once', () => {
  const text =
    'data: {sample: {data: {x: g}}, secret: {data: {a: {include: [x], data: {y: g}}, b: {include: [a, sample]}}}}';
  expect(rulesOf(text).map(({ name, original }) => [name, original])).toEqual([
    ['sample/x', undefined],
    ['secret/a/y', undefined],
    ['secret/a/x', 'sample/x'],
    ['secret/b/y', 'secret/a/y'],
    ['secret/b/x', 'sample/x'],
  ]);
});

test.each([
  ['{"../a": g}', '"../a" cannot be the name'],
  ['{a: {generate: g, count: 101}}', 'data/secret/a: count: expected 1 to 100'],
  ['{a: {generate: g, count: 3..=1}}', 'count: expected 1 to 100'],
  ['{a: {include: [b]}, b: g}', '"b" is the key of no earlier'],
  ['[{a: g}, {a: g}, {b: {include: [a]}}]', '"a" is the key of several earlier'],
  ['{a: {in: [1]}}', 'data/secret/a: in: expected text'],
])('%s is refused', (data, message) => {
  expect(() => rulesOf(`data: {secret: {data: ${data}}}`)).toThrow(message);
});

test('any file gives cases inside data/, or an error for its author', () => {
  const key = fc.constantFrom(
    'data',
    'data',
    'secret',
    'a',
    '',
    '..',
    'include',
    'generate',
    'count',
    'in',
    'match',
    'solution',
    'yaml',
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 6 },
      fc.constantFrom(null, 'a', '2', '', 'g {seed}'),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(key, tie('value'), { maxKeys: 3 }),
    ),
  }));
  const property = fc.property(value, (data) => {
    const names = attempt(() => namesOf(JSON.stringify({ data: { secret: { data } } })));
    return names instanceof UserError || names.every((name) => /^secret(\/\w[\w.-]*)+$/.test(name));
  });
  expect(fc.check(property, { seed: 1, numRuns: 1000 }).counterexample).toBeNull();
});
