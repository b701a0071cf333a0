// A stored build or result stands in only while all that it read is unchanged.
import { renameSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';

import { FakeContest } from '../support/fake-contest.ts';
import { cProgram, Folder } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';

const ONE_CASE = { 'cases/a/1.in': '1 1', 'cases/a/1.out': '2' };
const PRINTS_X = cProgram('printf("%d\\n", X);');

describeWith(['gcc', 'rustc'], 'a build', () => {
  const verdictOf = async (folder: Folder, name = 'a.c', env = {}) =>
    (await folder.results(`run ${name}`, { env }))[0]?.verdict;
  const wasCached = async (folder: Folder, name: string) =>
    (await folder.arbiter(`run ${name} --events`)).stdout.includes('"cached":true');

  test("follows the compiler's variables", async () => {
    const folder = new Folder({
      ...ONE_CASE,
      'a.c': `#include <my.h>\n${PRINTS_X}`,
      'one/my.h': '#define X 1',
      'two/my.h': '#define X 2',
    });
    const under = (name: string) => verdictOf(folder, 'a.c', { CPATH: folder.path(name) });
    expect([await under('one'), await under('two')]).toEqual(['WA', 'AC']);
  });

  test('follows a header that keeps its size and time, under a command of its own', async () => {
    const folder = new Folder({
      ...ONE_CASE,
      'a.c': PRINTS_X,
      'arbiter.toml':
        '[languages.c]\nflags = ["-include", "my.h"]\nbuild = ["gcc", "{flags}", "{source}", "-o", "{binary}"]',
    });
    const verdicts: unknown[] = [];
    for (const value of [1, 2]) {
      folder.write({ 'my.h': `#define X ${value}` });
      utimesSync(folder.path('my.h'), 1000, 1000);
      verdicts.push(await verdictOf(folder));
    }
    expect([...verdicts, await wasCached(folder, 'a.c')]).toEqual(['WA', 'AC', true]);
  });

  test('follows a library', async () => {
    const folder = new Folder({
      ...ONE_CASE,
      'a.c': `int f(void);\n#define X f()\n${PRINTS_X}`,
      'arbiter.toml':
        '[languages.c]\nflags = ["-L", "."]\nbuild = ["gcc", "{source}", "{flags}", "-lf", "-o", "{binary}"]',
    });
    const withValue = async (value: number) => {
      await folder.shell(
        `echo 'int f(void) { return ${value}; }' | gcc -x c -c - -o f.o && ar rc libf.a f.o`,
      );
      return verdictOf(folder);
    };
    expect([await withValue(1), await withValue(2)]).toEqual(['WA', 'AC']);
  });

  test('follows a file that Rust includes', async () => {
    const folder = new Folder({ ...ONE_CASE, text: '1' });
    folder.write({ 'a.rs': `fn main() { print!("{}", include_str!("${folder.path('text')}")); }` });
    expect([await verdictOf(folder, 'a.rs'), await wasCached(folder, 'a.rs')]).toEqual(['WA', true]);
    folder.write({ text: '2' });
    expect(await verdictOf(folder, 'a.rs')).toBe('AC');
  });

  test('by an unknown program is kept only if build_inputs says what it reads', async () => {
    const folder = new Folder({ ...ONE_CASE, 'a.x': '', text: '1' });
    const config = `[languages.x]\nextensions = [".x"]\nbuild = ["sh", "-c", "cat ${folder.path('text')} > out"]\nrun = ["cat", "{dir}/out"]\n`;
    for (const [inputs, isKept] of [
      ['', false],
      ['build_inputs = ["text"]', true],
    ] as const) {
      folder.write({ 'arbiter.toml': config + inputs, text: '1' });
      expect([await verdictOf(folder, 'a.x'), await wasCached(folder, 'a.x')]).toEqual(['WA', isKept]);
      folder.write({ text: '2' });
      expect(await verdictOf(folder, 'a.x')).toBe('AC');
    }
  });
});

const WEIGHED = 'print("Score =", 1000 + int(open(sys.argv[2]).read()) * W)';

describe('a stored result', () => {
  const problem = (lines: string) => `objective = "max"\n[scorer]\nkind = "score-line"\n${lines}`;

  test.each([
    ['a file in the arguments of a built checker', 'source = "ck.py"\nargs = ["w.cfg"]', 'w.cfg', true],
    ['a module of a package', 'command = ["python3", "ck.py"]', 'lib/rules.py', true],
    ['a module that a package imports in turn', 'source = "ck.py"', 'lib/deep/more.py', true],
    ['a class in a folder', 'command = ["java", "-cp", "classes", "Ck"]', 'classes/Ck.class', true],
    ['a file that the checker opens beside itself', 'command = ["python3", "ck.py"]', 'table.json', false],
  ])('is not reused after a change to %s', async (_what, lines, file, isNewScorer) => {
    const contest = new FakeContest(6, { problem: problem(lines) }).save('1').save('2', 'b.py');
    const files = {
      'ck.py': 'from lib.rules import W\nopen("table.json")',
      'lib/rules.py': 'from .deep import more',
      [file]: '1',
    };
    contest.write(Object.fromEntries(Object.entries(files).map(([name, text]) => [`cases/p/${name}`, text])));
    const reused = async () =>
      (await contest.api.compare({ solutions: ['a.py', 'b.py'] }).result).comparisons[0]?.reused;
    expect([await reused(), await reused()]).toEqual([0, 6]);
    contest.write({ [`cases/p/${file}`]: '22' });
    // A file that nothing names shows only in the scores.
    if (!isNewScorer) contest.executor.behaviour = ({ input }) => 10 * Number(input);
    expect((await contest.api.history.rankings()).rankings[0]?.outdated.length !== 0).toBe(isNewScorer);
    expect(await reused()).toBe(0);
  });

  test("stays ranked when a flag changes that the checker's text does not name", async () => {
    const contest = new FakeContest(3).save('1');
    const withFlags = async (flags: string) => {
      contest.write({
        'cases/p/ck.c': 'int main() { return W; }',
        'cases/p/problem.toml': problem(`source = "ck.c"\n[languages.c]\nflags = [${flags}]`),
      });
      return (await contest.api.history.rankings()).rankings[0]?.leaderboard.length;
    };
    await withFlags('"-DW=1"');
    await contest.api.run().result;
    expect([await withFlags('"-DW=1", "-O3", "-DLOCAL"'), await withFlags('"-DW=2"')]).toEqual([1, 0]);
  });

  test('is not reused after a change to how the solution is run', async () => {
    const contest = new FakeContest(6).save('1').save('2', 'b.py');
    const reused = async () =>
      (await contest.api.compare({ solutions: ['a.py', 'b.py'] }).result).comparisons[0]?.reused;
    expect([await reused(), await reused()]).toEqual([0, 6]);
    contest.write({ 'arbiter.toml': '[languages.python]\nflags = ["-O"]' });
    expect(await reused()).toBe(0);
  });

  test('is never a failure', async () => {
    const contest = new FakeContest(9).save('1').save('null', 'b.py');
    await contest.api.compare({ solutions: ['a.py', 'b.py'] }).result;
    contest.executor.behaviour = () => 1;
    expect((await contest.api.compare({ solutions: ['a.py', 'b.py'] }).result).comparisons).toMatchObject([
      { newFailures: [] },
    ]);
  });
});

describeWith(['gcc', 'python3'], 'a checker that is a command', () => {
  const files = {
    ...Object.fromEntries([1, 2, 3, 4].map((n) => [`cases/p/${n}.in`, `${n} 0`])),
    'cases/p/problem.toml':
      'objective = "max"\n[scorer]\nkind = "score-line"\ncommand = ["python3", "-B", "ck.py"]',
    'cases/p/ck.py': `import sys\nfrom lib.rules import W\n${WEIGHED}`,
    'cases/p/lib/rules.py': 'W = 1',
  };

  test('is kept as it was for the run that began with it', async () => {
    const folder = new Folder(files);
    folder.write({
      'a.c': cProgram(
        `if (a == 2) fputs("W = 500", fopen("${folder.path('cases/p/lib/rules.py')}", "w")); puts("1");`,
      ),
    });
    expect((await folder.results('run a.c -j 1')).map(({ score }) => score)).toEqual([
      1001, 1001, 1001, 1001,
    ]);
    expect((await folder.results('run a.c --only 1'))[0]?.score).toBe(1500);
  });

  test('is found again after the workspace has moved', async () => {
    const folder = new Folder({ ...files, 'a.c': cProgram('puts("1"); return a == 2;') });
    await folder.arbiter('run a.c -j 1 --fail-fast');
    renameSync(folder.root, `${folder.outer}/moved`);
    const { runs } = await folder.json('run --resume', { cwd: `${folder.outer}/moved` });
    expect(runs).toMatchObject([{ status: 'complete', summary: { verdicts: { AC: 3, RE: 1 } } }]);
  });
});
