import * as fs from 'node:fs';
import { request } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { cProgram, Folder, PATIENTLY, SUM } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';

const SUM_PROBLEM = {
  name: 'A. Sum',
  url: 'https://contest.example/1/A',
  interactive: false,
  memoryLimit: 256,
  timeLimit: 1500,
  tests: [{ input: '1 2\n', output: '3\n' }],
  input: { type: 'stdin' },
  output: { type: 'stdout' },
};

async function listening(folder = new Folder()) {
  const listener = folder.start('listen --port 0 --json');
  onTestFinished(() => void listener.kill());
  let said = '';
  listener.stderr.on('data', (chunk) => (said += chunk));
  await expect.poll(() => said, PATIENTLY).toMatch(/port \d+,/);
  const port = Number(/port (\d+)/.exec(said)![1]);
  const post = (body: object | string, headers: Record<string, string> = {}, method = 'POST') =>
    new Promise<number | string | undefined>((resolve) => {
      const all = { host: `localhost:${port}`, 'content-type': 'application/json', ...headers };
      request({ host: '127.0.0.1', port, method, headers: all }, (reply) =>
        resolve(reply.resume().statusCode),
      )
        .on('error', () => resolve('closed'))
        .end(typeof body === 'string' ? body : JSON.stringify(body));
    });
  const stop = () => {
    listener.kill('SIGINT');
    return listener;
  };
  return { folder, port, post, stop };
}

test('a problem that is sent again gets its new samples, and keeps what the user has written', async () => {
  const { folder, post } = await listening();
  const send = (...inputs: string[]) =>
    post({ ...SUM_PROBLEM, tests: inputs.map((input) => ({ input, output: `to ${input}` })) });
  const inputs = () =>
    Object.fromEntries(
      fs
        .readdirSync(folder.path('cases/a'))
        .filter((name) => name.endsWith('.in'))
        .map((name) => [name, folder.read(`cases/a/${name}`)]),
    );
  await send();
  folder.write({ 'cases/a/1.in': 'mine' });
  await send('x', 'y', 'z');
  expect([inputs(), folder.has('cases/a/1.out')]).toEqual([
    { '1.in': 'mine', 'sample-1.in': 'x', '2.in': 'y', '3.in': 'z' },
    false,
  ]);
  folder.write({ 'cases/a/3.in': 'edited' });
  await send('x', 'corrected', 'z');
  await send();
  expect(inputs()).toEqual({ '1.in': 'mine', 'sample-1.in': 'x', '2.in': 'corrected', '3.in': 'edited' });
  expect(folder.read('cases/a/2.out')).toBe('to corrected');
});

