import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { cProgram, Folder, PATIENTLY, SUM, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { follow, onQueue, startRedis, startWorker } from '../support/queue.ts';
import { freePort, type RedisServer } from '../support/redis.ts';

const ONE_CASE = { ...sumCases(), 'a.c': SUM };

/** Cases from the third on wait until a file appears. */
function gated(count: number) {
  const gate = new Folder();
  const source = cProgram(
    `while (a > 2 && access("${gate.path('open')}", F_OK)) usleep(10000);\n  printf("%ld\\n", a + b);`,
  );
  const files = { ...sumCases(count), 'cases/sum/problem.toml': 'time_limit = "100s"', 'a.c': source };
  return { files, open: () => gate.write({ open: '' }) };
}

/** Tickets, messages and all that belongs to a command. */
async function queuedIn(redis: RedisServer) {
  return (await redis.ask('keys', '*')).filter((key) => /lease|command-|:(wait|active)$/.test(key));
}

function verdictsOf(json: string) {
  return JSON.parse(json).runs[0].results.map((result) => `${result.case} ${result.verdict}`);
}

const allPassed = (count: number) => Array.from({ length: count }, (_, index) => `${index + 1} AC`);

describeWith(['gcc', 'redis-server'], 'a queue that cannot be used says why', () => {
  test('a wrong password, none, a port with no Redis, and what is no address', async () => {
    const redis = await startRedis();
    const folder = new Folder(ONE_CASE);
    const causes = {
      [`redis://:hunter2@127.0.0.1:${redis.port}`]: 'the password is wrong',
      [`redis://127.0.0.1:${redis.port}`]: 'it needs a password',
      [`${redis.url}/99`]: 'no database of that number',
      [`redis://:hunter2@127.0.0.1:${await freePort()}`]: 'nothing listens there',
      [`http://:hunter2@127.0.0.1:${redis.port}`]: 'is not a Redis URL',
      [`redis://:hunter2/x@127.0.0.1:${redis.port}`]: 'is not a Redis URL',
      hunter2: 'is not a Redis URL',
    };
    for (const [url, cause] of Object.entries(causes)) {
      for (const command of ['run a.c', 'worker --no-sandbox']) {
        const { all, exitCode } = await folder.arbiter(`${command} --queue ${url}`);
        expect([all, exitCode]).toEqual([expect.stringContaining(cause), 2]);
        expect(all).not.toMatch(/hunter2|sesame/);
      }
    }
    expect((await folder.arbiter(`run a.c --qeue=${redis.url}`)).all).toMatch(/unknown option.*\*\*\*@/);
    expect((await folder.arbiter('worker')).stderr).toContain('a worker needs a queue');
    expect(folder.has('.arbiter/history.db')).toBe(false);
  });

  test('a server that never answers', async () => {
    const server = createServer((socket) => socket.resume().on('error', () => {})).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const { port } = server.address() as AddressInfo;
    const { error } = await new Folder(ONE_CASE).json(`run a.c --queue redis://127.0.0.1:${port}`);
    expect(error.message).toContain('it does not answer');
  });

  test('no worker: it gives up in time, or goes on when one comes', async () => {
    const { folder, redis } = await onQueue(ONE_CASE, []);
    const { error, exitCode } = await folder.json('run a.c --queue-wait 1s');
    expect([error.message, exitCode]).toEqual([
      `no worker serves redis://127.0.0.1:${redis.port}; gave up after 1 s`,
      2,
    ]);
    const patient = folder.start('run a.c');
    await follow(patient).until(/warning: no worker serves .*; waiting up to/);
    await startWorker(redis.url, 'w');
    expect((await patient).stdout).toContain('Passed: 1 AC');
  });

  test('a worker without the compiler is left out, and if all are, nothing runs', async () => {
    const { folder, redis } = await onQueue({ ...sumCases(20), 'a.c': SUM }, ['bare'], {
      env: { PATH: '/nonexistent' },
    });
    const { error } = await folder.json('run a.c');
    expect(error.message).toMatch(/cannot build a\.c: no worker can: on bare, C needs gcc/);
    await startWorker(redis.url, 'equipped');
    const { runs, stderr, exitCode } = await folder.json('run a.c');
    expect(stderr).toMatch(/worker bare is left out for C: C needs gcc, which is not on PATH\. Install it/);
    expect([runs[0].workers, exitCode]).toMatchObject([[{ worker: 'equipped', results: 20 }], 0]);
  });

  test('Redis is out of memory', async () => {
    const { folder, redis } = await onQueue(ONE_CASE, ['w']);
    await redis.ask('config', 'set', 'maxmemory', '1');
    expect((await folder.json('run a.c')).error.message).toContain('it is out of memory');
  });

  test('Redis may evict keys', async () => {
    const { folder, redis } = await onQueue(ONE_CASE, ['w']);
    await redis.ask('config', 'set', 'maxmemory-policy', 'volatile-lru');
    expect((await folder.json('run a.c')).stderr).not.toContain('evicts');
    await redis.ask('config', 'set', 'maxmemory', '1gb');
    expect((await folder.json('run a.c')).stderr).toContain('Set maxmemory-policy noeviction');
  });

  test('Redis goes for good: finished cases are kept, and --resume can finish here', async () => {
    const { files, open } = gated(5);
    const { folder, redis } = await onQueue(files, ['w']);
    const command = folder.start('run a.c --queue-wait 2s');
    await follow(command).until(/^AC/, 2);
    await redis.kill();
    const { stderr, exitCode } = await command;
    expect([stderr, exitCode]).toEqual([
      expect.stringMatching(/nothing listens there; gave up after 2 s/),
      2,
    ]);
    open();
    const results = await folder.results('run --resume --no-queue');
    expect(results.map(({ worker }) => worker)).toEqual(['w', 'w', null, null, null]);
  });
});

describeWith(['gcc', 'redis-server'], "a lost worker's cases run again and are recorded once", () => {
  test.each(['SIGKILL', 'SIGTERM', 'SIGSTOP'] as const)('after %s', async (signal) => {
    const { files, open } = gated(8);
    const { folder, workers } = await onQueue(files, ['lost', 'kept']);
    const lost = workers[0]!;
    const command = folder.start('run a.c --json');
    const progress = follow(command);
    await progress.until(/^AC/, 2);
    await expect.poll(lost.solutions, PATIENTLY).toHaveLength(1);
    lost.command.kill(signal);
    await progress.until(/worker lost is gone; its \d+ cases? will run again/);
    open();
    lost.command.kill('SIGCONT');
    const { stdout } = await command;
    expect(verdictsOf(stdout)).toEqual(allPassed(8));
    await expect.poll(lost.solutions, PATIENTLY).toEqual([]);
  });

  test('after Redis has been emptied', async () => {
    const { files, open } = gated(5);
    const { folder, redis } = await onQueue(files, ['w']);
    const command = folder.start('run a.c --json');
    await follow(command).until(/^AC/, 2);
    await redis.ask('flushall');
    open();
    expect(verdictsOf((await command).stdout)).toEqual(allPassed(5));
  });
});

describeWith(['gcc', 'redis-server'], 'a command that ends leaves nothing behind', () => {
  test('Ctrl-C stops the remote work, and --resume returns to the same queue', async () => {
    const { files, open } = gated(6);
    const { folder, redis, workers } = await onQueue(files, ['w']);
    const command = folder.start('run a.c');
    await follow(command).until(/^AC/, 2);
    await expect.poll(workers[0]!.solutions, PATIENTLY).toHaveLength(1);
    for (const key of await redis.ask('keys', '*'))
      expect([key, await redis.ask('ttl', key)]).not.toEqual([key, ['-1']]);
    command.kill('SIGINT');
    expect((await command).exitCode).toBe(130);
    await expect.poll(workers[0]!.solutions, PATIENTLY).toEqual([]);
    await expect.poll(() => queuedIn(redis), { timeout: 5000 }).toEqual([]);

    open();
    const { error } = await folder.json('run --resume', { env: { ARBITER_QUEUE: undefined } });
    expect(error.message).toBe(`cannot use Redis at redis://127.0.0.1:${redis.port}: it needs a password`);
    const { stdout, stderr } = await folder.arbiter('run --resume --json');
    expect(verdictsOf(stdout)).toEqual(allPassed(6));
    expect(stderr.match(/^AC/gm)).toHaveLength(4);
    await expect.poll(() => queuedIn(redis), { timeout: 5000 }).toEqual([]);
  });

  test('the work of a command that is killed stops too', async () => {
    const { folder, workers } = await onQueue(gated(6).files, ['w']);
    const command = folder.start('run a.c');
    await follow(command).until(/^AC/, 2);
    await expect.poll(workers[0]!.solutions, PATIENTLY).toHaveLength(1);
    command.kill('SIGKILL');
    await expect.poll(workers[0]!.solutions, PATIENTLY).toEqual([]);
  });
});

describeWith(['gcc', 'redis-server'], 'the end of a run', () => {
  test('a case that waits behind a long one moves to the idle worker', async () => {
    const gate = new Folder();
    const source = cProgram(
      `while (a == 70 && access("${gate.path('open')}", F_OK)) usleep(10000);\n  printf("%ld\\n", a + b);`,
    );
    const files = { ...sumCases(100), 'cases/sum/problem.toml': 'time_limit = "100s"', 'a.c': source };
    const { folder } = await onQueue(files, ['w1', 'w2']);
    const command = folder.start('run a.c');
    await follow(command).until(/^AC/, 99);
    gate.write({ open: '' });
    expect((await command).stdout).toContain('100 AC');
  });
});
