import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { CheckerProtocol } from '../kinds.ts';
import { readReply } from './index.ts';
import { lastLine } from './reply.ts';

function read(protocol: CheckerProtocol, code: number, stderr: string, isScored = false) {
  return readReply(
    protocol,
    { code, stdout: Buffer.alloc(0), stderr: Buffer.from(stderr), files: new Map() },
    isScored,
  );
}

test.each([
  ['error: no --M\n\nUsage: gen <SEEDS>\n\nTry --help', 'error: no --M'],
  [
    'flag provided but not defined: -M\nUsage of gen:\n  -N int\n  \tsize',
    'flag provided but not defined: -M',
  ],
  ['reading\nusage: gen [-h]\ngen: error: no --M', 'reading | usage: gen [-h] | gen: error: no --M'],
  ['Usage: vis <seed>', 'Usage: vis <seed>'],
  ['java.lang.Error: x\n\tat a.B.c(B.java:1)\n\tat a.B.d(Native Method)\n\t... 3 more', 'java.lang.Error: x'],
  ['a wall\nat row (3, 4)', 'a wall | at row (3, 4)'],
])('the last words of %j are its reason', (text, words) => {
  expect(lastLine(text)).toBe(words);
});

describe.each(['exit-code', 'testlib'] as const)('a checker of the kind %s', (kind) => {
  test.each([
    [1, '  File "/p/ck.py", line 2\n    if True\n           ^\nSyntaxError: expected \':\''],
    [2, "python3: can't open file '/p/ck.py': [Errno 2] No such file or directory"],
    [
      1,
      "TypeError: Cannot read properties of undefined (reading 'y')\n    at Object.<anonymous>\n\nNode.js v20.20.2",
    ],
    [1, 'Error: Could not find or load main class Check'],
    [1, 'Error: Invalid or corrupt jarfile check.jar'],
    [1, 'Exception in thread "main" java.lang.NullPointerException'],
    [2, 'panic: runtime error: index out of range [1] with length 0\n\ngoroutine 1 [running]:'],
    [101, "thread 'main' panicked at src/main.rs:2:5:\nindex out of bounds"],
    [1, "ck.rb:1:in `<main>': undefined method `y' for nil:NilClass (NoMethodError)"],
    [2, "Can't locate Foo.pm in @INC\nBEGIN failed--compilation aborted at ck.pl line 1."],
    [2, 'ck.sh: 3: Syntax error: end of file unexpected'],
    [2, 'ck.sh: line 3: syntax error: unexpected end of file'],
    [1, 'Unhandled Exception:\nSystem.FormatException: Input string was not in a correct format.'],
    [139, 'Segmentation fault'],
  ])('that ends with %i and %j has crashed', (code, stderr) => {
    expect(read({ kind }, code, stderr).verdict).toBe('JE');
  });

  test.each(['expected 3, found 4', 'Error: the path is too short', 'line 3: no such edge', ''])(
    'that says %j rejects',
    (stderr) => {
      expect(read({ kind }, 1, stderr).verdict).toBe('WA');
    },
  );
});

test.each([
  [1, 'AssertionError [ERR_ASSERTION]: too long\n\nNode.js v22.1.0'],
  [101, "thread 'main' panicked at a.rs:2:5:\nassertion `left == right` failed"],
])('a failed assertion rejects (%i)', (code, stderr) => {
  expect(read({ kind: 'exit-code' }, code, stderr).verdict).toBe('WA');
});

test("testlib's quitpi gives its points, if they are a number", () => {
  const given = (info: string) => read({ kind: 'testlib' }, 7, `points points_info=${info} well done`, true);
  expect(given('12.5')).toMatchObject({ verdict: 'AC', score: 12.5 });
  expect(given('some').verdict).toBe('JE');
});

test('in a pass/fail problem only full points pass', () => {
  const verdicts = (protocol: CheckerProtocol, isScored = false) =>
    [0, 0.5, 1, 10, 100].map((points) => read(protocol, 7, `points ${points}`, isScored).verdict).join(' ');
  expect(verdicts({ kind: 'testlib' })).toBe('WA WA AC WA AC');
  expect(verdicts({ kind: 'testlib', fullScore: 10 })).toBe('WA WA WA AC AC');
  expect(verdicts({ kind: 'testlib' }, true)).toBe('AC AC AC AC AC');
});

test('a score is never silently misread, however a locale writes it', () => {
  const locales = fc.constantFrom('en-US', 'en-IN', 'fr-FR', 'sv-SE', 'de-CH');
  const patterns = fc.constantFrom(undefined, String.raw`Score = ([\d.]+)`);
  fc.assert(
    fc.property(
      fc.nat(10 ** 9),
      fc.constantFrom(1, 10, 1000),
      locales,
      patterns,
      (whole, divisor, locale, pattern) => {
        const value = whole / divisor;
        const { verdict, score } = read(
          { kind: 'score-line', pattern },
          0,
          `Score = ${value.toLocaleString(locale)}`,
        );
        return verdict === 'JE' || score === value;
      },
    ),
    { seed: 1, numRuns: 2000 },
  );
  expect(read({ kind: 'score-line' }, 0, 'Score = 12,345')).toMatchObject({
    verdict: 'JE',
    message: expect.stringContaining('set comma'),
  });
  const scoreOf = (comma: 'thousands' | 'decimal', text: string) =>
    read({ kind: 'score-line', comma }, 0, `Score = ${text}`).score;
  expect([
    scoreOf('thousands', '12,345'),
    scoreOf('decimal', '12,345'),
    scoreOf('decimal', '1.234,5'),
  ]).toEqual([12_345, 12.345, 1234.5]);
  expect(read({ kind: 'score-line' }, 0, 'Score = 1,234,567')).toEqual({ verdict: 'AC', score: 1_234_567 });
});

test('a tool that rejects without a score line gives WA only where the config says so, and it could run', () => {
  const rejecting = { kind: 'score-line', rejectsWithoutScore: true } as const;
  const panic =
    "thread 'main' panicked at src/lib.rs:4:9:\nbad move\nnote: run with `RUST_BACKTRACE=1` to see more";
  expect(read(rejecting, 0, 'out of range')).toEqual({ verdict: 'WA', message: 'out of range' });
  expect(read(rejecting, 101, panic)).toEqual({ verdict: 'WA', message: expect.stringMatching(/bad move$/) });
  expect(read(rejecting, 0, '').verdict).toBe('JE');
  expect(read(rejecting, 127, 'error while loading shared libraries').verdict).toBe('JE');
  expect(read({ kind: 'score-line' }, 0, 'out of range').verdict).toBe('JE');
});
