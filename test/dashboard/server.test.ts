import { expect, test } from 'vitest';
import { marathon, scoring, startDashboard, untilGo } from '../support/dashboard.ts';
import { Folder, PATIENTLY } from '../support/folder.ts';

const RUN = { operation: 'run', problem: 'm', solutions: [{ path: 'solutions/m/a.sh' }], options: {} };

/** It holds case 2 until the file `go` exists. */
function waiting(folder: Folder) {
  const wait = `[ $n = 2 ] && ${untilGo(folder)}`;
  folder.write({ 'solutions/m/a.sh': scoring('n', wait) });
  return folder;
}

test('another origin, another Host and a missing secret are refused', async () => {
  const { send, origin, address, activities } = await startDashboard(marathon(1));
  const { port } = new URL(address);
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\da-f]{32}\/$/);
  expect((await send('api/workspace')).status).toBe(200);
  expect((await send('api/workspace', undefined, { host: `localhost:${port}` })).status).toBe(200);

  const refused = await Promise.all([
    send('/'),
    send('/api/workspace'),
    send(`/${'0'.repeat(32)}/api/workspace`),
    send('/api/start', RUN, { origin }),
    send('api/workspace', undefined, { host: `elsewhere.example:${port}` }),
    send('api/start', RUN, { host: 'elsewhere.example', origin: 'http://elsewhere.example' }),
    send('api/workspace', undefined, { origin: 'http://elsewhere.example' }),
    send('api/start', RUN, { origin: 'http://127.0.0.1:1' }),
    send('api/start', RUN, { origin: 'null' }),
    send('api/start', RUN),
  ]);
  expect(refused.map(({ status }) => status)).toEqual(refused.map(() => 403));
  expect(refused[0].body).toContain('Open the whole address');
  expect((await send('')).headers['content-security-policy']).toContain("frame-ancestors 'none'");
  expect(await activities()).toEqual([]);
});

