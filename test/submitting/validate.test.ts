import { expect, test } from 'vitest';
import { siteOf } from '../../model/problem/sites.ts';
import { cProgram, Folder, SUM, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { WarmFolder } from '../support/warm-folder.ts';

const PRINT_SUM = 'printf("%ld\\n", a + b);';
const OVERRUN = cProgram(`char *volatile bytes = malloc(2);\n  bytes[b] = 1;\n  ${PRINT_SUM}`);

async function validate(folder: Folder, flags = '', env = {}) {
  const { checks, safe, exitCode, runs } = await folder.json(`validate a.c${flags}`, { env });
  const having = (status: string) =>
    Object.fromEntries(
      checks.filter((check) => check.status === status).map(({ name, message }) => [name, message]),
    );
  return { safe, exitCode, runs, failed: having('fail'), warned: having('warn') };
}

describeWith(['gcc'], 'validate', () => {
  test('says go to a sound solution', async () => {
    const folder = new WarmFolder({ ...sumCases(2), 'a.c': SUM });
    const { safe, exitCode, failed, warned } = await validate(folder);
    expect([safe, exitCode, failed, warned]).toEqual([true, 0, {}, {}]);
    expect((await folder.arbiter('validate a.c')).stdout).toMatch(
      /\d+% headroom[^]*\nGO: a.c is safe to submit\.$/,
    );
  });

  test.each([
    ['a wrong answer', { 'a.c': cProgram('puts("0");') }, 'cases', 'WA on 1'],
    ['a case with no answer', { 'cases/sum/2.in': '1 1' }, 'cases', 'UNCHECKED on 2'],
    ['a header that is not there', { 'a.c': `#include "lib.h"\n${SUM}` }, 'builds alone', 'lib.h'],
    [
      'a bundle that is too long',
      {
        'a.c': `#include "lib.h"\n${SUM}`,
        'lib.h': 'int unused;\n'.repeat(12_000),
        'cases/sum/problem.toml': 'url = "https://cses.fi/problemset/task/1068"',
      },
      'source size',
      'the limit is 128 KiB',
    ],
    [
      'a long source',
      { 'cases/sum/problem.toml': 'source_limit = "100B"' },
      'source size',
      'the limit is 100 B',
    ],
    ['a silent overrun', { 'a.c': OVERRUN }, 'sanitizers', 'a.c:9: '],
  ])('says no-go to %s', async (_what, files, check, words) => {
    const result = await validate(new WarmFolder({ ...sumCases(), 'a.c': SUM, ...files }));
    expect(result).toMatchObject({
      safe: false,
      exitCode: 1,
      failed: { [check]: expect.stringContaining(words) },
    });
  });

  test("allows the judge's libraries, and a debugging header behind #ifdef LOCAL", async () => {
    const folder = new WarmFolder({
      ...sumCases(),
      'a.c': `#include <library.h>\n#ifdef LOCAL\n#include "debug.h"\n#endif\n${SUM}`,
      'debug.h': '',
      'judge/library.h': '',
      'arbiter.toml': '[languages.c]\nflags = ["-DLOCAL"]\njudge_includes = ["judge"]',
    });
    expect(await folder.json('validate a.c')).toMatchObject({ safe: true, submit: 'a.c' });
    expect(folder.has('submit')).toBe(false);
    expect((await folder.arbiter('report --format md --out -')).stdout).toContain('Passed: 1 AC');
  });

  test('judges the bundle, and writes it only if it passes', async () => {
    const source = `#include <value.h>\n${cProgram('printf("%d\\n", VALUE);')}`;
    const folder = new WarmFolder({
      ...sumCases(),
      'a.c': source,
      'lib/value.h': '#define VALUE 3',
      'arbiter.toml': '[languages.c]\nflags = ["-I", "lib"]',
    });
    expect((await folder.arbiter('validate a.c')).stdout).toMatch(
      /holds lib\/value.h[^]*GO: submit\/a.c is safe/,
    );
    const passed = folder.read('submit/a.c');
    expect(passed).toContain('#define VALUE 3');
    folder.write({ 'lib/value.h': '#define VALUE 4' });
    expect(await folder.json('validate a.c')).toMatchObject({ safe: false, submit: null });
    expect(folder.has('submit/a.c')).toBe(false);
    expect(await folder.json('validate a.c@prev --out old.c')).toMatchObject({ safe: true, submit: 'old.c' });
    expect(folder.read('old.c')).toBe(passed);
  });

  test('removes an earlier bundle that the source has outgrown, unless it has been edited', async () => {
    const folder = new WarmFolder({ ...sumCases(), 'a.c': `#include "x.h"\n${SUM}`, 'x.h': '' });
    await validate(folder);
    const earlier = folder.read('submit/a.c');
    folder.write({ 'a.c': SUM });
    expect(await validate(folder)).toMatchObject({ safe: true, warned: {} });
    expect(folder.has('submit/a.c')).toBe(false);
    folder.write({ 'submit/a.c': `${earlier}// a last fix\n` });
    expect((await validate(folder)).warned.submit).toContain('submit/a.c has been edited');
    expect(folder.read('submit/a.c')).toContain('a last fix');
  });

  test('says no-go to a library that cannot be bundled', async () => {
    const folder = new WarmFolder({
      ...sumCases(),
      'a.c': `#include "x.h"\n${SUM}`,
      'x.h': '#include "x.h"',
    });
    expect(await folder.arbiter('validate a.c')).toMatchObject({
      exitCode: 1,
      stdout: expect.stringMatching(/x.h is included without end[^]*NO-GO/),
    });
  });

  test('runs with no parameter or variable, and warns that the best run had one', async () => {
    const folder = new WarmFolder({
      ...sumCases(),
      'a.c': cProgram(`if (getenv("MODE") || getenv("ARBITER_TIME_LIMIT_MS")) ${PRINT_SUM}`),
      'cases/sum/problem.toml': '[solutions."a.c"]\nparams = { MODE = "config" }',
    });
    expect((await folder.arbiter('run a.c --param MODE=fast')).exitCode).toBe(0);
    const { failed, warned } = await validate(folder, '', { MODE: 'shell', ARBITER_TIME_LIMIT_MS: '1' });
    expect(failed.cases).toBe('WA on 1');
    expect(warned.parameters).toContain('had MODE=fast');
  });

  test('warns of a case elsewhere that this version has failed, until it passes', async () => {
    const wrong = cProgram('printf("%ld\\n", a == 77 ? 0 : a + b);');
    const folder = new WarmFolder({
      ...sumCases(2),
      'a.c': wrong,
      'found/big.in': '77 1',
      'found/big.out': '78',
    });
    await folder.arbiter('run a.c --cases found');
    folder.write({ 'a.c': SUM });
    await folder.arbiter('run a.c --cases found');
    expect((await validate(folder, ' --problem sum')).warned).toEqual({});

    folder.write({ 'a.c': wrong });
    const { safe, warned } = await validate(folder, ' --problem sum');
    expect([safe, warned]).toEqual([
      true,
      { history: 'in run 1, this version got WA on big of found, which was not tried here' },
    ]);
    folder.write({ 'found/big.out': '0' });
    await folder.arbiter('run a.c --cases found');
    expect((await validate(folder, ' --problem sum')).warned).toEqual({});
  });

  test('warns when it comes close to a limit', async () => {
    const folder = new WarmFolder({
      ...sumCases(),
      'a.c': cProgram(
        `volatile char *m = malloc(55 << 20); for (int i = 0; i < 55 << 20; i += 512) m[i] = 1; ${PRINT_SUM}`,
      ),
    });
    expect(await validate(folder, ' --memory-limit 64MiB')).toMatchObject({
      safe: true,
      warned: { memory: expect.stringContaining('close to the limit') },
    });
  });

  test("tries new seeds and the problem's extremes, and shows how to repeat a failure", async () => {
    const noKnights = `#include <stdio.h>\n#include <string.h>\nint main(void) {
      int rows, pawns = 0; char row[128];
      if (scanf("%d", &rows) != 1) return 1;
      printf("%d\\n", rows);
      while (scanf("%127s", row) == 1) { pawns += !!strchr(row, 'P'); memset(row, '.', strlen(row)); puts(row); }
      return rows == 100 && pawns == 0;
    }`;
    const folder = new WarmFolder({ 'a.c': noKnights });
    const { failed, runs } = await validate(folder, ' --problem knights-and-pawns --generated 3');
    expect(failed['extreme cases']).toBe('RE on extreme/no-pawns');
    expect(runs[0].results.filter(({ seed }) => Number(seed) >= 1_000_000)).toHaveLength(3);
    const command = /\$ (arbiter .*extreme\/no-pawns)/.exec(
      (await folder.arbiter('show --run 1')).stdout,
    )![1];
    expect(await folder.shell(command!)).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining('NO-GO'),
    });
  });
});

