import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cProgram, fixture, Folder, SUM, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';

const ECHO = '#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }';

/** Each row's script becomes a case, which the solution echoes to the stand-in checker. */
async function replies(
  config: string,
  rows: [script: string, verdict: string, score?: number | null, message?: string][],
) {
  const cases = rows.flatMap(([script], index) => [
    [`cases/p/${index}.in`, script],
    [`cases/p/${index}.ans`, 'x'],
  ]);
  const folder = new Folder({
    ...Object.fromEntries(cases),
    'a.c': ECHO,
    'cases/p/checker.c': readFileSync(fixture('tools/checker.c')),
    'cases/p/problem.toml': `${config}\nsource = "checker.c"\ntime_limit = "2s"`,
  });
  const results = await folder.results('run a.c');
  expect(folder.survivors()).toEqual([]);
  const wanted = rows.map(([, verdict, score = null, message = '']) => ({
    verdict,
    score,
    message: expect.stringContaining(message),
  }));
  return { folder, results, wanted };
}

describeWith(['gcc'], 'foreign checkers', () => {
  test('testlib', async () => {
    const { results, wanted } = await replies('[scorer]\nkind = "testlib"', [
      ['0 stderr ok 1 number', 'AC', null, 'ok 1 number'],
      ['1 stderr wrong answer 1st differs', 'WA', null, 'wrong answer 1st differs'],
      ['2 stderr x', 'PE'],
      ['8 stderr unexpected eof', 'PE'],
      ['3 stderr FAIL bad answer', 'JE', null, 'FAIL bad answer'],
      ['7 stderr points 1.0', 'AC', 1],
      ['7 stderr points 100', 'AC', 100],
      ['7 stderr points 0.75', 'WA', 0.75, 'a pass needs the full points'],
      ['7 stderr points 0', 'WA', 0],
      ['1 stderr wrong answer found:\nTraceback (most recent call last):', 'WA'],
      ['3 stderr partially correct (3) nearly', 'WA', 3],
      ['1 stderr Traceback (most recent call last):', 'JE'],
      ['0 crash', 'JE', null, 'SIGSEGV'],
      ['0 hang', 'JE', null, 'did not finish within its time limit of 2 s'],
    ]);
    expect(results).toMatchObject(wanted);
    expect(JSON.stringify(results)).not.toContain('JAVA_TOOL_OPTIONS');
  });

  test('kattis', async () => {
    const { results, wanted } = await replies('[scorer]\nkind = "kattis"', [
      ['42 stdout', 'AC'],
      ['43 judgemessage.txt too short', 'WA', null, 'too short'],
      ['42 score.txt 12.5', 'AC', 12.5],
      ['0 stdout', 'JE', null, 'not 42 or 43'],
      ['42 score_multiplier.txt 0.5', 'WA', 0.5],
      ['42 score_multiplier.txt 1.5', 'JE', null, 'takes 0 to 1'],
    ]);
    expect(results).toMatchObject(wanted);
  });

  test('exit-code', async () => {
    const { results, wanted } = await replies('[scorer]\nkind = "exit-code"', [
      ['0 stdout', 'AC'],
      ['5 stdout not a path', 'WA', null, 'not a path'],
      ['1 stderr Traceback (most recent call last):\nAssertionError', 'WA'],
      ['1 stderr Traceback (most recent call last):\nNameError', 'JE'],
      ['127 stderr not found', 'JE'],
      ['0 crash', 'JE'],
    ]);
    expect(results).toMatchObject(wanted);
  });

  test('score-line reads scores as written, and keeps a picture', async () => {
    const { results, wanted, folder } = await replies('objective = "max"\n[scorer]\nkind = "score-line"', [
      ['0 stdout Score = 0.75', 'AC', 0.75],
      ['0 stdout Seed = 0, Score = 9.8765424E7, RunTime = 3 ms', 'AC', 98765424],
      ['0 stderr Score = 0', 'AC', 0],
      ['0 stdout Score = 5\nScore = -12', 'AC', -12],
      ['0 vis.html <p>a picture', 'JE', null, 'no score line'],
      ['101 stdout Score = 5', 'JE', null, 'exit code 101'],
      ['0 stdout Score = 1,234,567, time = 3', 'AC', 1234567],
      ['0 stdout Score = 1,5', 'JE', null, 'set comma'],
    ]);
    expect(results).toMatchObject(wanted);
    expect((await folder.arbiter('show 4 --print picture')).stdout).toBe('<p>a picture');
  });

  test('score-line with its own pattern and a failing score', async () => {
    const config = `objective = "min"\n[scorer]\nkind = "score-line"\nfail_score = 0\npattern = '(?m)^\\s*(?P<score>\\d+)$'`;
    const { results, wanted } = await replies(config, [
      ['0 stdout 17', 'AC', 17],
      ['0 stdout out of range\n0', 'WA', null, 'out of range'],
    ]);
    expect(results).toMatchObject(wanted);
  });

  test('a command is found from the problem, gets its words as they are, and is part of the scorer', async () => {
    const folder = new Folder({
      ...sumCases(2),
      'cases/sum/3.in': '1 1',
      'a.c': SUM,
      'cases/sum/problem.toml':
        '[scorer]\nkind = "exit-code"\ncommand = ["sh", "my check.sh", "{output}", "{answer}", "$(touch x); y"]',
      'cases/sum/my check.sh': `cd / && cmp "$1" "$2" && [ "$3" = '$(touch x); y' ]`,
    });
    expect(await folder.verdicts('run a.c')).toEqual({ 1: 'AC', 2: 'AC', 3: 'UNCHECKED' });
    expect((await folder.json('score sum cases/sum/1.in cases/sum/2.out cases/sum/1.out')).verdict).toBe(
      'WA',
    );
    await folder.arbiter('baseline a.c');
    folder.write({ 'cases/sum/my check.sh': 'true' });
    expect((await folder.arbiter('check')).stderr).toContain('scorer of sum has changed');
  });

  test("a checker may be a folder of sources, and a slow one is no part of the solution's time", async () => {
    const folder = new Folder({
      ...sumCases(),
      'a.c': SUM,
      'cases/sum/problem.toml':
        'clock = "wall"\ntime_limit = "1s"\n[scorer]\nkind = "kattis"\nsource = "check"',
      'cases/sum/check/a.c': '#include "b.h"\nint main(void) { return verdict(); }',
      'cases/sum/check/b.h': 'int verdict(void);',
      'cases/sum/check/b.c': '#include <unistd.h>\nint verdict(void) { usleep(1200000); return 42; }',
    });
    expect(await folder.verdicts('run a.c')).toEqual({ 1: 'AC' });
    folder.write({ 'cases/sum/check/b.c': 'broken' });
    expect(await folder.arbiter('run a.c')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('the checker does not compile'),
    });
  });
});

