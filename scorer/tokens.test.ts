import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareExactly } from './exact.ts';
import { compareTokens } from './tokens.ts';

const tokens = (answer: string, output: string, options = {}) =>
  compareTokens(Buffer.from(answer), Buffer.from(output), { caseSensitive: true, ...options });
const smallText = fc.string({
  unit: fc.constantFrom('a', 'A', '1', ' ', '\n', '\r', '\t', '가'),
  maxLength: 6,
});

test('tokens agrees with splitting strings', () => {
  const split = (text: string) => text.split(/\s+/).filter(Boolean).join(' ');
  fc.assert(
    fc.property(smallText, smallText, fc.boolean(), (answer, output, caseSensitive) => {
      const fold = (text: string) => split(caseSensitive ? text : text.toLowerCase());
      expect(tokens(answer, output, { caseSensitive }).verdict).toBe(
        fold(answer) === fold(output) ? 'AC' : 'WA',
      );
    }),
    { numRuns: 5000 },
  );
});

test('where white space falls makes no difference', () => {
  const spaced = fc.array(
    fc.tuple(
      fc.stringMatching(/^[a-z0-9]{1,4}$/),
      fc.stringMatching(/^[ \n]{1,2}$/),
      fc.stringMatching(/^[ \t\r\n]{1,2}$/),
    ),
    { size: 'medium' },
  );
  fc.assert(
    fc.property(spaced, fc.nat(), (words, pick) => {
      const [answer, output] = [1, 2].map((gap) => words.map((word) => word[0] + word[gap]!));
      expect(tokens(answer!.join(''), output!.join('')).verdict).toBe('AC');
      expect(
        tokens(answer!.join(''), output!.toSpliced(pick % (words.length + 1), 0, 'X').join('')).verdict,
      ).toBe('WA');
    }),
  );
});

test.each([
  ['0.1', '0.100001', { absTolerance: 1e-6 }, 'AC'],
  ['0.1', '0.1000011', { absTolerance: 1e-6 }, 'WA'],
  ['1e9', '1000000900', { relTolerance: 1e-6 }, 'AC'],
  ['1e9', '1000001100', { relTolerance: 1e-6, absTolerance: 1e-6 }, 'WA'],
  ['0', '-0.0', { absTolerance: 0 }, 'AC'],
  ['1.0', '1', {}, 'WA'],
  ['1', 'nan', { absTolerance: 1e9 }, 'WA'],
  ['1e999', '2e999', { relTolerance: 1 }, 'WA'],
  ['16', '0x10', { absTolerance: 1 }, 'WA'],
  ['9007199254740993', '9007199254740992', { absTolerance: 0.5 }, 'WA'],
])('%s against %s with %j is %s', (answer, output, options, verdict) => {
  expect(tokens(answer, output, options).verdict).toBe(verdict);
});

test.each([
  ['1\n2 3 4\n', '1\n2 3 5\n', 'line 2, token 3: expected "4", got "5"'],
  ['1\n2\n', '1\n', 'line 2, token 1: expected "2", but the output ends'],
  ['1\n', '', 'line 1, token 1: expected "1", but the output is empty'],
  ['1\n', '1 2', 'line 1, token 2: expected the end of the output, got "2"'],
])('%j against %j says where', (answer, output, message) => {
  expect(tokens(answer, output).message).toBe(message);
});

test.each([
  ['a\nb\n', 'a\r\nb', 'AC'],
  ['a\n\n', 'a\n\n', 'AC'],
  ['a\n\n', 'a\n', 'AC'],
  ['a\n', 'a\n\n', 'WA'],
  ['a b\n', 'a  b\n', 'WA'],
  ['a \n', 'a\n', 'WA'],
])('exact: %j against %j is %s', (answer, output, verdict) => {
  expect(compareExactly(Buffer.from(answer), Buffer.from(output)).verdict).toBe(verdict);
});