describeWith(['gcc'], 'a problem from the extension', () => {
  test('can be judged at once, and Ctrl-C gives the list', async () => {
    const { folder, post, stop } = await listening(new Folder({ 'a.c': SUM }));
    const baekjoon = { ...SUM_PROBLEM, name: '더하기', url: 'https://www.acmicpc.net/problem/1000' };
    expect(await post(SUM_PROBLEM, { origin: 'chrome-extension://abcdefgh' })).toBe(200);
    expect(await post(baekjoon, { origin: 'moz-extension://12ab-34cd' })).toBe(200);
    expect(await folder.verdicts('run a.c')).toEqual({ 1: 'AC' });
    expect(folder.read('cases/a/problem.toml')).toContain('url = "https://contest.example/1/A"');
    expect(folder.read('cases/a/problem.toml')).toContain('time_limit = "1500ms"\nmemory_limit = "256MiB"');
    const { exitCode, stdout } = await stop();
    expect(exitCode).toBe(130);
    expect(JSON.parse(stdout).problems).toMatchObject([{ problem: 'a', cases: 1 }, { problem: '1000' }]);
  });

  test('may read and write named files', async () => {
    const files = `#include <stdio.h>
      int main(void) { int a, b; fscanf(fopen("sum.in", "r"), "%d %d", &a, &b); fprintf(fopen("sum.out", "w"), "%d", a + b); }`;
    const { folder, post } = await listening(new Folder({ 'a.c': files, 'a_stdout.c': SUM, 'b.c': SUM }));
    const output = { type: 'file', fileName: 'sum.out' };
    await post({ ...SUM_PROBLEM, input: { type: 'file', fileName: 'sum.in' }, output });
    await post({ ...SUM_PROBLEM, name: 'B. Upload', input: { type: 'regex', pattern: '.*' }, output });
    const { runs } = await folder.json('run -j 1');
    expect(runs.map(({ solution, results }) => `${solution} ${results[0]?.verdict}`).toSorted()).toEqual([
      'a.c AC',
      'a_stdout.c RE',
      'b.c AC',
    ]);
  });

  test('that is interactive is not judged until an interactor lies beside it', async () => {
    const { folder, post } = await listening(new Folder({ 'a.c': SUM, 'b.c': SUM }));
    await post({ ...SUM_PROBLEM, interactive: true });
    await post({ ...SUM_PROBLEM, name: 'B. Sum' });
    expect(folder.read('cases/a/samples.md')).toContain('1 2');
    folder.write({ 'cases/a/1.in': '1 2\n', 'cases/a/1.out': '3\n' });
    for (const command of ['run a.c', 'validate a.c', 'stress a.c --generator b.c', 'score a a.c a.c a.c'])
      expect(await folder.arbiter(command)).toMatchObject({
        exitCode: 2,
        stderr: expect.stringMatching(/no interactor.*--input -.*cases\/a\/interactor.cpp/),
      });
    const all = await folder.json('run -j 1');
    expect(all).toMatchObject({ exitCode: 0, runs: [{ solution: 'b.c' }] });
    expect(all.stderr).toContain('a is left out');
    expect(await folder.verdicts('run a.c --input cases/a/1.in')).toEqual({ 1: 'UNCHECKED' });

    const asks = cProgram('return a != 42;').replace('long a', 'puts("40 2"); fflush(stdout); long a');
    folder.write({ 'cases/a/interactor.c': asks });
    expect(await folder.verdicts('run a.c')).toEqual({ 1: 'AC' });
  });
});

describe('a source file', () => {
  test('is copied from the nearest template, and never over or beside one that is begun', async () => {
    const begun = { 'b.cpp': 'mine', 'C/main.cpp': 'mine', 'd_gen.cpp': 'a generator' };
    const { folder, post, stop } = await listening(new Folder({ ...begun, '../template.cpp': 'start\r\n' }));
    for (const index of 'ABCD') await post({ ...SUM_PROBLEM, name: `${index}. Sum` });
    const { problems } = JSON.parse((await stop()).stdout);
    expect(problems).toMatchObject([['a.cpp'], [], [], ['d.cpp']].map((sources) => ({ sources })));
    expect([folder.read('a.cpp'), folder.read('b.cpp')]).toEqual(['start\r\n', 'mine']);
  });

  test('is copied from the template in arbiter.toml, which must exist', async () => {
    const folder = new Folder({ 'arbiter.toml': 'template = "~/start.py"', 'template.cpp': '' });
    folder.env.HOME = folder.outer;
    expect((await folder.json('listen --port 0')).error.message).toMatch(
      /template: there is no file .*start.py/,
    );
    folder.write({ '../start.py': 'pass\n' });
    await (await listening(folder)).post(SUM_PROBLEM);
    expect([folder.read('a.py'), folder.has('a.cpp')]).toEqual(['pass\n', false]);
  });
});

