import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitCommand, wellFormed } from './tests.ts';

const wordsByLine = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.split(' ').filter(Boolean));

test('a well-formed test has the same words on the same lines, and nothing else', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom('a', 'à', ' ', '\n', '\r\n') }), (text) => {
      const lines = wordsByLine(text.replaceAll('\r', '')).map((words) => `${words.join(' ')}\n`);
      expect(wellFormed(Buffer.from(text)).toString()).toBe(lines.join(''));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ['gen  -n 5 --type=a', ['gen', '-n', '5', '--type=a']],
  ['gen "a b" [a-z]{3} ""', ['gen', 'a b', '[a-z]{3}', '']],
  ['gen 5 > {3-7,9}', ['gen', '5']],
  ['gen 5 > $', ['gen', '5']],
])('the command %s is split into words', (command, words) => {
  expect(splitCommand(command)).toEqual(words);
});