test("only the workspace's own solutions and files are run, from a bounded request", async () => {
  const folder = marathon(1);
  folder.write({ '../outside.sh': scoring('n'), 'notes.sh': scoring('n') });
  const { post, activities } = await startDashboard(folder);
  const refusalOf = async (body: unknown) => {
    const answer = await post('start', body);
    return `${answer.status} ${JSON.parse(answer.body).error.message}`;
  };
  const withOptions = (options: object) => refusalOf({ ...RUN, operation: 'stress', options });
  for (const path of ['../outside.sh', folder.path('../outside.sh'), 'notes.sh'])
    expect(await refusalOf({ ...RUN, solutions: [{ path }] })).toMatch(/^400 .* not one of this workspace's/);
  expect(await withOptions({ reference: '../outside.sh' })).toMatch(/^400 .* not one of this workspace's/);
  expect(await withOptions({ generator: '../outside.sh' })).toMatch(/^400 --generator: there is no file/);
  expect(await withOptions({ seeds: '@../outside.sh' })).toBe('400 --seeds: give numbers, not a file');
  expect(await withOptions({ saveOutputs: '..' })).toContain('does not take saveOutputs');
  expect(await withOptions({ param: ['LD_PRELOAD=x.so'] })).toBe(
    '400 --param: the source never mentions LD_PRELOAD',
  );
  expect(await withOptions({ jobs: 0 })).toMatch(/^400 --jobs: /);
  expect(await withOptions({ note: 'x'.repeat(70_000) })).toBe('413 the request is too large');
  expect(await refusalOf({ ...RUN, operation: 'clean' })).toMatch(
    /^400 the request's operation is missing or not valid/,
  );
  expect(await refusalOf('{')).toBe('400 the request is not JSON');
  expect(await activities()).toEqual([]);
});

test('operations run one at a time, can be stopped, and end with the dashboard', async () => {
  const folder = waiting(marathon(3));
  const { post, activities, server } = await startDashboard(folder);
  const states = async () =>
    (await activities()).map(({ status, runs }) => `${status} ${runs[0]?.done ?? 0}`).toSorted();
  for (const _ of [1, 2]) await post('start', RUN);
  await expect.poll(states, PATIENTLY).toEqual(['queued 0', 'running 1']);
  await post('stop', { id: (await activities()).find(({ status }) => status === 'running')!.id });
  await expect.poll(states, PATIENTLY).toEqual(['cancelled 1', 'running 1']);

  server.kill('SIGINT');
  expect(await server).toMatchObject({ exitCode: 0, stderr: expect.not.stringContaining('bug') });
  expect(folder.survivors()).toEqual([]);
  const { runs } = await folder.json('history');
  expect(runs.map(({ status, summary }) => [status, summary.verdicts])).toEqual(
    [1, 2].map(() => ['incomplete', { AC: 1 }]),
  );
});

test("an operation waits for a terminal's command, and outlives no killed dashboard", async () => {
  const folder = waiting(marathon(3));
  const { post, activities, server } = await startDashboard(folder);
  const states = async () => (await activities()).map(({ origin, status }) => `${origin} ${status}`);
  const inTerminal = folder.start('run a.sh');
  await expect.poll(states, PATIENTLY).toEqual(['terminal running']);
  await post('start', RUN);
  expect(await states()).toEqual(['terminal running', 'page queued']);
  inTerminal.kill('SIGINT');
  await inTerminal;
  await expect.poll(states, PATIENTLY).toEqual(['terminal cancelled', 'page running']);
  await expect.poll(async () => (await activities())[1]?.runs[0]?.done, PATIENTLY).toBe(1);
  server.kill('SIGKILL');
  await expect.poll(() => folder.survivors(), PATIENTLY).toEqual([]);
});

test('a stress test and a tuning tell what they found, and a mistake says what it is', async () => {
  const folder = marathon(16);
  folder.write({
    'gen.sh': 'echo $(($1 % 10))\n',
    'solutions/m/a.sh': scoring('1000 + ${T:-1}'),
    'solutions/m/b.sh': scoring('n', '[ $n -ge 5 ] && exit 3'),
  });
  const { post, activities } = await startDashboard(folder);
  await post('start', {
    ...RUN,
    operation: 'stress',
    solutions: [{ path: 'solutions/m/b.sh' }],
    options: { generator: 'gen.sh' },
  });
  await post('start', { ...RUN, operation: 'tune', options: { param: ['T=1,500'], budget: '60cases' } });
  const mistake = await post('start', { ...RUN, options: { where: 'M < 3' } });
  const statuses = async () => (await activities()).map(({ status }) => status);
  await expect.poll(statuses, { ...PATIENTLY, interval: 500 }).toEqual(['completed', 'completed']);
  const [stress, tune] = await activities();
  expect(stress!.outcome!.conclusions[0]!.text).toMatch(/^Found RE in/);
  expect(tune!.leaders[0]).toContain('T');
  expect(tune!.command).toBe('arbiter tune solutions/m/a.sh --param T=1,500 --budget 60cases');
  expect(JSON.parse(mistake.body).error).toMatchObject({
    option: 'where',
    message: expect.stringContaining('"M"'),
  });
});

test('a command writes no progress unless a dashboard is open, and a dashboard leaves an empty folder empty', async () => {
  const folder = marathon(1);
  await folder.arbiter('run');
  expect([folder.has('.arbiter/history.db'), folder.has('.arbiter/activity')]).toEqual([true, false]);

  const empty = new Folder();
  const { send, address } = await startDashboard(empty);
  expect(JSON.parse((await send('api/workspace')).body)).toMatchObject({ problems: [], solutions: [] });
  expect(empty.has('.arbiter')).toBe(false);
  const second = await empty.arbiter(`ui --no-open --port ${new URL(address).port}`);
  expect(second).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('--port: cannot listen') });
});
