import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cProgram, fixture, Folder, PATIENTLY, SUM, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { essence, follow, onQueue, startRedis, startWorker } from '../support/queue.ts';
import { scoredProblem, scoring } from '../support/scored.ts';

const tool = (name: string) => readFileSync(fixture(`tools/${name}`), 'utf8');
const SANDBOXED = { flags: [] };

/** The most knights that go, one by one, where two pawns and no knight attack them. */
const KNIGHTS = `#include <stdio.h>
#include <string.h>
#include <unistd.h>
char board[101][102];
int main(void) {
  int h, dy[] = {1, 2, 2, 1, -1, -2, -2, -1}, dx[] = {2, 1, -1, -2, -2, -1, 1, 2};
  scanf("%d", &h);
  for (int y = 0; y < h; y++) scanf("%s", board[y]);
  int w = strlen(board[0]);
  printf("%d\\n", h);
  for (int y = 0; y < h; y++, puts(""))
    for (int x = 0; x < w; x++) {
      int weight = 0;
      for (int d = 0; d < 8; d++) {
        int v = y + dy[d], u = x + dx[d];
        if (v >= 0 && v < h && u >= 0 && u < w) weight += board[v][u] == 'P' ? 1 : board[v][u] == 'K' ? 9 : 0;
      }
      if (board[y][x] == '.' && weight == 2) board[y][x] = 'K';
      putchar(board[y][x] == 'K' ? 'K' : '.');
    }
  usleep(5000);
}`;

describeWith(['gcc', 'redis-server', 'bwrap'], 'a queue gives the results of a local run', () => {
  test('for 1,000 seeds on three workers, also when one is killed and Redis restarts', async () => {
    // A sandbox costs more than one of these cases, so only the worker that is to be killed has one.
    const { folder, redis, workers } = await onQueue({ 'a.c': KNIGHTS }, ['w1'], SANDBOXED);
    await Promise.all(['w2', 'w3'].map((name) => startWorker(redis.url, name)));
    const command = 'run a.c --problem knights-and-pawns --seeds 1001..2000';
    const local = await folder.results(`${command} --no-queue`);
    expect(new Set(local.map(({ score }) => score)).size).toBeGreaterThan(300);
    expect(local.filter(({ worker }) => worker !== null)).toEqual([]);

    const calm = await folder.results(command);
    expect(essence(calm)).toEqual(essence(local));
    expect(new Set(calm.map(({ worker }) => worker))).toEqual(new Set(['w1', 'w2', 'w3']));

    const stormy = folder.start(`${command} --json`);
    const progress = follow(stormy);
    await progress.until(/^AC/, 200);
    workers[0]!.command.kill('SIGKILL');
    await progress.until(/^AC/, 400);
    await redis.kill();
    await progress.until(/the connection to redis:\S+ is lost/);
    expect(progress.count(/^AC/)).toBeLessThan(1000);
    await redis.start();
    const { stdout, exitCode } = await stormy;
    expect(exitCode).toBe(0);
    expect(essence(JSON.parse(stdout).runs[0].results)).toEqual(essence(local));
    expect(progress.count(/^AC/)).toBe(1000);
  }, 400_000);

  test('for every verdict', async () => {
    const files = {
      ...sumCases(),
      'cases/sum/2.in': '5 5\n',
      'right.c': cProgram('fputs("[DATA] n = 7\\n", stderr); printf("%ld\\n", a + b + atol(getenv("D")));'),
      'wrong.c': cProgram('puts("0");'),
      'crash.c': cProgram('abort();'),
      'slow.c': cProgram('for (;;) {}'),
      'broken.c': 'int main( {',
    };
    const { folder } = await onQueue(files, ['w'], SANDBOXED);
    const command =
      'run right.c wrong.c crash.c slow.c broken.c --problem sum --param D=0 --time-limit 300ms';
    const [remote, local] = [await folder.json(command), await folder.json(`${command} --no-queue`)];
    const results = ({ runs }) =>
      runs.flatMap((run) => essence(run.results)).map((r) => (r.verdict === 'TLE' ? r.verdict : r));
    expect(remote.runs.map((run) => run.results[0].verdict)).toEqual(['AC', 'WA', 'RE', 'TLE', 'CE']);
    expect(results(remote)).toEqual(results(local));
    expect(remote.runs[4].buildLog).toBe(local.runs[4].buildLog);
    expect(remote.exitCode).toBe(1);
  });

  test('with checkers, interactors and testers, none of which the worker has', async () => {
    const { folder, workers } = await onQueue(
      {
        'sum.c': SUM,
        'guesser.c': tool('guesser.c'),
        'echo.c': cProgram('printf("%ld\\n", a);'),
        ...sumCases(1, 'cases/script'),
        'cases/script/problem.toml':
          '[scorer]\nkind = "exit-code"\ncommand = ["./check.sh", "../../tables", "{output}"]',
        'tables/deep/right.txt': '3\n',
        'cases/talk/1.in': '25',
        'cases/talk/interactor.c': `#define GOOD 42\n#define BAD 43\n${tool('interactor.c')}`,
        'cases/talk/problem.toml': '[scorer]\nkind = "kattis"\nsource = "interactor.c"\ninteractive = true',
        'cases/tested/1.in': '50',
        'cases/tested/tester.c': tool('tester.c'),
        'cases/tested/problem.toml':
          'objective = "max"\n[scorer]\nkind = "score-line"\nsource = "tester.c"\nargs = ["{solution}"]',
      },
      ['w'],
      SANDBOXED,
    );
    folder.writeScript(
      'cases/script/check.sh',
      'cmp -s "$1/deep/right.txt" "$2" && test ! -e ' + folder.root,
    );
    expect(await folder.verdicts('run sum.c --problem script')).toEqual({ 1: 'AC' });
    expect(await folder.verdicts('run echo.c --problem script')).toEqual({ 1: 'WA' });
    expect(await folder.verdicts('run guesser.c --problem talk')).toEqual({ 1: 'AC' });
    expect((await folder.arbiter('show 1 --print transcript')).stdout).toBe('< 100\n> 50\n< >\n> 25\n< =');
    expect(await folder.results('run echo.c --problem tested')).toMatchObject([{ score: 50, worker: 'w' }]);
    expect(workers[0]!.solutions()).toEqual([]);
  });
});

