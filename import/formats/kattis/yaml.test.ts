import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { parseYaml } from './yaml.ts';

test('null is no value, unless it is quoted, and all else stays text', () => {
  expect(
    parseYaml('{a: null, b: ~, c: , d: "null", e: NULL, f: 1e-6, g: "", ~: 010, h: !!str null}'),
  ).toEqual({
    a: null,
    b: null,
    c: null,
    d: 'null',
    e: null,
    f: '1e-6',
    g: '',
    '': '010',
    h: 'null',
  });
});

test('own keys override merged ones, an earlier merged map a later one, and a repeated key the first', () => {
  const text = 'x: &x {a: 1, b: 1}\ny: &y {b: 2, c: 2, d: 2}\nz: {d: 0, d: 3, <<: [*x, *y]}';
  expect(parseYaml(text)).toMatchObject({ z: { a: '1', b: '1', c: '2', d: '3' } });
  expect(() => parseYaml('<<: word')).toThrow('<< takes a map');
});

test('one anchor may be used often, but aliases may not multiply without end', () => {
  expect(parseYaml(`- &a x\n${'- *a\n'.repeat(999)}`)).toHaveLength(1000);
  const levels = Array.from({ length: 40 }, (_, at) => `- &a${at + 1} [*a${at}, *a${at}]\n`);
  expect(() => parseYaml(`- &a0 x\n${levels.join('')}`)).toThrow('its aliases stand for more than');
  expect(() => parseYaml('&a [*a]')).toThrow('the alias *a');
});

test('a syntax error names its line', () => {
  expect(() => parseYaml('a: 1\nb: [\n')).toThrow(/at line 3$/);
});

test('what is written is read back', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 'null', '~', ''),
      fc.string(),
      fc.array(tie('value')),
      fc.dictionary(fc.stringMatching(/^[a-z ]{0,4}$/), tie('value')),
    ),
  }));
  fc.assert(
    fc.property(value, (given) => {
      expect(parseYaml(stringify(given))).toEqual(given);
    }),
    { seed: 1 },
  );
});