describeWith(['gcc'], 'a module scorer', () => {
  const config = 'objective = "min"\n[scorer]\nkind = "module"\npath = "scorer.ts"';

  test('in TypeScript has the interface of the built-in problems', async () => {
    const folder = new Folder({
      'a.c': SUM,
      'cases/p/problem.toml': config,
      'cases/p/parse.ts': 'export const first = (bytes: Buffer): number => parseInt(bytes.toString());',
      'cases/p/scorer.ts': `import { first } from './parse.js';
        export default {
          generate: (seed: bigint) => seed + ' 10',
          validateInput: (input: Buffer) => (first(input) === 3 ? 'three is not allowed' : undefined),
          features: (input: Buffer) => ({ size: first(input) }),
          render: () => '<svg/>',
          async score({ input, output }) {
            console.log('noise');
            if (first(input) === 4) throw new Error('oops');
            return first(input) === 5 ? { verdict: 'OK' } : { verdict: 'AC', score: first(output), metrics: { half: 0.5 } };
          },
        };`,
    });
    expect(await folder.results('run a.c --seeds 0,3..5')).toMatchObject([
      { verdict: 'AC', score: 10, seed: '0', features: { size: 0 }, metrics: { half: 0.5 } },
      { verdict: 'JE', message: expect.stringContaining('three is not allowed') },
      { verdict: 'JE', message: 'cases/p/scorer.ts: score failed: oops' },
      { verdict: 'JE', message: expect.stringContaining('verdict: expected "AC"') },
    ]);
    expect((await folder.arbiter('show seed-0 --print picture')).stdout).toBe('<svg/>');
  });

  test('that cannot be loaded is an error that names it', async () => {
    const folder = new Folder({
      ...sumCases(),
      'a.c': SUM,
      'cases/sum/problem.toml': config,
      'cases/sum/scorer.ts': 'export const x = ;',
    });
    expect(await folder.arbiter('run a.c')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('cases/sum/scorer.ts: it cannot be loaded'),
    });
  });
});