describeWith(['gcc', 'redis-server'], 'on a queue', () => {
  test('compare keeps each pair on one worker, stops early, and reuses what it measured', async () => {
    const files = { ...scoredProblem(300), 'a.c': scoring('100 + a % 7'), 'b.c': scoring('120 + a % 5') };
    const { folder } = await onQueue(files, ['w1', 'w2']);
    const early = await folder.json('compare a.c b.c');
    expect(early.comparisons).toMatchObject([{ decision: 'better', stoppedEarly: true }]);

    const whole = await folder.arbiter('compare a.c b.c --no-early-stop');
    expect(whole.stdout).toMatch(/Results from 2 workers: w1 \(\d+\), w2 \(\d+\)/);
    const { runs } = await folder.json('show');
    const [base, candidate] = runs.map(({ results }) => results.map(({ worker }) => worker));
    expect(base).toHaveLength(300);
    expect(candidate).toEqual(base);
    expect(runs[0].workers).toMatchObject([{ worker: 'w1' }, { worker: 'w2' }]);
    expect((await folder.arbiter('report --format csv --out -')).stdout).toMatch(
      /,message,worker,.*,w[12],/s,
    );

    const again = await folder.arbiter('compare a.c b.c --no-early-stop');
    expect(again.stderr.match(/\(stored\)/g)?.length).toBeGreaterThan(500);
    expect((await folder.arbiter('compare a.c b.c --no-queue')).stderr).not.toContain('(stored)');
  });

  test('best races its versions on workers', async () => {
    const redis = await startRedis();
    await startWorker(redis.url, 'w1');
    const folder = new Folder({ ...scoredProblem(60), 'a.c': scoring('1010 + a * 7 % 50') });
    await folder.arbiter('run a.c --only 1?');
    folder.write({ 'a.c': scoring('1000 + a * 11 % 50') });
    await folder.arbiter('run a.c --only 1?');
    expect(await folder.json(`best a.c --restore --queue ${redis.url}`)).toMatchObject({
      exitCode: 0,
      restored: ['a.c'],
    });
    expect(folder.read('a.c')).toContain('1010');
    expect((await folder.json('show')).runs[0].workers).toMatchObject([{ worker: 'w1' }]);
  });

  test('validate, baseline, check and stress run their cases on workers', async () => {
    const files = {
      ...sumCases(3),
      'solutions/sum/a.c': SUM,
      'solutions/sum/odd.c': cProgram('printf("%ld\\n", a % 5 == 3 ? 0 : a + b);'),
      'gen.c': '#include <stdio.h>\nint main(int n, char **v) { printf("%s 1\\n", v[n - 1]); }',
    };
    const { folder, redis, workers } = await onQueue(files, ['w']);
    folder.env.ARBITER_QUEUE = undefined;
    const queued = (command: string) => folder.json(`${command} --queue ${redis.url}`);
    expect(await queued('validate a.c')).toMatchObject({
      safe: true,
      runs: [{ workers: [{ worker: 'w', results: 3 }] }, { workers: [{ worker: 'w' }] }],
    });
    expect((await queued('baseline a.c')).exitCode).toBe(0);
    expect((await queued('check')).exitCode).toBe(0);
    expect(await queued('stress odd.c --reference a.c --generator gen.c --seeds 1..9')).toMatchObject({
      found: true,
      result: { verdict: 'WA', worker: 'w' },
    });
    expect(workers[0]!.output.count(/Serving a new command/)).toBe(4);
  });

  test('a large case travels once, and a large output comes back whole', async () => {
    const text = `${randomBytes(1_500_000).toString('hex')}\n`;
    const files = {
      'cases/p/1.in': text,
      'shift.c':
        "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c == 'a' ? 'z' : c); }",
    };
    const { folder, redis } = await onQueue(files, ['w']);
    const receivedBytes = async () =>
      Number((await redis.ask('info', 'stats')).join().match(/total_net_input_bytes:(\d+)/)![1]);
    await folder.results('run shift.c');
    expect((await folder.arbiter('show 1 --print output')).stdout).toBe(text.trim().replaceAll('a', 'z'));
    const afterFirst = await receivedBytes();
    expect(afterFirst).toBeGreaterThan(3_000_000);
    expect(await folder.results('run shift.c --repeat 5')).toHaveLength(5);
    expect((await receivedBytes()) - afterFirst).toBeLessThan(1_000_000);
  });

  test('a worker that joins late takes part, and -j caps the cases under way', async () => {
    const files = { ...sumCases(2000), 'a.c': cProgram('usleep(20000); printf("%ld\\n", a + b);') };
    const { folder, redis } = await onQueue(files, ['early']);
    const command = folder.start('run a.c');
    await follow(command).until(/^AC/);
    const late = await startWorker(redis.url, 'late');
    await expect.poll(late.solutions, PATIENTLY).not.toEqual([]);
    command.kill('SIGINT');
    await command;
    const oneAtATime = await folder.results('run a.c --only 1?? -j 1');
    expect(new Set(oneAtATime.map(({ worker }) => worker)).size).toBe(1);
  });

  test('differences in toolchain are pointed out, and a variable travels unless it may be a secret', async () => {
    const redis = await startRedis();
    const other = new Folder();
    other.writeScript('gcc', '[ "$1" = --version ] && echo "gcc 99.1" || PATH=${PATH#*:} exec gcc "$@"');
    await startWorker(redis.url, 'plain');
    await startWorker(redis.url, 'odd', {
      env: { PATH: `${other.root}:${process.env.PATH}` },
    });
    const folder = new Folder({ ...sumCases(), 'a.c': `${SUM}// getenv DEPTH TOKEN` });
    const { stderr, runs } = await folder.json(`run a.c --queue ${redis.url}`, {
      env: { DEPTH: '3', TOKEN: 'abc' },
    });
    expect(stderr).toMatch(/workers differ in their C toolchains: .*odd has gcc 99\.1/);
    expect(stderr).toContain('TOKEN may be a secret, so workers do not get it');
    expect(runs[0].params).toEqual({ DEPTH: '3' });
    expect(runs[0].toolchain).toContain('gcc 99.1');
  });
});
