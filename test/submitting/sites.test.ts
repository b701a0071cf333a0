import { expect, test } from 'vitest';
import { timeOn } from '../../model/problem/rules.ts';
import { cProgram } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { onJudge } from '../support/submission.ts';

describeWith(['gcc'], 'macros', () => {
  const needing = (macro: string) => ({ 'a.c': cProgram(`\n#ifdef ${macro}\nputs("3");\n#endif`) });

  test.each([
    ['', 'ONLINE_JUDGE', 'AC', true],
    ['site = "atcoder"', 'ATCODER', 'AC', true],
    ['url = "https://open.kattis.com/problems/hello"', 'ONLINE_JUDGE', 'WA', false],
    ['site = "kattis"\njudge_macros = ["OWN"]', 'OWN', 'AC', true],
    ['site = "codingame"', 'ONLINE_JUDGE', 'AC', false],
    ['site = "baekjoon"\n[languages.c]\nflags = ["-DOWN"]', 'OWN', 'AC', false],
    ['[languages.c]\nflags = ["-D", "ONPC"]', 'ONPC', 'AC', false],
    ['judge_macros = ["OWN"]\n[languages.c]\nflags = ["-O1"]', 'OWN', 'WA', true],
  ])('with %j, needing %s is %s at home, and safe is %s', async (config, macro, verdict, safe) => {
    const { folder, validate } = onJudge(config, needing(macro));
    expect(await validate('a.c')).toMatchObject({ safe });
    expect(await folder.verdicts('run a.c')).toEqual({ 1: verdict });
  });

  test('a failure that a macro of the home build caused is not held against the file', async () => {
    const { folder, validate } = onJudge('[languages.c]\nflags = ["-DLOCAL"]', {
      'a.c': cProgram('\n#ifdef LOCAL\nputs("debug");\n#endif\nputs("3");'),
    });
    expect(await folder.verdicts('run a.c')).toEqual({ 1: 'WA' });
    expect(await validate('a.c')).toMatchObject({ safe: true });
  });

  test('a failure for want of one is not held against the version once it is set', async () => {
    const { folder, validate } = onJudge('site = "kattis"', needing('OWN'));
    expect(await validate('a.c')).toMatchObject({ safe: false });
    folder.write({ 'cases/sum/problem.toml': 'site = "kattis"\njudge_macros = ["OWN"]' });
    expect(await validate('a.c')).toMatchObject({ safe: true });
  });
});

describeWith(['g++'], 'ac-library', () => {
  const FILES = {
    'a.cpp':
      '#include <cstdio>\n#include <atcoder/dsu>\n#include <atcoder/mine.hpp>\nint main() { printf("%d", one + two); }',
    'lib/atcoder/dsu': 'int one = 1;',
    'lib/atcoder/mine.hpp': 'int two = 2;',
  };

  test.each(['judge_includes = ["lib"]', 'flags = ["-Ilib"]'])(
    'is bundled only where the site lacks it, with %s',
    async (setting) => {
      const files = { ...FILES, 'arbiter.toml': `[languages.cpp]\n${setting}` };
      const [there, elsewhere] = await Promise.all(
        ['atcoder', 'codeforces'].map((site) => onJudge(`site = "${site}"`, files).validate('a.cpp')),
      );
      expect(there?.text).toMatch(/#include <atcoder\/dsu>[^]*int two/);
      expect(elsewhere?.text).toMatch(/int one[^]*int two/);
    },
  );
});

describeWith(['rustc'], 'Rust', () => {
  test("has Codeforces' cfg", async () => {
    const files = { 'a.rs': 'fn main() { println!("{}", if cfg!(ONLINE_JUDGE) { 3 } else { 4 }); }' };
    expect(await onJudge('site = "codeforces"', files).validate('a.rs')).toMatchObject({ safe: true });
  });
});

describeWith(['javac'], 'Java on Codeforces', () => {
  const DEEP = `public class Main {
    static int depth(int n) { return n == 0 ? 3 : Math.min(3, depth(n - 1)); }
    public static void main(String[] a) {
      // Compiled before it has ever returned, the method would be deoptimised frame by frame, for many seconds.
      for (int i = 0; i < 10000; i++) depth(5);
      System.out.println(depth(6000000));
    }
  }`;

  test('has its stack, unless the problem sets another', async () => {
    const config = 'site = "codeforces"\ntime_limit = "20s"';
    expect((await onJudge(config, { 'Main.java': DEEP }).validate('Main.java')).failed).toBe(
      'cases: RE on 1',
    );
    expect(
      await onJudge(`${config}\nstack_limit = "512MiB"`, { 'Main.java': DEEP }).validate('Main.java'),
    ).toMatchObject({ safe: true });
  });

  test('needs its public class first', async () => {
    const source =
      'class First {}\npublic class Main { public static void main(String[] a) { System.out.println(3); } }';
    expect(
      (await onJudge('site = "codeforces"', { 'Main.java': source }).validate('Main.java')).failed,
    ).toMatch(/^site: .*put it first/);
  });
});

describeWith(['gcc', 'python3'], "AtCoder's time", () => {
  test('is the larger of the two clocks', () => {
    const both = { clock: 'wall', countsBothClocks: true } as const;
    expect([timeOn(both, { cpuMs: 560, wallMs: 300 }), timeOn(both, { cpuMs: 1, wallMs: 300 })]).toEqual([
      560, 300,
    ]);
  });

  test.each([
    ['site = "atcoder"', 'TLE'],
    ['site = "atcoder"\nclock = "cpu"', 'AC'],
  ])('with %j, sleeping past the limit is %s', async (config, verdict) => {
    const { folder } = onJudge(`${config}\ntime_limit = "400ms"`, {
      'a.c': cProgram('usleep(700000); puts("3");'),
    });
    expect(await folder.verdicts('run a.c')).toEqual({ 1: verdict });
  });

  test.each([
    ['atcoder', 'TLE'],
    ['topcoder', 'AC'],
  ])('on %s, waiting for a slow tester is %s', async (site, verdict) => {
    const config = `site = "${site}"\nobjective = "max"\nclock = "wall"\ntime_limit = "1s"
      [scorer]\nkind = "score-line"\nfail_score = 0\ncommand = ["python3", "tester.py", "{solution}"]`;
    const tester = `import subprocess, sys, time
solution = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
solution.stdout.readline()
until = time.process_time() + 1.5
while time.process_time() < until: pass
solution.communicate(b'1\\n')
print('Score =', 5 * (solution.returncode == 0))`;
    const { folder } = onJudge(config, {
      'cases/sum/tester.py': tester,
      'a.py': 'print(flush=True)\ninput()',
    });
    expect(await folder.verdicts('run a.py')).toEqual({ 1: verdict });
  });
});

test('TypeScript goes to AtCoder with its type checks turned off', async () => {
  const { validate } = onJudge('site = "atcoder"', { 'a.ts': 'const n: number = "3";\nconsole.log(n);' });
  expect(await validate('a.ts')).toMatchObject({
    safe: true,
    text: expect.stringContaining('// @ts-nocheck\nconst n'),
  });
});

test.each(['codeforces', 'codingame', 'cses', 'kattis', 'yukicoder'])(
  '%s takes no source of 200 KB',
  async (site) => {
    const { validate } = onJudge(`site = "${site}"`, { 'a.js': `console.log(3);//${'x'.repeat(200_000)}` });
    expect((await validate('a.js')).failed).toMatch(/^source size/);
  },
);