describeWith(['gcc'], 'generators and validators', () => {
  test.each([
    ['one seed at a time', 'args = ["7"]', 'printf("%s %s\\n", argv[1], argv[2]);'],
    [
      'a list of seeds',
      'args = ["{seeds}", "-d", "{dir}"]',
      'char seed[30]; fscanf(fopen(argv[1], "r"), "%29s", seed); chdir(argv[3]); fprintf(fopen("0000.txt", "w"), "%s 7", seed);',
    ],
  ])('%s', async (_how, args, body) => {
    const folder = new Folder({
      'a.c': SUM,
      'cases/p/gen.c': `#include <stdio.h>\n#include <unistd.h>\nint main(int argc, char **argv) { ${body} }`,
      'cases/p/valid.c': cProgram('if (a == 2) { fputs("two is too even", stderr); return 3; }'),
      'cases/p/problem.toml': `features = ["A", "B"]\n[generator]\nsource = "gen.c"\n${args}\n[validator]\nsource = "valid.c"`,
    });
    expect(await folder.results('run a.c --seeds 0,2')).toMatchObject([
      { verdict: 'UNCHECKED', features: { A: 0, B: 7 } },
      { verdict: 'JE', message: 'seed-2 is not a valid input: two is too even' },
    ]);
    await folder.arbiter('gen p --seeds 18446744073709551615,5 --where A>5');
    expect([folder.read('cases/p/seed-18446744073709551615.in'), folder.has('cases/p/seed-5.in')]).toEqual([
      '18446744073709551615 7\n',
      false,
    ]);
  });
});

describeWith(['gcc', 'cargo'], 'Cargo', () => {
  test('builds a single file against a manifest, and notices a changed crate', async () => {
    const folder = new Folder({
      ...sumCases(),
      'a.rs': 'fn main() { println!("{}", helper::VALUE); }',
      'b.rs': 'fn main() { println!("{}", helper::VALUE + 1); }',
      'arbiter.toml': '[languages.rust]\ncargo_toml = "Cargo.toml"',
      'Cargo.toml':
        '[package]\nname = "mine"\nversion = "0.1.0"\nedition = "2021"\n[[bin]]\nname = "z"\npath = "z.rs"\n[dependencies]\nhelper = { path = "helper" }',
      'helper/Cargo.toml': '[package]\nname = "helper"\nversion = "0.1.0"',
      'helper/src/lib.rs': 'pub const VALUE: i32 = 3;',
    });
    const verdicts = async () =>
      (await folder.json('run a.rs b.rs')).runs.map(({ results }) => results[0].verdict);
    expect(await verdicts()).toEqual(['AC', 'WA']);
    folder.write({ 'helper/src/lib.rs': 'pub const VALUE: i32 = 2;' });
    expect(await verdicts()).toEqual(['WA', 'AC']);
  });
});

describeWith(['gcc', 'python3'], 'a checker that is a script', () => {
  test.each(['source = "check.py"', 'command = ["python3", "check.py"]'])(
    'with %s has its helpers, and they are part of the scorer',
    async (program) => {
      const folder = new Folder({
        ...sumCases(),
        'a.c': SUM,
        'cases/sum/problem.toml': `objective = "max"\n[scorer]\nkind = "score-line"\n${program}`,
        'cases/sum/check.py': 'import sys, helper\nprint("Score =", helper.VALUE)',
      });
      for (const value of [100, 7]) {
        folder.write({ 'cases/sum/helper.py': `VALUE = ${value}` });
        expect((await folder.json('run a.c')).runs[0].summary).toMatchObject({ total: value, relative: 1 });
      }
      folder.write({
        'cases/sum/problem.toml': `[scorer]\nkind = "testlib"\n${program.replace('check', 'chek')}`,
      });
      expect(await folder.arbiter('run a.c')).toMatchObject({
        exitCode: 2,
        stderr: expect.stringContaining('cases/sum/chek.py'),
      });
    },
  );
});
