import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import * as path from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { COMMANDS } from '../../cli/command-list.ts';
import { cProgram, type Files, fixture, Folder, ROOT } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';

/** Outlives each test, so that the package is installed only once. */
const installed = path.join(tmpdir(), `arbiter-test-installed-${randomUUID()}`);
afterAll(() => rmSync(installed, { recursive: true, force: true }));

async function withPackage(files: Files) {
  const folder = new Folder({ 'package.json': '{ "type": "module" }', ...files });
  if (!existsSync(installed)) await installIn(folder);
  symlinkSync(path.join(installed, 'node_modules'), folder.path('node_modules'));
  return folder;
}

async function installIn(folder: Folder) {
  // dist/ is built already, and other tests are running from it.
  await folder.exec('npm', ['pack', '--ignore-scripts', '--pack-destination', folder.outer], { cwd: ROOT });
  const tarball = readdirSync(folder.outer).find((name) => name.endsWith('.tgz'));
  const install = await folder.exec('npm', ['install', '--prefer-offline', `../${tarball}`], {
    env: { NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS },
  });
  expect(install).toMatchObject({ exitCode: 0 });
  mkdirSync(installed);
  renameSync(folder.path('node_modules'), path.join(installed, 'node_modules'));
}

describeWith(['gcc', 'g++'], 'the packed package', () => {
  test('installs elsewhere, and runs its example', async () => {
    const folder = await withPackage({ 'contest/.keep': '' });
    const options = { cwd: folder.path('contest'), env: { XDG_CACHE_HOME: folder.path('cache') } };
    const arbiter = (line: string) =>
      folder.exec(folder.path('node_modules/.bin/arbiter'), line.split(' '), options);
    expect(await arbiter('init --example n-queens')).toMatchObject({ exitCode: 0 });
    expect(await arbiter('run --only 8 --report')).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('Passed: 4 AC'),
      stderr: '',
    });
    expect(await arbiter('init tour --template module')).toMatchObject({ exitCode: 0 });
    expect(await arbiter('run tour')).toMatchObject({ exitCode: 0 });
  });

  test("serves a typed script, and the manual's example", async () => {
    const workspace = (side: string) => ({
      [`${side}/cases/p/1.in`]: '',
      [`${side}/cases/p/1.out`]: side,
      [`${side}/side.c`]: cProgram('puts(getenv("SIDE"));').replace('< 0) return 9', '< -1) return 9'),
    });
    const folder = await withPackage({
      ...workspace('left'),
      ...workspace('right'),
      'left/hangs.c': cProgram('fork(); puts("started"); fflush(stdout); sleep(600);'),
      'script.ts': readFileSync(fixture('library/script.ts')),
      'example.ts': /```ts\n([^]*?)```/.exec(readFileSync(`${ROOT}/docs/api.md`, 'utf8'))![1]!,
    });
    const flags = [
      '--strict',
      '--module',
      'nodenext',
      '--target',
      'es2023',
      '--types',
      'node',
      '--typeRoots',
      `${ROOT}/node_modules/@types`,
    ];
    expect(
      await folder.exec(`${ROOT}/node_modules/.bin/tsc`, [...flags, 'script.ts', 'example.ts']),
    ).toMatchObject({ exitCode: 0, all: '' });

    const { all } = await folder.exec(process.execPath, ['script.js']);
    expect(JSON.parse(all)).toEqual({
      verdicts: ['AC', 'AC'],
      status: 'incomplete',
      children: '',
      option: 'seeds',
    });
    expect(folder.survivors()).toEqual([]);

    await folder.arbiter('init --example knights-and-pawns');
    expect(await folder.exec(process.execPath, ['example.js'])).toMatchObject({
      stdout: expect.stringMatching(/^(seed-\d+ AC \d+\n){10}.*annealing.cpp BUDGET_MS=50/),
      stderr: '',
    });
  });
});

describe('help and completion', () => {
  test("every command's help has examples that use only its own flags", async () => {
    const folder = new Folder();
    for (const { usage, examples } of COMMANDS) {
      const [help = '', shown] = (await folder.arbiter([usage.split(' ')[0]!, '--help'])).stdout.split(
        'Examples:',
      );
      expect(shown).toContain(`arbiter ${examples[0]}`);
      expect((shown!.match(/--[a-z-]+/g) ?? []).filter((flag) => !help.includes(flag))).toEqual([]);
    }
  });

  test.each([
    ['arbiter com', 'compare completion'],
    ['arbiter run --fail', '--failed --fail-fast'],
    ['arbiter compare gr', 'greedy.py'],
    ['arbiter report --format j', 'junit'],
    ['arbiter run a.c --problem n', 'n-queens'],
  ])('bash completes "%s"', async (line, words) => {
    const script = `eval "$(arbiter completion bash)"; COMP_LINE='${line}'; COMP_POINT=${line.length}
      _arbiter arbiter '${line.split(' ').at(-1)}'; echo "\${COMPREPLY[@]}"`;
    expect((await new Folder({ 'solutions/p/greedy.py': '' }).shell(script)).stdout).toBe(words);
  });
});
