import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { toContent } from '../../../../model/content.ts';
import { makeVersion } from '../../../../model/version.ts';
import { checkMarks, markedValues, marksOf, writeIn } from './index.ts';

const versionOf = (source: string | Buffer, includes: Record<string, string> = {}) =>
  makeVersion(
    toContent(Buffer.from(source)),
    new Map(Object.entries(includes).map(([name, text]) => [name, toContent(Buffer.from(text))])),
  );
const written = (source: string, params: Record<string, string>) =>
  writeIn(versionOf(source), params).version.source.bytes.toString();

test.each([
  ['constexpr double T = <0.6>;  // tune: 0.1..2:log', '0.6', '2', '2.0'],
  ['#define T <4> // tune: 1..9', '4', '7', '7'],
  ['#  define T (<-4>) /* tune: -9..9 */', '-4', '3', '3'],
  ["static const long long T = <1'000'000LL>; //tune:1..2000000", '1000000', '5', '5LL'],
  ['constexpr float T{<.5f>}; // tune: 0..1', '0.5', '1', '1.0f'],
  ['std::size_t T(<0x10>); // tune: 1..99', '16', '20', '20'],
  ['const unsigned long T = <4>; // tune: 1..9', '4', '5', '5'],
  ['const T: f64 = <2e3>; // tune: 100..9000', '2000', '150', '150.0'],
  ['let mut T = <1_000_usize>; // tune: 1..5000', '1000', '12', '12_usize'],
  ['pub static T: f32 = <1.5_f32>; // tune: 1..3', '1.5', '2.25', '2.25_f32'],
  ['const T: &\'static str = <"swap">; // tune: swap, shift', 'swap', 'shift', '"shift"'],
  ['    T: <0.25>, // tune: 0..1', '0.25', '1e-7', '1e-7'],
  ['const T float64 = <0.6> // tune: 0.1 .. 2', '0.6', '0.7', '0.7'],
  ['\tT := <3> // tune: 1,3,9', '3', '9', '9'],
  ['private const val T: Int = <3> // tune: 1..9', '3', '4', '4'],
  ['T = n // width + <2>  # tune: 1..4', '2', '3', '3'],
  ['self.T: float = <1.>  # the start, in degrees; tune: 1..9 (was 3)', '1', '2.5', '2.5'],
  ['    "T": <\'a\'>,  # tune: a,b', 'a', 'b', "'b'"],
  ['T = <True>  # tune: True,False', 'True', 'False', 'False'],
  ['Move T = Move::<Swap>; // tune: Swap,Shift', 'Swap', 'Shift', 'Shift'],
  ['double T = param("T", <0.6>); // was 0.5 // tune: 0.1..2', '0.6', '0.3', '0.3'],
  ['int T = n-<1>; // tune: -3..3', '1', '-2', ' -2'],
  ['local T = <5> -- tune: 1..9', '5', '6', '6'],
  ['T=<5> # tune: 1..9', '5', '007', '7'],
])('reads and replaces the literal of %s', (pattern, value, next, spelt) => {
  const withLiteral = (text?: string) => pattern.replace(/<([^<>]*)>/, (_, own) => text ?? own);
  expect(markedValues(versionOf(withLiteral()))).toEqual({ T: value });
  expect(written(withLiteral(), { T: next })).toBe(withLiteral(spelt));
  expect(written(withLiteral(), { T: value })).toBe(withLiteral());
});

test.each([
  '// const int T = 4; // tune: 1..9',
  '# T = 4  # tune: 1..9',
  'puts("int T = 4; // tune: 1..9");',
  'int T = 4; // tune: later',
  'int fortune = 4; // fortune: 1..9',
  'Options options = { tune: 1 };',
])('sees no mark in %s', (line) => {
  expect(marksOf(versionOf(line)).size).toBe(0);
  expect(() => checkMarks(versionOf(line))).not.toThrow();
});

test.each([
  ['int T = 1, U = 2; // tune: 1..9', 'line 1: the marked line has several values for T'],
  ['\r\nint T = U; // tune: 1..9', 'line 2: the marked line has no literal for T'],
  ['// tune: 1..9\nint T = 4;', 'line 1: the marked line defines no name'],
  ['int T = 4; // tune: 9..1', 'runs backwards'],
  ['int T = 4; // tune: 1-9', 'not a range or a list'],
  ['int T = 4; // tune: 1..9\nint T = 5; // tune: 1..9', 'line 2: T is marked twice'],
])('names the fault in %j, which stops only what needs the mark', (source, message) => {
  expect(() => checkMarks(versionOf(source))).toThrow(message);
  expect(written(source, { OTHER: '1' })).toBe(source);
});

test('a literal with a decimal point is searched among reals, even between whole bounds', () => {
  const marks = marksOf(versionOf('a = 2.0 # tune: 1..3\nb = 2 # tune: 1..3'));
  expect([...marks.values()].map(({ dimension }) => dimension.kind)).toEqual(['real', 'integer']);
});

test.each([
  ['int T = 4; // tune: 1..9', '2.5'],
  ['int T = 4; // tune: 1..9', '1; system("x")'],
  ['auto T = "a"; // tune: a,b', '"; exit(1); "'],
  ['bool T = true; // tune: true,false', 'f()'],
  ['int T = 1, U = 2; // tune: 1..9', '3'],
])('%s refuses the value %s', (source, value) => {
  expect(() => written(source, { T: value })).toThrow(/T/);
});

test('writes into a header, and passes on the parameters that have no mark', () => {
  const { version, params } = writeIn(versionOf('main', { 'p.h': '#define T 1 // tune: 1..9\n' }), {
    T: '2',
    U: '3',
  });
  expect([version.includes.get('p.h')?.bytes.toString(), params]).toEqual([
    '#define T 2 // tune: 1..9\n',
    { U: '3' },
  ]);
});

test.each(['utf8', 'utf16le'] as const)(
  'a byte-order mark in %s is no part of the first line',
  (encoding) => {
    const valuesIn = (line: string) => markedValues(versionOf(Buffer.from(`\uFEFF${line}`, encoding)));
    expect(valuesIn('#define T 4 // tune: 1..9')).toEqual({ T: '4' });
    expect(valuesIn('# T = 4  # tune: 1..9')).toEqual({});
  },
);

test('changes only the literals, whatever the encoding and the line ends', () => {
  const encodings = [
    (text: string) => Buffer.from(text),
    (text: string) => Buffer.from(`\uFEFF${text}`),
    (text: string) => Buffer.from(text, 'latin1'),
    (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
    (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  ];
  const values = fc.array(
    fc.tuple(fc.integer({ min: -999, max: 999 }), fc.integer({ min: -999, max: 999 })),
    { minLength: 1 },
  );
  fc.assert(
    fc.property(
      values,
      fc.constantFrom(...encodings),
      fc.constantFrom('\n', '\r\n', '\r'),
      (pairs, encode, end) => {
        const source = (side: 0 | 1) =>
          encode(
            pairs.map((pair, at) => `p${at} = ${pair[side]}  # é tune: -999..999${end}# ü${end}`).join(''),
          );
        const params = Object.fromEntries(pairs.map(([, value], at) => [`p${at}`, `${value}`]));
        expect(writeIn(versionOf(source(0)), params).version.source.bytes).toEqual(source(1));
      },
    ),
    { seed: 1 },
  );
});
