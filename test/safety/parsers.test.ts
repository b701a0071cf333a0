// Whatever a parser is fed, it gives a result or a UserError.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../common/errors/user-error.ts';
import { parseCondition } from '../../common/expression.ts';
import { checkAgainst } from '../../common/schema.ts';
import { cleanInput } from '../../common/text/clean-text.ts';
import { printable, printableLines, quote } from '../../common/text/printable.ts';
import { parseDuration, parseSize } from '../../common/text/units.ts';
import { readSanitizerReport } from '../../runner/judge/diagnosis/sanitizer-report.ts';
import { readSolutionData } from '../../runner/judge/solution-data.ts';
import { findJavaClasses } from '../../runner/programs/languages/java.ts';
import { anchorPathFlags, withIncludes } from '../../runner/programs/library/c/includes.ts';
import { detectLayout } from '../../runner/workspace/cases/layout/index.ts';
import { parseSeeds } from '../../runner/workspace/cases/seeds.ts';
import { keepOnly } from '../../runner/workspace/cases/select.ts';
import { parseToml } from '../../runner/workspace/config/file.ts';
import { problemSchema, workspaceSchema } from '../../runner/workspace/config/schema.ts';
import { expandParams } from '../../runner/workspace/solutions/params.ts';
import { compareExactly } from '../../scorer/exact.ts';
import { knightsAndPawns } from '../../scorer/knights-and-pawns/index.ts';
import { leadingNumbers } from '../../scorer/leading-numbers.ts';
import { nQueens } from '../../scorer/n-queens/index.ts';
import { compareTokens } from '../../scorer/tokens.ts';

/** Random bytes, and a valid text with random pieces cut out, moved and put in, which gets past the first check. */
function bytesLike(valid: string) {
  const at = fc.nat(valid.length);
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 3 }),
    fc.tuple(at, fc.nat(8)).map(([from, length]) => Buffer.from(valid.slice(from, from + length))),
  );
  const mutated = fc
    .array(fc.tuple(at, fc.nat(6), piece), { maxLength: 4 })
    .map((edits) =>
      edits.reduce(
        (bytes, [from, cut, added]) =>
          Buffer.concat([bytes.subarray(0, from), added, bytes.subarray(from + cut)]),
        Buffer.from(valid),
      ),
    );
  return fc.oneof(
    fc.uint8Array({ size: 'medium' }).map((bytes) => Buffer.from(bytes)),
    mutated,
    mutated,
  );
}

const BOARD = '3\n.P..\n..P.\n....\n';
const CONFIG =
  'time_limit = "2s"\nfeatures = ["N"]\n[scorer]\nkind = "tokens"\nabs_tolerance = 1e-6\n[solutions."a.c"]\nparams = { T = 1 }\n[generator]\nseeds = "1..3"\n';
const SANITIZER =
  'a.c:1:2: runtime error: index 2\n    #0 0x55 in main /x/a.c:1\n==1==ERROR: AddressSanitizer: SEGV\n';

const PARSERS: [string, string, (bytes: Buffer) => unknown][] = [
  ['a board', BOARD, (bytes) => knightsAndPawns.validateInput!(bytes) ?? knightsAndPawns.features!(bytes)],
  [
    'a placement',
    '3\nK...\n....\n.K..\n',
    (output) => knightsAndPawns.score({ input: Buffer.from(BOARD), output, answer: null }),
  ],
  ['a queens input', '8\n', (bytes) => nQueens.validateInput!(bytes)],
  [
    'tokens',
    '1.5 -2\n1e9 x',
    (bytes) => compareTokens(Buffer.from('1.5 -2\n1e9 x'), bytes, { caseSensitive: false, absTolerance: 1 }),
  ],
  ['exact', 'a 가\r\nb\n', (bytes) => compareExactly(bytes, Buffer.from('a 가\nb'))],
  ['leading numbers', '3 4.5\n', (bytes) => leadingNumbers(bytes, ['N', 'M'])],
  ['a duration', '1.5 sec', (bytes) => parseDuration(bytes.toString())],
  ['a size', '256 MiB', (bytes) => parseSize(bytes.toString())],
  ['seeds', '1..20,-5 7', (bytes) => parseSeeds(bytes.toString())],
  [
    '--where',
    '!(a < -0.1 * b) && (c >= 5 || a = 1)',
    (bytes) => parseCondition(bytes.toString()).holds({ a: 1 }),
  ],
  ['--only', '{a,b}/[1-3]*(x|y)', (bytes) => keepOnly([{ name: 'a/1' }], [bytes.toString()])],
  ['--param', 'T=1,2\\,3\nU=x', (bytes) => expandParams(bytes.toString().split('\n'))],
  ['problem.toml', CONFIG, (bytes) => checkAgainst(problemSchema, parseToml(bytes))],
  [
    'arbiter.toml',
    'jobs = 2\n[languages.c]\nflags = ["-O2"]\n',
    (bytes) => checkAgainst(workspaceSchema, parseToml(bytes)),
  ],
  ['file names', 'in/1.txt out/1.txt I.2 01 01.a x.IN', (bytes) => detectLayout(bytes.toString().split(' '))],
  ['[DATA] lines', 'x\n[DATA] a = 1\r\n[DATA] __proto__ = b\n', readSolutionData],
  ['a sanitizer report', SANITIZER, (bytes) => readSanitizerReport(bytes, new Map([['a.c', bytes]]))],
  [
    'Java',
    "package a; /* { */ public class A { char c = '\"'; static void main() {} }",
    (bytes) => findJavaClasses(bytes.toString()),
  ],
  [
    'includes',
    '#include "a.h"\n#define H "b"\n#include H\n',
    (bytes) => withIncludes(new Map([['/a.c', bytes]]), ['/x'], () => undefined),
  ],
  ['flags', '-I lib -isystem x -O2', (bytes) => anchorPathFlags(bytes.toString().split(' '), String)],
];

test.each(PARSERS)('%s', (_name, valid, parse) => {
  expect(() => parse(Buffer.from(valid))).not.toThrow();
  fc.assert(
    fc.property(bytesLike(valid), (bytes) => {
      try {
        parse(bytes);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
      }
    }),
    { numRuns: 1000 },
  );
});

test('cleaning a clean input changes nothing', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom('a', '가', ' ', '\n', '\r\n') }),
      fc.constantFrom('utf8', 'utf16le'),
      (text, encoding) => {
        const clean = cleanInput(Buffer.from(`\uFEFF${text}`, encoding));
        expect(clean).toEqual(cleanInput(Buffer.from(text.replaceAll('\r', ''))));
        expect(cleanInput(clean)).toEqual(clean);
      },
    ),
  );
});

test('no control character gets through to the screen', () => {
  fc.assert(
    fc.property(bytesLike('a\x1b[2J\u202E\u009B가\r\n'), (bytes) => {
      expect(printable(bytes) + quote(bytes) + printableLines(bytes).replace(/[\n\t]/g, '')).not.toMatch(
        /[\p{Cc}\p{Cf}]/u,
      );
    }),
  );
});
