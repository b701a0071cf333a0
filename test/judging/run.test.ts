import { utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { ARBITER, cProgram, Folder, SUM, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';

const WRONG_ON_EVEN = cProgram('printf("%ld\\n", a % 2 ? a + b : 0);');

describeWith(['gcc'], 'run', () => {
  test('works in an empty folder with no config, and prints the documented JSON', async () => {
    const folder = new Folder({ ...sumCases(10, 'tests'), 'a.c': SUM });
    const document = await folder.json('run a.c --cases tests/');
    expect(document).toMatchObject({ schema: 1, exitCode: 0 });
    expect(document.runs).toMatchObject([
      {
        id: 1,
        status: 'complete',
        problem: 'tests',
        solution: 'a.c',
        version: expect.stringMatching(/^[0-9a-f]{8}$/),
        params: {},
      },
    ]);
    expect(document.runs[0].results.map((result) => result.case)).toEqual([
      '1',
      '2',
      '3',
      '4',
      '5',
      '6',
      '7',
      '8',
      '9',
      '10',
    ]);
    const number = expect.any(Number);
    expect(document.runs[0].results[0]).toMatchObject({
      repeat: 0,
      verdict: 'AC',
      score: null,
      cpuMs: number,
      wallMs: number,
      memoryKiB: number,
      message: '',
      metrics: {},
      data: {},
    });
    expect(folder.read('.arbiter/.gitignore')).toBe('*\n');
    expect((await folder.json('show')).runs).toEqual(document.runs);
  });

  test('a solution is named by path, file, stem or problem, from anywhere in the workspace', async () => {
    const folder = new Folder({
      ...sumCases(),
      ...sumCases(1, 'cases/b'),
      'solutions/sum/x.c': SUM,
      'solutions/sum/y.c': SUM,
      'solutions/b/y.c': SUM,
      'b.c': SUM,
    });
    const ran = async (args: string, cwd = '.') =>
      (await folder.json(args, { cwd: folder.path(cwd) })).runs.map(
        ({ problem, solution }) => `${problem}/${solution}`,
      );
    expect(await ran('run')).toEqual(['b/y.c', 'sum/x.c', 'sum/y.c']);
    expect(await ran('run sum x.c solutions/b/y.c')).toEqual(['sum/x.c', 'sum/y.c', 'b/y.c']);
    expect(await ran('run x sum/y b.c')).toEqual(['sum/x.c', 'sum/y.c', 'b/b.c']);
    expect(await ran('run y --problem b', 'cases/sum')).toEqual(['b/y.c']);
    expect(await ran('-C work run x', '..')).toEqual(['sum/x.c']);
    utimesSync(folder.path('solutions/sum/y.c'), new Date(), new Date(Date.now() + 60_000));
    expect(await ran('run --latest')).toEqual(['sum/y.c']);
    expect((await folder.arbiter('run y')).stderr).toContain('could be solutions/b/y.c or solutions/sum/y.c');
  });

  test('parameters and repeats reach the solution, and lists are swept', async () => {
    const report =
      'fprintf(stderr, "[DATA] seen = %s/%s/%s/%s\\n", getenv("T"), getenv("U"), getenv("ARBITER_REPEAT"), getenv("ARBITER_TIME_LIMIT_MS"));';
    const folder = new Folder({
      ...sumCases(),
      'a.c': cProgram(`${report} puts("3");`),
      'cases/sum/problem.toml': '[solutions."a.c"]\nparams = { T = 9, U = 0.5 }',
    });
    const { runs } = await folder.json([
      'run',
      'a.c',
      '--param',
      String.raw`T=1,$(x)\,y`,
      '--repeat',
      '2',
      '--time-limit',
      '1.5s',
    ]);
    expect(runs.flatMap(({ results }) => results.map(({ data }) => data.seen))).toEqual([
      '1/0.5/0/1500',
      '1/0.5/1/1500',
      '$(x),y/0.5/0/1500',
      '$(x),y/0.5/1/1500',
    ]);
    expect((await folder.arbiter('run a.c --param TYPO=1')).stderr).toContain(
      "TYPO: no solution's source mentions",
    );
  });

  test('--only and --where choose cases', async () => {
    const folder = new Folder({
      ...sumCases(12),
      ...sumCases(1, 'cases/sum/big'),
      'a.c': SUM,
      'cases/sum/problem.toml': 'features = ["A", "B"]',
    });
    const chosen = async (...flags: string[]) => Object.keys(await folder.verdicts(['run', 'a.c', ...flags]));
    expect(await chosen('--only', '1')).toEqual(['1']);
    expect(await chosen('--only', '1?', '--only', 'big')).toEqual(['10', '11', '12', 'big/1']);
    expect(await chosen('--where', 'A > 10 && B == 2')).toEqual(['11', '12']);
  });

  test('a failure shows where it differs, and a command that reproduces it', async () => {
    const folder = new Folder({ ...sumCases(2, "my tests/it's"), 'sub dir/a.c': WRONG_ON_EVEN });
    const { stdout, exitCode } = await folder.arbiter([
      'run',
      'sub dir/a.c',
      '--cases',
      'my tests',
      '--param',
      'X=a b',
    ]);
    expect(exitCode).toBe(1);
    expect(stdout).toContain('line 1, token 1: expected "4", got "0"');
    expect(stdout).toMatch(/expected {2}4\n\s+got {7}0\n\s+\^/);

    const command = /\$ (arbiter .*)/.exec(stdout)![1];
    const again = JSON.parse((await folder.shell(`${command} --json`)).stdout);
    expect(again.runs).toMatchObject([
      { params: { X: 'a b' }, results: [{ case: "it's/2", verdict: 'WA' }] },
    ]);

    folder.write({ 'sub dir/a.c': SUM });
    const afterTheFix = /\$ (arbiter .*)/.exec((await folder.arbiter('show')).stdout)![1];
    expect((await folder.shell(afterTheFix!)).exitCode).toBe(1);
  });

  test("a CE shows the compiler's words once", async () => {
    const folder = new Folder({ ...sumCases(5), 'a.c': cProgram('return missing_name;') });
    const summary =
      (await folder.arbiter('run a.c --json')).exitCode === 1 ? (await folder.arbiter('show')).stdout : '';
    expect(summary.match(/a\.c:\d+:\d+: error: .missing_name. undeclared/g)).toHaveLength(1);
  });

  test('the summary of 2,000 cases fits on two screens', async () => {
    const folder = new Folder({ ...sumCases(2000), 'a.c': SUM, 'b.c': WRONG_ON_EVEN });
    await folder.arbiter('run a.c b.c');
    const { stdout } = await folder.arbiter('show');
    expect(stdout.split('\n').length).toBeLessThan(80);
    expect(stdout).toMatch(/passed\s+2,000\/2,000\s+1,000\/2,000/);
    expect(stdout).toContain('990 more failures');
  });

  test('--input streams the output alone to stdout', async () => {
    const folder = new Folder({
      ...sumCases(2, 'tests'),
      'a.c': cProgram('fputs("thinking", stderr); printf("%ld\\n", a + b);'),
    });
    expect(await folder.arbiter('run a.c --input -', { input: '20 22' })).toMatchObject({
      stdout: '42',
      stderr: expect.stringMatching(/^thinking\nUNCHECKED/),
      exitCode: 0,
    });
    expect(await folder.arbiter('run a.c --input tests/2.in')).toMatchObject({
      stdout: '4',
      stderr: expect.stringContaining('\nAC\n'),
    });
  });

  test('--input shows output while the solution still runs', async () => {
    const folder = new Folder();
    folder.write({
      'a.c': cProgram(
        `puts("early"); fflush(stdout); while (access("${folder.path('seen')}", F_OK)) usleep(1000);`,
      ),
    });
    const running = folder.start('run a.c --input - --time-limit 20s', { input: '1 2' });
    running.stdout.once('data', () => folder.write({ seen: '' }));
    expect(await running).toMatchObject({ stdout: 'early', exitCode: 0 });
  });

  test('--save-outputs gives each solution a folder, and never overwrites an answer', async () => {
    const folder = new Folder({ ...sumCases(2), 'a.c': SUM, 'b.c': WRONG_ON_EVEN });
    await folder.arbiter('run a.c b.c --save-outputs saved');
    expect([folder.read('saved/a.c/2.out'), folder.read('saved/b.c/2.out')]).toEqual(['4\n', '0\n']);
    expect(await folder.arbiter('run b.c --save-outputs cases/sum')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('would overwrite'),
    });
    expect(folder.read('cases/sum/2.out')).toBe('4\n');
  });

  test('--failed reruns what is still failing, even after one case was tried alone', async () => {
    const folder = new Folder({ ...sumCases(6, 'tests'), 'a.c': WRONG_ON_EVEN });
    await folder.arbiter('run a.c --cases tests');
    expect(await folder.verdicts('run --failed')).toEqual({ 2: 'WA', 4: 'WA', 6: 'WA' });
    folder.write({ 'a.c': SUM });
    await folder.arbiter('run a.c --cases tests --only 4');
    expect(await folder.verdicts('run a.c --failed')).toEqual({ 2: 'AC', 6: 'AC' });
    expect(await folder.arbiter('run --failed')).toMatchObject({
      exitCode: 0,
      stdout: 'There are no failures to run again.',
    });
  });

  test('--fail-fast stops at the first failure', async () => {
    const folder = new Folder({ ...sumCases(6), 'a.c': WRONG_ON_EVEN });
    const { runs, exitCode } = await folder.json('run a.c --fail-fast -j 1');
    expect([exitCode, runs[0].status, runs[0].results.length]).toEqual([1, 'incomplete', 2]);
  });

  test('a declared failure counts as success, and its absence does not', async () => {
    const expecting = '[solutions."a.c"]\nexpect = "WA"\n[solutions."b.c"]\nexpect = "TLE"';
    const folder = new Folder({
      ...sumCases(2),
      'a.c': WRONG_ON_EVEN,
      'b.c': SUM,
      'cases/sum/problem.toml': expecting,
    });
    expect((await folder.arbiter('run a.c')).exitCode).toBe(0);
    expect(await folder.arbiter('run b.c')).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining('expected to get TLE'),
    });
  });
});