describeWith(['javac'], "a site's rules", () => {
  const MAIN = 'public static void main(String[] args) { System.out.println(3); }';
  test.each([
    ['site = "baekjoon"', `public class Main { ${MAIN} }`, 'pass', 'Baekjoon starts the class Main'],
    [
      'url = "https://atcoder.jp/contests/abc1/tasks/abc1_a"',
      `package a.b; public class A { ${MAIN} }`,
      'fail',
      'rename the class A to Main, and remove "package a.b;"',
    ],
  ])('with %s', async (config, source, status, words) => {
    const folder = new WarmFolder({ ...sumCases(), 'a.java': source, 'cases/sum/problem.toml': config });
    const { safe, checks } = await folder.json('validate a.java');
    expect(checks).toContainEqual({ name: 'site', status, message: expect.stringContaining(words) });
    expect(safe).toBe(status === 'pass');
  });
});

test.each([
  ['https://www.acmicpc.net/problem/1000', 'Baekjoon'],
  ['m1.codeforces.com/contest/1/problem/A', 'Codeforces'],
  ['https://notatcoder.jp/atcoder.jp', undefined],
  ['not an address', undefined],
])('the site of %s is %s', (url, name) => {
  expect(siteOf({ url })?.name).toBe(name);
});

describeWith(['g++'], '--sanitize', () => {
  test.each([
    ['an array overrun', 'static int cells[2]; cells[n] = 1;', 'index 2 out of bounds'],
    ['a vector index', 'std::vector<int> cells(2); cells.reserve(9); cells[n] = 1;', 'out-of-bounds index 2'],
    ['signed overflow', 'n = n * 2000000000;', 'signed integer overflow'],
    ['a use after free', 'int *cell = new int; delete cell; n = *cell;', 'heap-use-after-free'],
  ])('names the line of %s', async (_what, statement, cause) => {
    const source = `#include <vector>\nint main() {\n  volatile int n = 2;\n  ${statement}\n}\n`;
    const { stdout, exitCode } = await new WarmFolder({ ...sumCases(), 'my a.cpp': source }).arbiter([
      'run',
      'my a.cpp',
      '--sanitize',
    ]);
    expect(stdout).toMatch(new RegExp(`RE my a.cpp on 1: my a.cpp:4: .*${cause}`));
    expect(stdout).toContain(`4 | ${statement}`);
    expect(exitCode).toBe(1);
  });

  test('passes a large ordered set of structs, and still checks an index beside it', async () => {
    const source = (index: number) => `#include <bits/stdc++.h>
      #include <ext/pb_ds/assoc_container.hpp>
      using namespace __gnu_pbds;
      struct Key { int n; bool operator<(const Key& other) const { return n < other.n; } };
      int main() {
        tree<Key, null_type, std::less<Key>, rb_tree_tag, tree_order_statistics_node_update> keys;
        for (int n = 0; n < 30000; n++) keys.insert({n});
        std::vector<int> cells(2); cells.reserve(9);
        std::cout << keys.find_by_order(3)->n + cells[${index}];
      }`;
    const folder = new WarmFolder({ ...sumCases(), 'a.cpp': source(1), 'b.cpp': source(2) });
    expect(await folder.verdicts('run a.cpp --sanitize')).toEqual({ 1: 'AC' });
    expect(await folder.verdicts('run b.cpp --sanitize')).toEqual({ 1: 'RE' });
  });

  test('relaxes the limits, and ignores leaks', async () => {
    const folder = new WarmFolder({
      ...sumCases(),
      'a.c': cProgram(`char *volatile leak = malloc(9); leak = 0; ${PRINT_SUM}`),
    });
    expect(await folder.verdicts('run a.c --sanitize --memory-limit 2MiB')).toEqual({ 1: 'AC' });
  });
});

describeWith(['gcc'], 'doctor', () => {
  test('reports toolchains, the supervisor, noise and a damaged history', async () => {
    const { checks, exitCode } = await new Folder({ '.arbiter/history.db': 'not a database at all' }).json(
      'doctor',
    );
    expect(Object.fromEntries(checks.map((check) => [check.name, check]))).toMatchObject({
      C: { status: 'pass', message: expect.stringMatching(/\d+\.\d+/) },
      supervisor: { status: 'pass' },
      'timing noise': { message: expect.stringMatching(/spread of \d+%/) },
      history: { status: 'fail', message: expect.stringContaining('damaged') },
    });
    expect(exitCode).toBe(2);
  });
});
