import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { genArgsOf, seedCaseName, splitGenArgs, withoutGenArgs } from './gen-args.ts';

test.each([
  ['  --N   30 ', ['--N', '30']],
  [`--name 'a b' "c \\"d\\"" e\\ f`, ['--name', 'a b', 'c "d"', 'e f']],
  [`--size=1'0'"0" '' $HOME *`, ['--size=100', '', '$HOME', '*']],
  ['', []],
])('%j is split as a shell would, with nothing expanded', (text, words) => {
  expect(splitGenArgs(text)).toEqual(words);
});

test.each([`--N '30`, `a "b`, 'a\\', `'a\nb'`])('%j is refused', (text) => {
  expect(() => splitGenArgs(text)).toThrow(/unclosed quote|control character/);
});

test("the arguments can be read back from the case's name", () => {
  const words = fc.array(fc.string(), { minLength: 1 });
  fc.assert(
    fc.property(fc.bigInt(), words, (seed, args) => {
      const name = seedCaseName(seed, args);
      expect(withoutGenArgs(name)).toBe(`seed-${seed}`);
      expect(splitGenArgs(genArgsOf({ origin: 'seed', case: name }) ?? '')).toEqual(args);
    }),
    { seed: 1 },
  );
});