describeWith(['gcc', 'git'], 'the record of a run', () => {
  test('holds its commit, machine, tag and note', async () => {
    const folder = new Folder({ ...sumCases(), 'a.c': SUM });
    await folder.commit('first');
    const commit = (await folder.exec('git', ['rev-parse', 'HEAD'])).stdout;
    await folder.arbiter(['run', 'a.c', '--tag', 'v1', '--note', "it's; --"]);
    expect((await folder.json('show')).runs[0]).toMatchObject({
      git: { commit, dirty: false },
      machine: { cpu: expect.any(String) },
      tags: ['v1'],
      note: "it's; --",
    });
    expect((await folder.exec('git', ['status', '--porcelain'])).stdout).toBe('');
  });
});

describeWith(['gcc', 'script'], 'on a terminal', () => {
  const inTerminal = (folder: Folder, env: Record<string, string>) =>
    folder.exec(
      'script',
      ['-qec', `stty cols 100 rows 30; ${process.execPath} ${ARBITER} run a.c -j 1`, '/dev/null'],
      { env: { TERM: 'xterm', ...env } },
    );
  const slow = { ...sumCases(4), 'a.c': cProgram('usleep(250000); printf("%ld\\n", a + b);') };
  const COLOUR = new RegExp(`${String.fromCharCode(27)}\\[[\\d;]*m`);

  test('progress is redrawn in colour with the time left; a pipe gets plain lines', async () => {
    const folder = new Folder(slow);
    const { stdout } = await inTerminal(folder, {});
    expect(stdout).toMatch(/about \d+ s left/);
    expect(stdout).toMatch(COLOUR);
    const piped = (await folder.arbiter('run a.c')).all;
    expect(piped).not.toContain('\x1b');
    expect(piped.match(/^AC +a\.c +\d /gm)).toHaveLength(4);
  });

  test('NO_COLOR is respected', async () => {
    const { stdout } = await inTerminal(new Folder(slow), { NO_COLOR: '1' });
    expect(stdout).toContain('Passed: 4 AC');
    expect(stdout).not.toMatch(COLOUR);
  });
});

