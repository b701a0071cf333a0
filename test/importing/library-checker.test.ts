import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { cProgram, type Files, Folder } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { within } from '../support/stand-ins/downloads.ts';
import { CHECKER, WRONG_ABOVE_9 } from '../support/stand-ins/polygon.ts';

const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');
const INFO = `title = 'Sum'
timelimit = 10.0
[[tests]]
  name = "example.in"
  number = 1
[[tests]]
  name = "random.cpp"
  number = 2
[[solutions]]
  name = "wa.cpp"
  expect = "WA"
  allow_tle = true
[[solutions]]
  name = "function.cpp"
  function = true
[params]
  BIG = 9_007_199_254_740_993
  HALF = 2.0
  WORD = "x"
`;
const PROBLEM = {
  'info.toml': INFO,
  'checker.cpp': CHECKER,
  // Insists on the empty last line.
  'verifier.cpp': cProgram('return getchar() != 10 || getchar() != 10;'),
  'gen/example_00.in': '1 2\r\n\r\n',
  'gen/random.cpp': `#include <cstdio>
#include "random.h"
#include "../params.h"
int main(int, char **argv) { printf("%lld %d\\n\\n", BIG, pick(argv[1])); }`,
  'lib/add.hpp': '#include "../params.h"\nlong add(long a, long b) { return (a + b) * long(1 / HALF * 2); }',
  'sol/correct.cpp': `#include "../lib/add.hpp"\n${cProgram('printf("%ld\\n", add(a, b));')}`,
  'sol/wa.cpp': WRONG_ABOVE_9,
  'sol/function.cpp': 'long solve(long a, long b) { return a + b; }',
  'grader/solve.hpp': 'long solve(long a, long b);',
  'grader/grader.cpp': `#include "solve.hpp"\n#include "codes.h"\n${cProgram('printf("%ld\\n", solve(a, b));')}`,
};
const COMMON = {
  'random.h': "inline int pick(const char *seed) { return *seed - '0'; }",
  'codes.h': 'enum { OK, WRONG, MALFORMED, FAIL };',
};

function repository(files: Files = {}) {
  return new Folder({
    ...within('repo/common', COMMON),
    ...within('repo/math/sum', { ...PROBLEM, ...files }),
  });
}

describeWith(['g++'], 'a Library Checker problem', () => {
  test('is judged where it lies, and follows its parameters', async () => {
    const folder = repository();
    const run = 'run repo/math/sum/sol/wa.cpp --cases repo/math/sum';
    expect(await folder.verdicts(run)).toEqual({ example_00: 'AC', random_00: 'WA', random_01: 'WA' });
    folder.write({ 'repo/math/sum/info.toml': INFO.replace('9_007_199_254_740_993', '9') });
    expect(await folder.verdicts(run)).toEqual({ example_00: 'AC', random_00: 'AC', random_01: 'AC' });
  });

  test('is generated, confirmed by its hashes, and gives its declared verdicts', async () => {
    const hashes = {
      'random_00.in': sha256('9007199254740993 0\n\n'),
      'random_00.out': sha256('9007199254740993\n'),
      'random_01.in': sha256('5 5\n\n'),
      'random_01.out': sha256('another answer'),
    };
    const folder = repository({
      'hash.json': JSON.stringify(hashes),
      'in/random_00.in': 'stale',
      'in/random_01.in': '5 5\n\n',
    });
    expect(await folder.json('import repo/math/sum')).toMatchObject({
      cases: 3,
      notes: ['made here, and not what hash.json states: random_01.ans'],
    });
    expect(folder.read('cases/sum/random_01.ans')).toBe('10\n');
    expect(folder.read('cases/sum/problem.toml')).toContain('expect = [ "WA", "TLE" ]');
    const { runs, exitCode } = await folder.json('run -j 1');
    const verdicts = runs.map(({ solution, results }) => [
      solution,
      results.map(({ verdict }) => verdict).join(' '),
    ]);
    expect([exitCode, Object.fromEntries(verdicts)]).toEqual([
      0,
      { 'correct.cpp': 'AC AC AC', 'function/function.cpp': 'AC AC AC', 'wa.cpp': 'AC WA AC' },
    ]);
  });
});

test.each<[string, Files]>([
  ["its repository's common/ folder", { 'checker.cpp': '#include "testlib.h"' }],
  ['it has no gen/example_01.in', { 'info.toml': INFO.replace('number = 1', 'number = 2') }],
  ['info.toml: solutions.0.expect', { 'info.toml': INFO.replace('"WA"', '"slow"') }],
  ['hash.json: ', { 'hash.json': '{' }],
])('a Library Checker problem is refused with "%s"', async (message, files) => {
  const folder = new Folder(within('sum', { ...PROBLEM, ...files }));
  const { exitCode, stderr } = await folder.json('import sum');
  expect(stderr).toContain(message);
  expect([exitCode, folder.has('cases')]).toEqual([2, false]);
});
