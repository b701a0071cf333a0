// Cases and outputs that are large enough to go through files, and checkers that run in the solution's request.
import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { cProgram, type Files, Folder, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';

const LINES = 200_000;
const TEXT = Array.from({ length: LINES }, (_, index) => `${index} ok\n`).join('');
const copying = (before = '') =>
  `#include <stdio.h>\nint main(void) { ${before} for (int c; (c = getchar()) != EOF;) putchar(c); }`;
const checker = (command: string) => `[scorer]\nkind = "exit-code"\ncommand = ${command}\n`;

function largeFolder(files: Files = {}) {
  return new Folder({ 'cases/big/1.in': TEXT, 'cases/big/1.out': TEXT, 'a.c': copying(), ...files });
}

function storedFiles(folder: Folder) {
  return fs.readdirSync(folder.path('.arbiter/blobs')).map((name) => folder.read(`.arbiter/blobs/${name}`));
}

describeWith(['gcc'], 'a large case', () => {
  test('is cleaned like a small one, stored once, and judged anew after an edit', async () => {
    const folder = largeFolder({
      'cases/big/1.in': `\uFEFF${TEXT.replaceAll('\n', '\r\n').trimEnd()}`,
      'cases/big/problem.toml': '[scorer]\nkind = "exact"',
    });
    expect(await folder.verdicts('run a.c --save-outputs out')).toEqual({ 1: 'AC' });
    expect(folder.read('out/1.out') === TEXT).toBe(true);
    expect(storedFiles(folder).filter((text) => text === TEXT)).toHaveLength(1);

    folder.write({ 'cases/big/1.out': TEXT.replace('150000 ok', '150000 OK'), 'cases/big/problem.toml': '' });
    expect(await folder.results('run a.c')).toMatchObject([
      { verdict: 'WA', message: 'line 150001, token 2: expected "OK", got "ok"' },
    ]);
    const { stdout } = await folder.start('show 1 --print output');
    expect(stdout.length).toBe(TEXT.length - 1);
  });

  test('is shown and scored again from its stored files', async () => {
    const folder = largeFolder({ 'cases/big/1.out': TEXT.replace('150000 ok', '150000 OK') });
    expect(await folder.verdicts('run a.c')).toEqual({ 1: 'WA' });
    expect((await folder.arbiter('show 1')).stdout).toContain('output (1.8 MiB)\n  0 ok\n  1 ok\n');
    folder.write({ 'cases/big/problem.toml': checker('["diff", "-i", "{output}", "{answer}"]') });
    expect((await folder.json('rescore')).runs).toMatchObject([
      { changed: 1, summary: { verdicts: { AC: 1 } } },
    ]);
  });

  test('reaches a solution through named files', async () => {
    const folder = largeFolder({
      'a.c': copying('freopen("in.txt", "r+", stdin); freopen("out.txt", "w", stdout);'),
      'cases/big/problem.toml': 'input_file = "in.txt"\noutput_file = "out.txt"',
    });
    expect(await folder.verdicts('run a.c')).toEqual({ 1: 'AC' });
  });

  test('is safe from a checker that overwrites its files', async () => {
    const folder = largeFolder({
      'cases/big/problem.toml': checker(
        `["sh", "-c", 'cmp $0 $1 && cmp $1 $2 && chmod u+w $0 $2 && echo > $0 && echo > $2', "{input}", "{output}", "{answer}"]`,
      ),
    });
    expect(await folder.verdicts('run a.c')).toEqual({ 1: 'AC' });
    expect(storedFiles(folder).map((text) => text === TEXT)).toEqual([true]);
  });

  test('leaves no file behind for an output over the limit', async () => {
    const folder = largeFolder({
      'a.c': cProgram('for (int i = 0; i < 3000000; i++) puts("x");'),
      'cases/big/problem.toml': 'output_limit = "2MiB"',
    });
    expect(await folder.verdicts('run a.c')).toEqual({ 1: 'OLE' });
    expect(storedFiles(folder).filter((text) => text.length > 100_000)).toHaveLength(1);
  });
});

describeWith(['gcc', 'bwrap'], 'in the sandbox', () => {
  test('a solution reads a large input, and cannot change it', async () => {
    const folder = largeFolder({ 'a.c': copying('if (fopen("/proc/self/fd/0", "a")) return 1;') });
    expect(await folder.verdicts('run a.c --sandbox')).toEqual({ 1: 'AC' });
  });
});

describeWith(['gcc'], 'a checker', () => {
  test("sees each case's own output, and none of a solution that crashed", async () => {
    const folder = new Folder({
      ...sumCases(300),
      'a.c': cProgram('printf("%ld\\n", a % 5 ? a + b : 0); return a % 3 == 0;'),
    });
    const calls = folder.path('calls');
    folder.write({
      'cases/sum/problem.toml': checker(`["sh", "-c", 'echo >> ${calls}; cmp -s - $0', "{answer}"]`),
    });
    const expected = Array.from({ length: 300 }, (_, index) => index + 1).map((a) => [
      a,
      a % 3 === 0 ? 'RE' : a % 5 === 0 ? 'WA' : 'AC',
    ]);
    expect(await folder.verdicts('run a.c')).toEqual(Object.fromEntries(expected));
    expect(folder.read('calls')).toHaveLength(200);
  });
});
