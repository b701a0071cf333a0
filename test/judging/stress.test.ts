import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cProgram, fixture, SUM } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { WarmFolder } from '../support/warm-folder.ts';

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
  test('with no config saves a shrunk failure, with its answer', async () => {
    const folder = new WarmFolder(LISTS);
    const { stdout, exitCode } = await folder.arbiter(
      'stress a.c --reference brute.c --generator gen.c --seeds 1..12',
    );
    expect([exitCode, stdout]).toEqual([1, expect.stringContaining('Saved as stress/a/stress-1.in')]);
    expect(await folder.verdicts('run --failed')).toEqual({ 'stress-1-original': 'WA' });
    const [count, ...numbers] = folder.read('stress/a/stress-1.in').trim().split(/\s+/).map(Number);
    expect([count, numbers]).toEqual([1, [90]]);
    expect(Number(folder.read('stress/a/stress-1.out'))).toBe(numbers.reduce((sum, number) => sum + number));
    expect(await folder.shell(/\$ (arbiter .*)/.exec(stdout)![1]!)).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining('Failed: 1 WA'),
    });
  });

  test('is judged by the original of a shrunk input, which may break a rule that only the mended solution relies on', async () => {
    const folder = new WarmFolder({ ...LISTS, 'mine/1.in': '2\n1 2\n', 'mine/1.out': '3\n' });
    await folder.arbiter('stress a.c --reference brute.c --generator gen.c --seeds 1..12');
    expect(await folder.verdicts('run a.c --cases mine')).toEqual({
      1: 'AC',
      'stress/a/stress-1-original': 'WA',
    });
    expect(await folder.json('validate a.c --cases mine')).toMatchObject({ safe: false });
    await folder.arbiter('add a --input mine/1.in --answer mine/1.out');
    expect(await folder.verdicts('run a.c')).toEqual({ 1: 'AC', 'stress/a/stress-1-original': 'WA' });
    await folder.shell('rm -r cases');
    folder.write({ 'a.c': listProgram('result += n > 1 ? x : 0') });
    expect(await folder.verdicts('run a.c --only stress-1')).toEqual({ 'stress-1': 'WA' });
    expect(await folder.verdicts('run a.c')).toEqual({ 'stress-1-original': 'AC' });
    expect(await folder.json('validate a.c --cases mine')).toMatchObject({
      safe: true,
      checks: expect.not.arrayContaining([expect.objectContaining({ name: 'history' })]),
    });
  });

  test('keeps the input on which the reference fails', async () => {
    const folder = new WarmFolder({
      ...LISTS,
      'gen.c': '#include <stdio.h>\nint main(void) { puts("1 77"); }',
      'brute.c': cProgram('return 3;'),
    });
    const { error } = await folder.json('stress a.c --reference brute.c --generator gen.c');
    expect(folder.read(/Its input is in (.*)/.exec(error.hint!)![1]!)).toBe('1 77\n');
  });

  test('shrinks to what a validator allows', async () => {
    const folder = new WarmFolder({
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

  test('keeps one of many tests, and shows it whole beside the output and the answer', async () => {
    const eachTest = (step: string) =>
      `#include <stdio.h>\nint main(void) { int t, n, x; scanf("%d", &t); while (t--) { int sum = 0; scanf("%d", &n); for (int i = 0; i < n; i++) { scanf("%d", &x); ${step}; } printf("%d\\n%d\\n", n, sum); } }`;
    const folder = new WarmFolder({
      'gen.c':
        '#include <stdio.h>\nint main(void) { puts("5"); for (int n = 7; n < 12; n++) { printf("%d\\n", n); for (int i = 0; i < n; i++) puts("1"); } }',
      'brute.c': eachTest('sum += x'),
      'a.c': eachTest('sum += i < 8 ? x : 0'),
    });
    const { stdout, stderr } = await folder.arbiter(
      'stress a.c --reference brute.c --generator gen.c --seeds 1',
    );
    expect(folder.read('stress/a/stress-1.in')).toBe(`1\n9\n${'1\n'.repeat(9)}`);
    expect(stdout).toMatch(/input +1\n +9\n( +1\n){9} +answer +9\n +9\n +output +9\n +8\n/);
    expect(stdout).toContain('stress-1-original.in');
    expect(stderr).not.toContain('warning');
  });

  test('with no reference finds a crash, and does not shrink it into another', async () => {
    const folder = new WarmFolder({
      ...LISTS,
      'crash.c': `#include <assert.h>\n${listProgram('{}', 'assert(n > 2); assert(n < 4);')}`,
    });
    expect(await folder.json('stress crash.c --generator gen.c --seeds 1')).toMatchObject({
      exitCode: 1,
      shrinking: 'finished',
      result: { verdict: 'RE' },
    });
    expect(folder.read('stress/crash/stress-1.in')).toMatch(/^4\n/);
    expect(await folder.json('stress a.c --generator gen.c --seeds 1..5')).toMatchObject({
      exitCode: 0,
      tried: 5,
      checked: false,
      timedOut: false,
    });
    const { stdout } = await folder.arbiter('stress a.c --generator gen.c --for 1s');
    expect(stdout).toMatch(/No crash or time-out in .* The time ran out after 1 s.*\n.*Add --reference/);
  });

  test('shrinks an endless loop, unless told not to', async () => {
    const folder = new WarmFolder({ ...LISTS, 'loop.c': listProgram('for (volatile int y = x; y > 2; )') });
    const command = 'stress loop.c --generator gen.c --seeds 1 --time-limit 200ms';
    const [whole, shrunk] = [await folder.json(`${command} --no-shrink`), await folder.json(command)];
    expect([whole.result.verdict, whole.shrinking, shrunk.result.verdict]).toEqual(['TLE', 'off', 'TLE']);
    expect(Number.parseInt(folder.read(whole.file))).toBeGreaterThan(4);
    expect(folder.read(shrunk.file)).toBe('1\n3\n');
  });

  test.each([
    ['puts("1 2");', '4 seeds gave 1 distinct input'],
    ['printf("1 %d\\n", getpid());', 'two different inputs for seed'],
  ])('warns of a generator that ignores its seed: %s', async (body, warning) => {
    const folder = new WarmFolder({
      ...LISTS,
      'gen.c': `#include <stdio.h>\n#include <unistd.h>\nint main(void) { ${body} }`,
    });
    const { stderr } = await folder.json('stress brute.c --generator gen.c --seeds 1..4');
    expect(stderr).toContain(warning);
  });

  test('starts its clock once the reference is built', async () => {
    const folder = new WarmFolder({
      ...LISTS,
      'arbiter.toml':
        '[languages.slow]\nextensions = [".slow"]\nbuild = ["sleep", "3"]\nrun = ["sh", "{source}"]',
      'ref.slow': 'echo none',
    });
    expect(
      await folder.json('stress a.c --generator gen.c --reference ref.slow --for 2s --no-shrink'),
    ).toMatchObject({ found: true });
  });

  test('shrinks an edge-of-board bug to at most 25 cells', async () => {
    const folder = new WarmFolder({ 'a.c': readFileSync(fixture('bad/wraps-round-the-edge.c')) });
    const { file, result, exitCode } = await folder.json(
      'stress a.c --problem knights-and-pawns --seeds 2..50',
    );
    expect([exitCode, result.verdict]).toEqual([1, 'WA']);
    expect(folder.read(file).match(/[.P]/g)!.length).toBeLessThanOrEqual(25);
  });

  test('passes a right solution, and takes a checker in place of a reference', async () => {
    const folder = new WarmFolder({ ...LISTS, 'reject.c': 'int main(void) { return 1; }' });
    expect(
      await folder.json('stress brute.c --reference brute.c --generator gen.c --seeds 1..20'),
    ).toMatchObject({ exitCode: 0, tried: 20, found: false });
    expect((await folder.json('stress brute.c --generator gen.c --checker reject.c --seeds 1')).found).toBe(
      true,
    );
    expect(await folder.verdicts('run brute.c --cases stress/brute')).toEqual({ 'stress-1-original': 'WA' });
  });

  test.each([
    ['stress a.c --reference brute.c', 2, 'has no generator'],
    ['stress a.c --generator gen.c --reference crash.c', 2, 'the reference was killed by SIGABRT'],
    ['stress a.c --generator gen.c --reference slow.c --for 1s', 2, 'no case was judged within 1 s'],
    ['stress broken.c --generator gen.c --reference brute.c', 1, 'does not compile'],
  ])('%s says what is in the way', async (command, exitCode, message) => {
    const folder = new WarmFolder({
      ...LISTS,
      'crash.c': cProgram('abort();'),
      'slow.c': cProgram('sleep(120);'),
      'broken.c': SUM.slice(0, -5),
    });
    expect(await folder.arbiter(command)).toMatchObject({ exitCode, all: expect.stringContaining(message) });
    expect(folder.has('stress')).toBe(false);
  });
});
