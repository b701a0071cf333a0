// What arbiter leaves open, leaves behind or lets others see.
import * as fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { openArbiter } from '../../index.ts';
import { ARBITER, cProgram, Folder, PATIENTLY, SUM, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { startRedis } from '../support/queue.ts';
import { freePort } from '../support/redis.ts';
import { SUM_PACKAGE, within } from '../support/stand-ins/downloads.ts';

describeWith(['gcc'], 'the history', () => {
  test('is closed with the arbiter that opened it', async () => {
    const folder = new Folder({ ...sumCases(), 'a.c': SUM });
    const arbiter = await openArbiter({ cwd: folder.root });
    await arbiter.run({ solutions: ['a.c'] }).result;
    await arbiter.history.runs();
    await arbiter.close();
    const open = await folder.shell(`ls -l /proc/${process.pid}/fd`);
    expect([open.exitCode, open.stdout]).toEqual([0, expect.not.stringContaining(folder.path('.arbiter'))]);
  });

  test('works in a folder with a quote in its name', async () => {
    expect(await new Folder({ ...sumCases(), 'a.c': SUM }, "it's").verdicts('run a.c')).toEqual({ 1: 'AC' });
  });
});

test('clean removes what a killed command left, and of the shared headers only those long unused', async () => {
  const kept = ['cache/arbiter/headers/recent/all.h', `submit/.tmp-${process.pid}-0123abcd`];
  const removed = [
    'cache/arbiter/headers/old/all.h',
    'submit/p/.tmp-4194305-0123abcd',
    '.tmp-4194305-0123abcd',
  ];
  const folder = new Folder(
    Object.fromEntries([...kept, ...removed, '.arbiter/.gitignore'].map((name) => [name, 'x'])),
  );
  fs.utimesSync(folder.path('cache/arbiter/headers/old'), 0, 0);
  await folder.arbiter('clean', { env: { XDG_CACHE_HOME: folder.path('cache') } });
  expect([...kept, ...removed].filter((name) => folder.has(name))).toEqual(kept);
});

test('compiled code is kept by command, whatever the arguments', async () => {
  const folder = new Folder({ 'abc/x': '', 'abd/x': '' });
  for (const name of ['abc', 'abd'])
    await folder.arbiter(`-C ${name} history`, { env: { XDG_CACHE_HOME: folder.path('cache') } });
  expect(fs.readdirSync(folder.path('cache/arbiter/code'))).toEqual(['history']);
});

test("the browser's command line leads to the dashboard only once, with no xdg-open installed", async () => {
  const folder = new Folder(sumCases());
  folder.writeScript('browser', `echo "$1" > '${folder.path('opened')}'`);
  await folder.shell('mkdir bin && ln -s /usr/bin/* bin/ && rm -f bin/xdg-*');
  const env = {
    PATH: folder.path('bin'),
    BROWSER: folder.path('browser'),
    DISPLAY: undefined,
    WAYLAND_DISPLAY: undefined,
  };
  const ui = folder.exec(process.execPath, [ARBITER, 'ui'], { env });
  onTestFinished(async () => {
    ui.kill('SIGINT');
    await ui;
  });
  await expect.poll(() => folder.has('opened') && folder.read('opened'), PATIENTLY).toMatch(/^http.*\n/);
  const address = folder.read('opened').trim();
  const first = await fetch(address);
  expect([first.status, (await fetch(address)).status]).toEqual([200, 403]);
  expect(address).not.toContain(new URL(first.url).pathname.slice(1, -1));
});

describeWith(['gcc', 'bwrap'], "a package's programs", () => {
  test.each(['import p --problem sum', 'run --cases p --sandbox'])(
    'get none of your files or variables in %s',
    async (command) => {
      const folder = new Folder({ 'mine.txt': '' });
      const prying = `if (getenv("MY_TO" "KEN") || fopen("${folder.path('mine.txt')}", "r")) return 1;`;
      folder.write(
        within('p', {
          ...SUM_PACKAGE,
          'submissions/accepted/sum.c': cProgram(`${prying} printf("%ld\\n", a + b);`),
          'input_validators/v.c': cProgram(`${prying} return 42;`),
        }),
      );
      const { exitCode, all } = await folder.arbiter(command, { env: { MY_TOKEN: 'x' } });
      expect([exitCode, all]).toEqual([0, expect.not.stringMatching(/validator|as declared/)]);
    },
  );
});

describeWith(['gcc'], "a package's validator", () => {
  test.each([
    ['rejects every input', cProgram('return 43;'), 'not a valid input'],
    ['does not compile', 'not C', 'does not compile'],
  ])('that %s stops every run', async (_fault, source, message) => {
    const folder = new Folder(within('p', { ...SUM_PACKAGE, 'input_validators/v.c': source }));
    await folder.arbiter('run --cases p');
    expect(await folder.arbiter('run --cases p')).toMatchObject({
      exitCode: 2,
      all: expect.stringContaining(message),
    });
  });
});

describeWith(['redis-server'], 'a Redis cluster', () => {
  test('is refused by name', async () => {
    const folder = new Folder({ ...sumCases(), 'a.c': SUM });
    const { url } = await startRedis([
      '--cluster-enabled',
      'yes',
      '--cluster-config-file',
      folder.path('nodes.conf'),
      '--cluster-port',
      `${await freePort()}`,
    ]);
    expect((await folder.json(['run', 'a.c', '--queue', url])).error.message).toContain('it is a cluster');
  });
});
