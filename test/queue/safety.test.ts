import { readdirSync, readFileSync, statSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { toContent } from '../../model/content.ts';
import { listWorkers } from '../../runner/queue/client/presence.ts';
import { RequestTracker } from '../../runner/queue/client/request-tracker.ts';
import { SCHEMA } from '../../runner/queue/messages.ts';
import { parseAddress } from '../../runner/queue/redis/address.ts';
import { Connection } from '../../runner/queue/redis/connection.ts';
import { cProgram, Folder, SUM, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { onQueue, startRedis, startWorker } from '../support/queue.ts';
import { freePort } from '../support/redis.ts';

const SANDBOXED = { flags: [], files: { 'secret.txt': 'private' } };

/** Speaks to the one worker of a queue as no arbiter would. */
async function impostor(url: string) {
  const connection = await Connection.open(parseAddress(url));
  const tracker = new RequestTracker(connection, { onBeat: async () => {}, onRefusal: () => {} });
  await tracker.open();
  onTestFinished(() => tracker.close());
  const [worker = ''] = (await listWorkers(connection.redis)).keys();
  const source = toContent(Buffer.from(SUM));
  const send = (request: object, contents = new Map<string, Buffer>()) =>
    tracker.ask(worker, request as never, contents);
  const build = (changes: object, scorer: object = { kind: 'exact' }) => {
    const spec = {
      language: 'C',
      install: '',
      files: [{ path: 'a.c', hash: source.hash }],
      build: ['gcc', 'a.c', '-o', 'program'],
      run: ['{dir}/program'],
      sanitize: false,
      timeLimitMs: 60_000,
    };
    const template = toContent(Buffer.from(JSON.stringify({ build: { ...spec, ...changes }, scorer })));
    const contents = new Map([template, source].map(({ hash, bytes }) => [hash, bytes]));
    return send({ schema: SCHEMA, kind: 'build', template: template.hash }, contents);
  };
  return { send, build, source };
}

describeWith(['gcc', 'redis-server', 'bwrap'], 'a worker', () => {
  test('hides its files from solutions, compilers and checkers, unless told otherwise', async () => {
    const { folder, redis, workers } = await onQueue(sumCases(), ['guarded'], SANDBOXED);
    const secret = workers[0]!.folder.path('secret.txt');
    folder.write({
      'reads.c': cProgram(`printf("%ld\\n", fopen("${secret}", "r") ? 0 : a + b);`),
      'includes.c': `#if __has_include("${secret}")\n#error seen\n#endif\n${SUM}`,
      'cases/sum/problem.toml': `[scorer]\nkind = "exit-code"\ncommand = ["sh", "-c", "! cat ${secret} && cmp {output} {answer}"]`,
    });
    expect(await folder.verdicts('run reads.c')).toEqual({ 1: 'AC' });
    expect(await folder.verdicts('run includes.c')).toEqual({ 1: 'AC' });

    workers[0]!.command.kill();
    await workers[0]!.command;
    await startWorker(redis.url, 'open');
    expect(await folder.verdicts('run reads.c')).toEqual({ 1: 'WA' });
    expect(await folder.verdicts('run includes.c')).toEqual({ 1: 'CE' });
    const { error, stderr } = await folder.json('run reads.c --sandbox --queue-wait 1s');
    expect(stderr).toContain('worker open is left out: it has no sandbox');
    expect(error.message).toContain('no worker');
  });

  test('turns down requests that are malformed or reach outside, and serves on', async () => {
    const { folder, redis, workers } = await onQueue({ ...sumCases(), 'a.c': SUM }, ['w'], SANDBOXED);
    const home = workers[0]!.folder;
    home.writeScript('bin/own', `touch ${home.path('ran')}`);
    const { send, build, source } = await impostor(redis.url);
    const checker = (words: string[], files: object[] = []) => ({
      kind: 'exit-code',
      role: 'checker',
      checker: null,
      needsAnswer: false,
      tool: { name: 'checker', build: null, words, home: '', files, timeLimitMs: 1000 },
    });
    const malformed = { kind: 'unable', reason: expect.stringContaining('the request is malformed') };
    const foreign = { kind: 'unable', reason: expect.stringContaining('neither a system program') };

    expect(await build({})).toMatchObject({ kind: 'built' });
    expect(await send({ schema: SCHEMA, kind: 'run', jobs: [{ template: '../x' }] })).toMatchObject(
      malformed,
    );
    expect(await send({ schema: SCHEMA + 1, kind: 'build', template: source.hash })).toMatchObject(malformed);
    expect(await build({ files: [{ path: '../../../escaped', hash: source.hash }] })).toMatchObject(
      malformed,
    );
    expect(
      await build({}, checker(['true'], [{ path: '../../../escaped', hash: source.hash }])),
    ).toMatchObject(malformed);
    expect(await build({}, { kind: 'module', home: home.root, files: [] })).toMatchObject(malformed);
    expect(await build({ build: [home.path('bin/own')] })).toMatchObject(foreign);
    expect(
      await build({}, checker(['{home}/../../../bin/own'], [{ path: 'x', hash: source.hash }])),
    ).toMatchObject(foreign);
    expect(await build({ build: ['touch', home.path('ran')] })).toMatchObject({ kind: 'failed' });
    expect([home.has('escaped'), home.has('ran')]).toEqual([false, false]);
    expect(await folder.verdicts('run a.c')).toEqual({ 1: 'AC' });
  });
});

describeWith(['gcc', 'redis-server'], 'the password', () => {
  test("is in no output, history, report, command line or solution's environment", async () => {
    const redis = await startRedis();
    const worker = await startWorker(redis.url, 'w', {
      flags: ['--no-sandbox', '--queue', redis.url],
      env: { REDIS_URL: redis.url },
    });
    const folder = new Folder({
      ...sumCases(),
      'a.c': cProgram('extern char **environ; for (char **e = environ; *e; e++) puts(*e);'),
    });
    const { all } = await folder.arbiter(`run a.c --report --queue ${redis.url}`);
    const environment = (await folder.arbiter('show 1 --print output')).stdout;
    expect(environment).toContain('ARBITER_TIME_LIMIT_MS=');
    const commandLine = readFileSync(`/proc/${worker.command.pid}/cmdline`, 'utf8');
    worker.command.kill();
    const stored = [folder, worker.folder].flatMap((place) =>
      readdirSync(place.root, { recursive: true, encoding: 'utf8' })
        .filter((name) => statSync(place.path(name)).isFile())
        .map((name) => place.read(name)),
    );
    expect(stored.join()).toContain(`"queue":"redis://127.0.0.1:${redis.port}"`);
    expect([all, environment, commandLine, (await worker.command).all, ...stored].join()).not.toContain(
      'sesame',
    );
  });

  test('is hidden when --queue is forgotten', async () => {
    const { error, stderr } = await new Folder(sumCases()).json('run redis://:sesame@127.0.0.1:1');
    expect(error.message).toContain('cannot find the solution redis://***@127.0.0.1:1');
    expect(stderr).not.toContain('sesame');
  });
});

describeWith(['gcc', 'redis-server', 'openssl'], 'rediss://', () => {
  test('works with a certificate that is trusted, and only then', async () => {
    const folder = new Folder({ ...sumCases(), 'a.c': SUM });
    const request = 'req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test';
    await folder.exec('openssl', [...request.split(' '), '-addext', 'subjectAltName=IP:127.0.0.1']);
    const port = await freePort();
    const certificate = [
      '--tls-cert-file',
      folder.path('cert.pem'),
      '--tls-key-file',
      folder.path('key.pem'),
    ];
    const redis = await startRedis(
      ['--port', '0', '--tls-port', `${port}`, '--tls-auth-clients', 'no', ...certificate],
      port,
    );
    const url = redis.url.replace('redis:', 'rediss:');
    const env = { NODE_EXTRA_CA_CERTS: folder.path('cert.pem') };
    await startWorker(url, 'w', { env });
    expect(await folder.results(`run a.c --queue ${url}`, { env })).toMatchObject([
      { verdict: 'AC', worker: 'w' },
    ]);
    expect((await folder.json(`run a.c --queue ${url}`)).error.message).toContain(
      'certificate is not trusted',
    );
    expect((await folder.json(`run a.c --queue ${redis.url}`)).error.hint).toContain('TLS (rediss://)');
  });
});