test("cph's file imports under its source's name, and a test with no answer has none", async () => {
  const tests = [...SUM_PROBLEM.tests, { input: '5 5', output: '' }];
  const saved = JSON.stringify({ ...SUM_PROBLEM, tests, srcPath: 'C:\\cp\\A_Sum.cpp' });
  const folder = new Folder({ '.cph/.A_Sum.cpp_01.prob': `\uFEFF${saved}`, 'broken.prob': '{' });
  expect(await folder.json('import .cph/.A_Sum.cpp_01.prob --time-limit 3s')).toMatchObject({
    problem: 'a-sum',
    cases: 2,
  });
  expect(fs.readdirSync(folder.path('cases/a-sum'))).toEqual([
    '.import.json',
    '1.in',
    '1.out',
    '2.in',
    'problem.toml',
  ]);
  expect(folder.read('cases/a-sum/problem.toml')).toContain('time_limit = "3s"');
  expect((await folder.json('import broken.prob')).error.message).toContain('not JSON');
});

test('a web page cannot post, and nor can anyone post what is no problem', async () => {
  const { folder, post, stop } = await listening();
  expect(await post(SUM_PROBLEM, { origin: 'https://page.example' })).toBe(403);
  expect(await post(SUM_PROBLEM, { origin: 'null' })).toBe(403);
  expect(await post(SUM_PROBLEM, { host: 'localhost.page.example' })).toBe(403);
  expect(await post(SUM_PROBLEM, { 'content-type': 'text/plain;application/json' })).toBe(415);
  expect(await post('', {}, 'OPTIONS')).toBe(405);
  expect(await post('{')).toBe(422);
  expect(await post('['.repeat(10_000) + ']'.repeat(10_000))).toBe(422);
  expect(await post({ ...SUM_PROBLEM, tests: 3 })).toBe(422);
  expect(await post({ ...SUM_PROBLEM, input: { type: 'file', fileName: '../sum.in' } })).toBe(422);
  expect(await post({ ...SUM_PROBLEM, output: { type: 'file' } })).toBe(422);
  expect([413, 'closed']).toContain(await post({ ...SUM_PROBLEM, group: 'x'.repeat(17 << 20) }));
  expect(fs.readdirSync(folder.root)).toEqual([]);
  expect(await post({ ...SUM_PROBLEM, tests: [{ input: '"['.repeat(100), output: '\\' }] })).toBe(200);
  expect((await stop()).stderr).toMatch(
    /nests more than 32 deep[^]*with no folder[^]*needs a fileName[^]*limit of 16 MiB/,
  );
});

test('a hostile name stays text, inside the workspace', async () => {
  const { folder, post, stop } = await listening();
  expect(await post({ ...SUM_PROBLEM, name: '../../up\n[scorer]\u001b[2J $(x)' })).toBe(200);
  expect(await post({ ...SUM_PROBLEM, name: '..' })).toBe(200);
  expect(fs.readdirSync(folder.path('cases'))).toEqual(['problem', 'up-scorer-2j-x']);
  expect(folder.read('cases/up-scorer-2j-x/problem.toml')).not.toMatch(/^\[scorer/m);
  expect((await stop()).stderr).not.toContain('\u001b');
});

test('nothing is overwritten, even by posts that arrive together', async () => {
  const { folder, post, stop } = await listening();
  await post(SUM_PROBLEM);
  folder.write({ 'cases/a/1.in': 'edited' });
  await Promise.all(
    [1, 2, 3].map((round) => post({ ...SUM_PROBLEM, url: `https://contest.example/${round}/A` })),
  );
  expect(fs.readdirSync(folder.path('cases'))).toEqual(['a', 'a-sum', 'a-sum-2']);
  expect(folder.read('cases/a/1.in')).toBe('edited');
  expect((await stop()).stderr).toContain('judge this one with --problem a-sum');
});

test('it binds to loopback alone, and a port in use is explained', async () => {
  const { folder, port } = await listening();
  expect((await folder.json(`listen --port ${port}`)).error.message).toContain('it is in use');
  const hexPort = port.toString(16).toUpperCase().padStart(4, '0');
  expect(fs.readFileSync('/proc/net/tcp', 'utf8')).toContain(` 0100007F:${hexPort} 00000000:0000 0A`);
});
