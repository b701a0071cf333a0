import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CHUNK_BYTES } from '../common/bytes.ts';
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

test.each([
  ['YES', 'Yes', {}, 'with --ignore-case (in [scorer]: case_sensitive = false)'],
  ['0.500000000', '0.5', {}, 'with --tolerance 1e-9 ('],
  ['0.5 0.3333333', '0.50 0.33333', {}, 'with --tolerance 1e-5 ('],
  ['YES 0.3333333', 'yes 0.333333', {}, 'with --tolerance 1e-6 --ignore-case'],
  ['YES 0.33', 'yes 0.333', { absTolerance: 0.01 }, 'with --ignore-case'],
])('%j against %j with %j passes %s', (answer, output, options, hint) => {
  expect(tokens(answer, output, options).hint).toContain(hint);
});

test.each([
  ['YES NO', 'Yes Yes'],
  ['YES', 'Yes 1'],
  ['0.5 1', '0.50 2'],
  ['0.5', '0.51'],
  ['1000000000007', '1000000000008'],
])('%j against %j gets no hint', (answer, output) => {
  expect(tokens(answer, output).hint).toBeUndefined();
});

test('whatever a hint names does pass', () => {
  const word = fc.constantFrom('a', 'A', '1', '1.0', '1.00001', '1.001', '1e0');
  const pairs = fc.array(fc.tuple(word, word), { maxLength: 3 });
  const own = fc.record({ caseSensitive: fc.boolean(), absTolerance: fc.constantFrom(undefined, 0, 0.01) });
  let hints = 0;
  fc.assert(
    fc.property(pairs, own, (words, options) => {
      const [answer = '', output = ''] = [0, 1].map((side) => words.map((pair) => pair[side]).join(' '));
      const hint = tokens(answer, output, options).hint;
      if (hint === undefined) return;
      hints++;
      const tolerance = /--tolerance (\S+)/.exec(hint)?.[1];
      const looser = {
        ...options,
        ...(tolerance && { absTolerance: Number(tolerance), relTolerance: Number(tolerance) }),
        ...(hint.includes('--ignore-case') && { caseSensitive: false }),
      };
      expect(tokens(answer, output, looser).verdict).toBe('AC');
    }),
    { numRuns: 2000, seed: 1 },
  );
  expect(hints).toBeGreaterThan(100);
});

test('exact: a difference of white space alone names the scorer that allows it', () => {
  expect(compareExactly(Buffer.from('a b\n'), Buffer.from('a b \n')).detail).toContain('kind = "tokens"');
});

test.each([
  ['3\n\u00A0\n', '3\n', 'expected  \\u{A0}'],
  ['a', 'a\u3164', 'got       a\\u{3164}'],
  ['1 2', '1\u20032', 'got       1\\u{2003}2'],
  ['\u0421', 'C', 'expected U+0421, got U+0043'],
  ['-1', '\u22121', 'expected U+002D, got U+2212'],
  ['\u00E9', 'e\u0301', 'expected U+00E9, got U+0065'],
])('%j against %j shows what the eye cannot tell', (answer, output, shown) => {
  expect(tokens(answer, output).detail).toContain(shown);
});

test('a difference is judged and described alike wherever the chunks of a long text end', () => {
  const spaced = (answer: string, output: string) => tokens(answer, output, { spaceSensitive: true });
  const exactly = (answer: string, output: string) =>
    compareExactly(Buffer.from(answer), Buffer.from(output));
  const near = fc.integer({ min: CHUNK_BYTES - 40, max: CHUNK_BYTES });
  fc.assert(
    fc.property(smallText, smallText, near, (answer, output, length) => {
      for (const compare of [tokens, spaced, exactly]) {
        const after = (start: string) => compare(`${start}\n${answer}`, `${start}\n${output}`);
        expect(after(`${'x'.repeat(length)}\n${'y'.repeat(30)}`)).toEqual(after(`x\n${'y'.repeat(30)}`));
      }
    }),
    { numRuns: 300 },
  );
});

test.each([60, 3 * CHUNK_BYTES])('a difference after %i bytes of a token is what is shown', (length) => {
  const [start, alike] = [`1 ${'a'.repeat(length)}`, 'a'.repeat(12)];
  expect(tokens(`${start}xz`, `${start}yz`)).toMatchObject({
    message: `line 1, token 2, column ${length + 3}: expected "…${alike}xz", got "…${alike}yz"`,
    detail: `expected  …${alike}${alike}xz\ngot       …${alike}${alike}yz\n${' '.repeat(35)}^`,
  });
  expect(tokens(`${start}x`, start).message).toContain(`expected "…${alike}x", got "…${alike}"`);
  expect(tokens(`${start}가`, `${start.toUpperCase()}각`, { caseSensitive: false }).message).toContain(
    `column ${length + 3}: expected "…${alike}가"`,
  );
});
