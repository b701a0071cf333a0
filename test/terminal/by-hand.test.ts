import { readdirSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { ARBITER, Folder, PATIENTLY, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';

const DOUBLER = `#include <stdio.h>
int main(void) {
  for (int n; scanf("%d", &n) == 1 && n != 0;) printf("twice %d\\n", 2 * n), fflush(stdout);
  puts("bye");
}`;
const [CTRL_C, CTRL_D] = ['\u0003', '\u0004'];

function inTerminal(folder: Folder, args: string) {
  const running = folder.exec('script', [
    '-qec',
    `stty rows 24 cols 80; exec ${process.execPath} ${ARBITER} ${args}`,
    '/dev/null',
  ]);
  onTestFinished(() => void running.kill());
  let screen = '';
  running.stdout.on('data', (chunk) => (screen += chunk));
  const after = async (shown: string, keys: string) => {
    await expect.poll(() => screen, PATIENTLY).toContain(shown);
    running.stdin.write(keys);
  };
  return { after, ended: running };
}

describeWith(['gcc', 'script'], 'run --input - on a terminal', () => {
  test.each([
    ['no problem', {}],
    ['no interactor', { 'cases/a/problem.toml': 'clock = "wall"\n[scorer]\ninteractive = true' }],
    [
      'an interactor',
      { 'cases/a/problem.toml': '[scorer]\nkind = "testlib"\ninteractive = true\ncommand = ["false"]' },
    ],
  ])('goes line by line with %s, and ends with the solution', async (_, files) => {
    const folder = new Folder({ 'a.c': DOUBLER, ...files });
    const { after, ended } = inTerminal(folder, 'run a.c --input -');
    await after('Ctrl-D', '4\n');
    await after('twice 8', '0\n');
    expect(await ended).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/bye[^]*UNCHECKED/) });
    expect((await folder.arbiter('show stdin --print transcript')).stdout).toBe('< 4\n> twice 8\n< 0\n> bye');
    expect((await folder.arbiter('show stdin --print input')).stdout).toBe('4\n0');
    expect(folder.survivors()).toEqual([]);
  });

  test('does not count thinking against the limit, and Ctrl-D ends the input', async () => {
    const { after, ended } = inTerminal(
      new Folder({ 'a.c': DOUBLER }),
      'run a.c --input - --time-limit 100ms',
    );
    await after('Ctrl-D', '');
    // Past the 1.2 s after which a solution that waits is otherwise stopped.
    await new Promise((resolve) => setTimeout(resolve, 1500));
    await after('Ctrl-D', `1\n${CTRL_D}`);
    expect(await ended).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/twice 2\s+bye/) });
  });

  test('leaves nothing running after Ctrl-C', async () => {
    const folder = new Folder({ 'a.c': DOUBLER });
    const { after, ended } = inTerminal(folder, 'run a.c --input -');
    await after('Ctrl-D', '4\n');
    await after('twice 8', CTRL_C);
    expect((await ended).exitCode).toBe(130);
    expect(folder.survivors()).toEqual([]);
  });

  test('still gives the whole input to a problem that reads a file', async () => {
    const source = DOUBLER.replace('  for', '  freopen("in.txt", "r", stdin);\n  for');
    const folder = new Folder({ 'a.c': source, 'cases/a/problem.toml': 'input_file = "in.txt"' });
    const { after, ended } = inTerminal(folder, 'run a.c --input -');
    await after('Ctrl-D', `4\n${CTRL_D}`);
    expect((await ended).stdout).toContain('twice 8');
  });
});

describeWith(['script'], 'add on a terminal', () => {
  test.each([
    ['asks for the input and then the answer', '3\n', true],
    ['takes Ctrl-D alone for no answer', '', false],
  ])('%s', async (_, answer, hasAnswer) => {
    const folder = new Folder(sumCases());
    const { after, ended } = inTerminal(folder, 'add');
    await after('the input', `1 2\n${CTRL_D}`);
    await after('the answer', answer + CTRL_D);
    expect((await ended).exitCode).toBe(0);
    expect(folder.read('cases/sum/2.in')).toBe('1 2\n');
    expect(folder.has('cases/sum/2.out') && folder.read('cases/sum/2.out')).toBe(hasAnswer && answer);
  });
});

describeWith(['script'], 'gen on a terminal', () => {
  test('takes its progress line away after Ctrl-C, and says what it wrote', async () => {
    const folder = new Folder({
      'cases/p/problem.toml': '[generator]\ncommand = ["sh", "-c", "sleep 0.1; echo $0", "{seed}"]',
    });
    const written = () => readdirSync(folder.path('cases/p')).length - 1;
    const { after, ended } = inTerminal(folder, 'gen p --seeds 1..100000');
    await expect.poll(written, PATIENTLY).toBeGreaterThan(1);
    await after('writing the cases', CTRL_C);
    const { exitCode, stdout } = await ended;
    const afterLastErasure = stdout.slice(stdout.lastIndexOf('\u001B[2K'));
    expect(exitCode).toBe(130);
    expect(afterLastErasure).toContain(`Wrote ${written()} cases to cases/p`);
    expect(afterLastErasure).not.toContain('writing the cases');
  });
});