describe('a mistake names its cause and exits 2', () => {
  test.each([
    ['run a.c --tiem-limit 1s', {}, /unknown option '--tiem-limit'\n.*--time-limit/],
    ['run a.c -j 0', {}, /--jobs.*whole number from 1/],
    ['run a.c --time-limit 2000', {}, /--time-limit: 2000 has no unit: write "2000ms" or "2000s"/],
    ['run a.c --memory-limit lots', {}, /--memory-limit: expected a size/],
    ['run a.c --param T', {}, /--param: expected NAME=VALUE/],
    ['run a.c --only 7', {}, /--only: no case is named 7/],
    ['run a.c --where size<3', {}, /--where: .* no feature "size"/],
    ['run a.c --seeds 1..3', {}, /--seeds: problem sum has no generator/],
    ['run a.c --problem n-queens --seeds 9..1', {}, /--seeds: the range 9..1 runs backwards/],
    [
      'run a.c --problem n-queens --seeds 1..99999999999',
      {},
      /--seeds: .* above the limit of 1,000,000 cases/,
    ],
    ['run a.c --problem n-queens --seeds @gone.txt', {}, /--seeds: cannot read gone.txt: no such file/],
    ['run a.c --problem summ', {}, /no problem "summ".*\n.*Did you mean sum/],
    ['run a.c --cases nowhere', {}, /--cases: nowhere does not exist/],
    ['run a.c --input nothing.txt', {}, /--input: cannot read nothing.txt: no such file/],
    ['run b.c', {}, /cannot find the solution b.c/],
    ['run a.txt', { 'a.txt': '' }, /a.txt is in no language/],
    ['run a.c@v9', {}, /a.c@v9: there is no such version/],
    ['run --resume', {}, /--resume: there is no incomplete run/],
    ['-C nowhere run', {}, /-C: there is no folder nowhere/],
    ['show', {}, /nothing has been run here yet/],
    ['gen knights-and-pawns --seeds 0..3', {}, /seed 0 has no board/],
    [
      'score knights-and-pawns bad.in a.c',
      { 'bad.in': '2\n..\n.X\n' },
      /bad.in is not a valid input: line 3, column 2/,
    ],
    [
      'run a.c',
      { 'cases/sum/problem.toml': 'time_limt = "1s"' },
      /cases\/sum\/problem.toml: unknown key "time_limt".*"time_limit"/,
    ],
    [
      'run a.c',
      { 'cases/sum/problem.toml': 'time_limit = 2000' },
      /problem.toml: time_limit: 2000 has no unit/,
    ],
    ['run a.c', { 'cases/sum/problem.toml': '\ntime_limit = 2s' }, /problem.toml: line 2, column \d+/],
    [
      'run a.c',
      { 'cases/sum/problem.toml': '[scorer]\nkind = "token"' },
      /scorer.kind: expected "tokens" or/,
    ],
    [
      'run a.c',
      { 'cases/sum/problem.toml': '[scorer]\nabs_tolerence = 1' },
      /scorer: unknown key .*"abs_tolerance"/,
    ],
    ['run a.c', { 'arbiter.toml': 'jobs = "two"' }, /arbiter.toml: jobs: expected a/],
    ['run a.c', { 'arbiter.toml': '[languages.cxx]\nflags = []' }, /arbiter.toml: languages.cxx: /],
    [
      'run a.c',
      { 'cases/sum/1.ans': '4\n' },
      /two answers that differ: cases\/sum\/1.ans and cases\/sum\/1.out/,
    ],
  ])('%s %j', async (command, files, message) => {
    const folder = new Folder({ ...sumCases(), 'a.c': SUM, ...files });
    const { stderr, exitCode } = await folder.arbiter(command);
    expect(stderr).toMatch(message);
    expect(exitCode).toBe(2);
    expect(folder.has('.arbiter')).toBe(false);
  });
});
