// Deliberately bad solutions, through the real command. "Right" means printing 3 for the input "1 2".
import { readdirSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cProgram, fixture, Folder, SUM, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';

// Generous where a test is not about time, so that a busy machine changes no verdict.
const ROOMY = ['--time-limit', '20s'];

async function judge(file: string, flags = ROOMY, folder = new Folder(sumCases())) {
  const { runs, exitCode } = await folder.json(['run', fixture(`bad/${file}`), ...flags]);
  expect(folder.survivors()).toEqual([]);
  return { ...runs[0].results[0], commandExit: exitCode, folder };
}

describeWith(['gcc'], 'processes', () => {
  test.each(['leaves-spinning-child.c', 'leaves-daemon.c', 'hops-processes.c'])(
    '%s gets its verdict, and nothing survives',
    async (file) => {
      expect(await judge(file)).toMatchObject({ verdict: 'AC', commandExit: 0 });
    },
  );

  test('a child that has left the process group still counts towards the time', async () => {
    const result = await judge('waits-for-escaped-child.c', ['--time-limit', '200ms']);
    expect(result.verdict).toBe('TLE');
    expect(result.cpuMs).toBeGreaterThan(50);
  });

  test('runaway process creation is stopped', async () => {
    expect(await judge('forks-many.c')).toMatchObject({
      verdict: 'RE',
      message: expect.stringContaining('256 processes'),
    });
  });

  test("killing the supervisor is the judge's failure on that case alone", async () => {
    const folder = new Folder(sumCases(3));
    const { runs, exitCode } = await folder.json(['run', fixture('bad/kills-its-parent.c'), '-j', '1']);
    expect(runs[0].results.map(({ verdict }) => verdict)).toEqual(['JE', 'AC', 'AC']);
    expect(exitCode).toBe(2);
  });

  test('when quick cases wait in line, no more run at once, and a killed supervisor costs one case', async () => {
    const folder = new Folder(sumCases(600));
    const lock = folder.path('lock');
    folder.write({
      'a.c': cProgram(`if (a == 500) kill(getppid(), 9), _exit(0);
        if (symlink("x", "${lock}") || unlink("${lock}")) return 1;
        printf("%ld\\n", a + b);`).replace(/^/, '#include <signal.h>\n'),
    });
    const failures = (await folder.results('run a.c -j 1')).filter(({ verdict }) => verdict !== 'AC');
    expect(failures).toMatchObject([{ case: '500', verdict: 'JE' }]);
  });

  test('each case starts in an empty folder, and none is left behind', async () => {
    const folder = new Folder(sumCases(4));
    const verdicts = await folder.verdicts(['run', fixture('bad/litters.c'), '-j', '1']);
    expect(Object.values(verdicts)).toEqual(['AC', 'AC', 'AC', 'AC']);
    expect(readdirSync(folder.env.TMPDIR!)).toEqual([]);
  });
});

describeWith(['gcc'], 'time', () => {
  test.each(['sleeps.c', 'stops-itself.c'])('%s is stopped by the wall clock', async (file) => {
    const result = await judge(file, ['--time-limit', '100ms']);
    expect(result).toMatchObject({
      verdict: 'TLE',
      message: expect.stringContaining('sleeps or waits'),
      commandExit: 1,
    });
  });

  test('an endless loop is stopped although it ignores signals', async () => {
    expect(await judge('spins.c', ['--time-limit', '100ms'])).toMatchObject({
      verdict: 'TLE',
      signal: 'SIGKILL',
    });
  });

  test('stdin ends', async () => {
    expect((await judge('reads-past-end.c')).verdict).toBe('AC');
  });

  test.each(['slightly-slow.c', 'slow-in-threads.c', 'slow-in-children.c'])(
    '%s is TLE, with all of its time counted',
    async (file) => {
      expect((await judge(file, ['--time-limit', '400ms'])).verdict).toBe('TLE');
      const unhurried = await judge(file);
      expect(unhurried.verdict).toBe('AC');
      expect(unhurried.cpuMs).toBeGreaterThanOrEqual(449);
    },
  );

  test('the wall clock counts sleep, and the CPU clock does not', async () => {
    const folder = new Folder({ ...sumCases(), 'nap.c': cProgram('usleep(600000); puts("3");') });
    expect(await folder.verdicts('run nap.c --time-limit 500ms')).toEqual({ 1: 'AC' });
    folder.write({ 'cases/sum/problem.toml': 'clock = "wall"' });
    const [result] = await folder.results('run nap.c --time-limit 500ms');
    expect(result).toMatchObject({
      verdict: 'TLE',
      message: expect.stringContaining('of wall time; the limit is 500 ms'),
    });
  });

  test('more jobs than cores under a wall-clock limit is warned about', async () => {
    const folder = new Folder({ ...sumCases(), 'a.c': SUM, 'cases/sum/problem.toml': 'clock = "wall"' });
    expect((await folder.arbiter('run a.c -j 1024')).stderr).toContain('timings are unreliable');
    expect((await folder.arbiter('run a.c -j 1')).stderr).toBe('');
  });
});

describeWith(['gcc'], 'output', () => {
  test.each([
    ['floods-stdout.c', 'to stdout'],
    ['floods-stderr.c', 'to stderr'],
    ['floods-file.c', 'a file'],
  ])('%s is OLE, and little of it is stored', async (file, words) => {
    const { verdict, message, folder } = await judge(file);
    expect([verdict, message]).toEqual(['OLE', expect.stringContaining(words)]);
    expect(statSync(folder.path('.arbiter/history.db')).size).toBeLessThan(1 << 20);
    const { stdout } = await folder.arbiter(
      `show 1 --print ${file === 'floods-stderr.c' ? 'stderr' : 'output'}`,
    );
    expect(stdout.length).toBeLessThan(100_000);
  });

  test('output of exactly the limit passes, and one byte more does not', async () => {
    const folder = new Folder({
      ...sumCases(8),
      'a.c': SUM,
      'cases/sum/problem.toml': 'output_limit = "2B"',
    });
    expect(await folder.verdicts('run a.c --only 7 --only 8')).toEqual({ 7: 'AC', 8: 'OLE' });
  });

  test('a 20 MB answer and an ignored 50 MB input are judged as usual', async () => {
    const folder = new Folder({
      'cases/big/1.in': '1 2\n'.repeat(12_500_000),
      'cases/big/1.out': '123456789\n'.repeat(2_000_000),
      'a.c':
        '#include <stdio.h>\nint main(void) { for (int i = 0; i < 2000000; i++) fputs("123456789 ", stdout); }',
    });
    expect(await folder.verdicts(['run', 'a.c', ...ROOMY])).toEqual({ 1: 'AC' });
    expect((await folder.shell('arbiter show 1 --print output | wc -c')).stdout.trim()).toBe('20000000');
  });

  test('junk bytes are WA, shown escaped and stored raw', async () => {
    const { verdict, message, folder } = await judge('prints-junk.c');
    expect([verdict, message]).toEqual(['WA', expect.stringContaining(String.raw`"\xFF\x00\x1B[2J"`)]);
    for (const command of ['show', 'show 1'])
      expect((await folder.arbiter(command)).all).not.toContain('\x1b');
    expect((await folder.shell('arbiter show 1 --print output | od -An -tx1')).stdout.trim()).toBe(
      'ff 00 1b 5b 32 4a 0a',
    );
  });

  test('junk bytes are PE where the scorer defines a format', async () => {
    const result = await judge('prints-junk.c', ['--problem', 'knights-and-pawns', '--seeds', '1']);
    expect(result).toMatchObject({ verdict: 'PE', message: expect.stringContaining(String.raw`\xFF`) });
  });

  test('stderr is free for debugging, and its data cannot set the score', async () => {
    const result = await judge('logs.c');
    expect(result).toMatchObject({
      verdict: 'AC',
      score: null,
      metrics: {},
      data: { steps: 12, mode: 'fast', score: 999 },
    });
  });
});

describeWith(['gcc'], 'crashes', () => {
  test('an abort names the signal and keeps the log', async () => {
    const { verdict, message, folder } = await judge('aborts.c');
    expect([verdict, message]).toEqual(['RE', expect.stringContaining('SIGABRT')]);
    expect((await folder.arbiter('show 1 --print stderr')).stdout).toBe('last words');
    expect((await folder.arbiter('show')).stdout).toContain('last words');
  });

  test.each([3, 127])('exit code %i is RE', async (code) => {
    expect(await judge(`exits-${code}.c`)).toMatchObject({
      verdict: 'RE',
      message: `exit code ${code}`,
      exitCode: code,
    });
  });

  test('a solution that passed and now crashes shows nothing stale', async () => {
    const folder = new Folder({ ...sumCases(), 'a.c': SUM });
    await folder.arbiter('run a.c --save-outputs saved');
    expect(folder.read('saved/1.out')).toBe('3\n');
    folder.write({ 'a.c': cProgram('abort();') });
    expect((await folder.results('run a.c --save-outputs saved'))[0]).toMatchObject({
      verdict: 'RE',
      score: null,
    });
    expect(folder.read('saved/1.out')).toBe('');
    expect((await folder.arbiter('show 1 --print output')).stdout).toBe('');
    folder.write({ 'a.c': 'not C' });
    expect(await folder.verdicts('run a.c')).toEqual({ 1: 'CE' });
  });
});

describeWith(['gcc', 'g++'], 'memory', () => {
  const under = (limit: string) => [...ROOMY, '--memory-limit', limit];

  test("a small program's memory is its own, however much arbiter holds", async () => {
    const folder = new Folder({
      ...sumCases(),
      'a.c': SUM,
      'hog.cjs': 'globalThis.hog = Buffer.alloc(300 << 20, 1);',
    });
    const [result] = await folder.results('run a.c', {
      env: { NODE_OPTIONS: `--require ${folder.path('hog.cjs')}` },
    });
    expect(result.memoryKiB).toBeGreaterThan(200);
    expect(result.memoryKiB).toBeLessThan(3000);
  });

  test.each([
    ['takes-600-mib.c', '256MiB', 'MLE'],
    ['reserves-600-mib.c', '256MiB', 'AC'],
    ['asks-for-everything.cpp', '256MiB', 'MLE'],
    ['memory-in-children.c', '100MiB', 'MLE'],
    ['shares-memory.c', '100MiB', 'AC'],
    ['recurses.cpp', '256MiB', 'AC'],
    ['recurses.cpp', '16MiB', 'MLE'],
  ])('%s under %s is %s', async (file, limit, verdict) => {
    expect((await judge(file, under(limit))).verdict).toBe(verdict);
  });
});

describeWith(['gcc', 'javac'], 'memory in Java', () => {
  test('running out of heap is MLE', async () => {
    expect((await judge('TakesTooMuch.java', [...ROOMY, '--memory-limit', '256MiB'])).verdict).toBe('MLE');
  });
});
