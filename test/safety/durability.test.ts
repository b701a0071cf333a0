import { readFileSync } from 'node:fs';
import Sqlite from 'libsql';
import { expect, test, vi } from 'vitest';
import { ARBITER, cProgram, Folder, PATIENTLY, SUM, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';

/** Logs each case that it starts. From case 4 on it hangs, with a runaway child, until the file `go` exists. */
function stalling(folder: Folder) {
  folder.write({
    'a.c': cProgram(`FILE *log = fopen("${folder.path('log')}", "a"); fprintf(log, "%ld ", a); fclose(log);
      if (a >= 4 && access("${folder.path('go')}", F_OK)) { if (fork() == 0) setsid(); sleep(120); }
      printf("%ld\\n", a + b);`),
  });
  const running = folder.start('run a.c -j 1 --time-limit 60s');
  let printed = '';
  running.stdout.on('data', (chunk) => (printed += chunk));
  const stalled = vi.waitFor(
    () => expect([printed.match(/^AC/gm)?.length, folder.read('log')]).toEqual([3, '1 2 3 4 ']),
    PATIENTLY,
  );
  return { running, stalled };
}

describeWith(['gcc'], 'an interrupted run', () => {
  test.each([
    ['SIGINT', 130],
    ['SIGTERM', 130],
    ['SIGKILL', undefined],
  ] as const)(
    'after %s nothing survives, finished cases are kept, and --resume runs the rest',
    async (signal, exitCode) => {
      const folder = new Folder(sumCases(6));
      const { running, stalled } = stalling(folder);
      await stalled;
      process.kill(running.pid!, signal);
      expect((await running).exitCode).toBe(exitCode);
      await vi.waitFor(() => expect(folder.survivors()).toEqual([]), PATIENTLY);
      expect((await folder.json('show')).runs).toMatchObject([
        { status: 'incomplete', results: { length: 3 } },
      ]);

      folder.write({ go: '', log: '', 'a.c': 'edited since, and no longer C' });
      expect((await folder.arbiter('run a.c --resume --time-limit 1s')).stderr).toContain(
        'was started with --time-limit "60s"',
      );
      expect(await folder.json('run --resume')).toMatchObject({
        exitCode: 0,
        runs: [{ id: 1, status: 'complete', results: { length: 6 } }],
      });
      expect(folder.read('log')).toBe('4 5 6 ');
    },
  );

  test('a run that is still going can be neither resumed nor cleaned away', async () => {
    const folder = new Folder(sumCases(4));
    const { running, stalled } = stalling(folder);
    await stalled;
    expect(await folder.arbiter('run --resume')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('still going'),
    });
    expect(await folder.arbiter('clean')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('another arbiter command'),
    });
    running.kill('SIGINT');
    await running;
  });
});

describeWith(['gcc'], 'the history', () => {
  test('runs that start together in a new workspace are all recorded whole', async () => {
    const folder = new Folder({ ...sumCases(100), 'a.c': SUM });
    const documents = await Promise.all([1, 2, 3, 4].map(() => folder.json('run a.c --time-limit 20s')));
    expect(documents.map(({ runs }) => runs[0].id).toSorted((left, right) => left - right)).toEqual([
      1, 2, 3, 4,
    ]);
    for (const id of [1, 2, 3, 4]) {
      expect((await folder.json(`show --run ${id}`)).runs).toMatchObject([
        { status: 'complete', results: { length: 100 } },
      ]);
    }
  });

  const fromTheFuture = (file: string) => {
    const database = new Sqlite(file);
    database.exec('PRAGMA user_version = 999; PRAGMA wal_checkpoint(TRUNCATE)');
    database.close();
    return readFileSync(file);
  };
  test.each([
    ['replaced by text', () => Buffer.from('not a database, but somebody may want it'), /is damaged/],
    ['cut short', (file: string) => readFileSync(file).subarray(0, 10_000), /is damaged/],
    [
      'overwritten in the middle',
      (file: string) => readFileSync(file).fill(0xaa, 16_384, 32_768),
      /is damaged/,
    ],
    ['in a newer format', fromTheFuture, /format 999, from a newer arbiter/],
  ])('%s is reported and left as it is', async (_how, damage, message) => {
    const folder = new Folder({ ...sumCases(), 'a.c': SUM });
    await folder.arbiter('run a.c');
    const file = folder.path('.arbiter/history.db');
    const damaged = damage(file);
    folder.write({ '.arbiter/history.db': damaged });
    for (const command of ['run a.c', 'show', 'clean']) {
      expect(await folder.arbiter(command)).toMatchObject({
        exitCode: 2,
        stderr: expect.stringMatching(message),
      });
    }
    expect(readFileSync(file).equals(damaged)).toBe(true);
  });

  test('clean frees outputs and builds, and keeps scores and sources', async () => {
    const folder = new Folder({ ...sumCases(), 'a.c': cProgram('printf("3%3000000s", "");') });
    const { runs } = await folder.json('run a.c --tag first');
    expect(
      (await folder.json('clean', { env: { XDG_CACHE_HOME: folder.path('cache') } })).freedBytes,
    ).toBeGreaterThan(3_000_000);
    expect(folder.has('.arbiter/builds')).toBe(false);
    expect((await folder.json('show')).runs).toEqual(runs);
    expect((await folder.arbiter('show 1 --print output')).stderr).toContain('removed by arbiter clean');
    folder.write({ 'a.c': 'gone' });
    expect(await folder.verdicts('run a.c@first')).toEqual({ 1: 'AC' });
  });
});

describeWith(['gcc', 'bwrap'], 'a full disk', () => {
  test.each([
    ['small outputs', 20_000],
    ['large outputs', 100_000],
  ])('with %s keeps what was reported, and the run can be resumed', async (_size, padding) => {
    const folder = new Folder({
      ...sumCases(100),
      'a.c': cProgram(`usleep(40000); printf("%ld%${padding}s", a + b, "");`),
      '.arbiter/.keep': '',
    });
    const script = `
      arbiter() { "${process.execPath}" "${ARBITER}" "$@"; }
      head -c 30000000 /dev/zero > .arbiter/ballast
      arbiter run a.c > first.txt 2> error.txt; echo $? > code.txt
      rm -f .arbiter/history.db-shm
      cat /dev/zero >> .arbiter/ballast
      arbiter show --json > shown.json
      rm .arbiter/ballast
      arbiter run --resume --json > resumed.json`;
    await folder.exec('bwrap', [
      '--dev-bind',
      '/',
      '/',
      '--size',
      '31500000',
      '--tmpfs',
      folder.path('.arbiter'),
      'bash',
      '-c',
      script,
    ]);

    expect([folder.read('code.txt'), folder.read('error.txt')]).toEqual([
      '2\n',
      expect.stringContaining('the disk is full'),
    ]);
    const reported = folder.read('first.txt').match(/^AC/gm)?.length ?? 0;
    expect(reported).toBeGreaterThan(0);
    expect(JSON.parse(folder.read('shown.json')).runs).toMatchObject([
      { status: 'incomplete', results: { length: reported } },
    ]);
    expect(JSON.parse(folder.read('resumed.json')).runs).toMatchObject([
      { status: 'complete', results: { length: 100 } },
    ]);
  });
});
