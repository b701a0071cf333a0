import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cProgram, fixture, Folder, SUM } from './support/folder.ts';
import { describeWith } from './support/needs.ts';

const LIST_GENERATOR = `#include <stdio.h>\n#include <stdlib.h>
  int main(int argc, char **argv) {
    srand(atol(argv[1]));
    int n = 5 + rand() % 30;
    printf("%d\\n", n);
    while (n--) printf("%d%c", rand() % 100, n ? ' ' : '\\n');
  }`;
const listProgram = (step: string, end = 'printf("%d\\n", result);') =>
  `#include <stdio.h>\nint main(void) { int n, x, seen = 0, result = 0; scanf("%d", &n); for (; scanf("%d", &x) == 1; seen++) ${step}; ${end} }`;
const LISTS = {
  'gen.c': LIST_GENERATOR,
  'brute.c': listProgram('result += x'),
  'a.c': listProgram('result += x < 90 ? x : 0'),
};

describeWith(['gcc'], 'stress', () => {
  test('with no config saves the smallest failure that it meets, with its answer', async () => {
    const folder = new Folder(LISTS);
    const { stdout, exitCode } = await folder.arbiter(
      'stress a.c --reference brute.c --generator gen.c --seeds 1..12',
    );
    expect([exitCode, stdout]).toEqual([1, expect.stringContaining('Saved as stress/a/stress-1.in')]);
    expect(await folder.verdicts('run --failed')).toEqual({ 'stress-1': 'WA' });
    const [count, ...numbers] = folder.read('stress/a/stress-1.in').trim().split(/\s+/).map(Number);
    expect(numbers).toHaveLength(count!);
    expect(Number(folder.read('stress/a/stress-1.out'))).toBe(numbers.reduce((sum, number) => sum + number));
    expect(await folder.shell(/\$ (arbiter .*)/.exec(stdout)![1]!)).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining('Failed: 1 WA'),
    });
  });

  test('shrinks to what a validator allows', async () => {
    const folder = new Folder({
      ...LISTS,
      'cases/p/valid.c': listProgram('{}', 'return n < 1 || n != seen;'),
      'cases/p/problem.toml': '[validator]\nsource = "valid.c"',
    });
    const { file } = await folder.json('stress a.c --reference brute.c --generator gen.c');
    expect([file, folder.read(file), folder.read('cases/p/stress-1.out')]).toEqual([
      'cases/p/stress-1.in',
      '1\n90\n',
      '90\n',
    ]);
  });

  test('shrinks an edge-of-board bug to at most 25 cells', async () => {
    const folder = new Folder({ 'a.c': readFileSync(fixture('bad/wraps-round-the-edge.c')) });
    const { file, result, exitCode } = await folder.json(
      'stress a.c --problem knights-and-pawns --seeds 2..50',
    );
    expect([exitCode, result.verdict]).toEqual([1, 'WA']);
    expect(folder.read(file).match(/[.P]/g)!.length).toBeLessThanOrEqual(25);
  });

  test('passes a right solution, and takes a checker in place of a reference', async () => {
    const folder = new Folder({ ...LISTS, 'reject.c': 'int main(void) { return 1; }' });
    expect(
      await folder.json('stress brute.c --reference brute.c --generator gen.c --seeds 1..20'),
    ).toMatchObject({ exitCode: 0, tried: 20, found: false });
    expect((await folder.json('stress brute.c --generator gen.c --checker reject.c --seeds 1')).found).toBe(
      true,
    );
    expect(await folder.verdicts('run brute.c --cases stress/brute')).toEqual({ 'stress-1': 'WA' });
  });

  test.each([
    ['stress a.c --generator gen.c', 2, 'Add --reference'],
    ['stress a.c --reference brute.c', 2, 'has no generator'],
    ['stress a.c --generator gen.c --reference crash.c', 2, 'the reference was killed by SIGABRT'],
    ['stress a.c --generator gen.c --reference slow.c --for 1s', 2, 'no case was judged within 1 s'],
    ['stress broken.c --generator gen.c --reference brute.c', 1, 'does not compile'],
  ])('%s says what is in the way', async (command, exitCode, message) => {
    const folder = new Folder({
      ...LISTS,
      'crash.c': cProgram('abort();'),
      'slow.c': cProgram('sleep(120);'),
      'broken.c': SUM.slice(0, -5),
    });
    expect(await folder.arbiter(command)).toMatchObject({ exitCode, all: expect.stringContaining(message) });
    expect(folder.has('stress')).toBe(false);
  });
});
