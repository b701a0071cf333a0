import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { Folder, ROOT } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';

async function expectTemplateToJudge(template: string) {
  const folder = new Folder({ 'wrong.c': '#include <stdio.h>\nint main(void) { puts("0 0"); }' });
  expect((await folder.arbiter(`init p --template ${template}`)).exitCode).toBe(0);
  const { runs, exitCode } = await folder.json('run');
  expect(exitCode).toBe(0);
  expect(new Set(runs[0].results.map(({ verdict }) => verdict))).toEqual(new Set(['AC']));
  const [first] = runs[0].results;
  expect(await folder.verdicts(`run wrong.c --only ${first.case}`)).toEqual({ [first.case]: 'WA' });
  return folder;
}

describeWith(['gcc', 'g++'], 'a template', () => {
  test.each(['exact', 'interactive', 'ahc'])(
    '%s passes at once, and rejects a wrong answer',
    async (name) => {
      expect((await expectTemplateToJudge(name)).has('solutions/p/main.cpp')).toBe(true);
    },
  );

  test('module scores and generates', async () => {
    const folder = await expectTemplateToJudge('module');
    expect(await folder.results('run --only square')).toMatchObject([{ score: 50 }]);
    expect(await folder.verdicts('run --seeds 5')).toEqual({ 'seed-5': 'AC' });
  });
});

describeWith(['gcc', 'g++', 'javac'], 'the topcoder template', () => {
  test('passes at once, with no input files', async () => {
    const folder = await expectTemplateToJudge('topcoder');
    expect(fs.readdirSync(folder.path('cases/p'))).toEqual(['problem.toml', 'tools']);
  });
});

describeWith(['g++'], 'an example', () => {
  test('from a read-only install is writable, and passes', async () => {
    const folder = new Folder();
    const install = `${folder.outer}/install`;
    for (const name of ['package.json', 'dist', 'templates', 'cases/n-queens', 'solutions/n-queens'])
      fs.cpSync(`${ROOT}/${name}`, `${install}/${name}`, { recursive: true });
    await folder.exec('chmod', ['-R', 'a-w', install]);
    const { exitCode } = await folder.exec('node', [
      `${install}/dist/arbiter.cjs`,
      'init',
      '--example',
      'n-queens',
    ]);
    await folder.exec('chmod', ['-R', 'u+w', install]);
    expect(exitCode).toBe(0);
    for (const name of ['cases/n-queens', 'cases/n-queens/8.in', 'solutions/n-queens/bitmask.cpp'])
      expect(fs.statSync(folder.path(name)).mode & 0o200).toBe(0o200);
    expect(await folder.verdicts('run bitmask.cpp --only 8')).toEqual({ 8: 'AC' });
  });
});

describeWith(['git'], 'a new workspace', () => {
  test('keeps reports/out/ out of git, and what was there as it was', async () => {
    const folder = new Folder({ '.gitignore': 'mine\n', 'arbiter.toml': 'jobs = 1\n' });
    expect((await folder.json('init')).created).toEqual(['cases', 'solutions', 'reports/.gitignore']);
    expect((await folder.json('init')).created).toEqual([]);
    expect([folder.read('.gitignore'), folder.read('arbiter.toml')]).toEqual(['mine\n', 'jobs = 1\n']);
    await folder.exec('git', ['init', '-q']);
    const ignored = await folder.exec('git', [
      'check-ignore',
      'reports/out/a.html',
      'reports/baselines/a.json',
    ]);
    expect(ignored.stdout).toBe('reports/out/a.html');
  });
});

test('--objective is written into a scored template', async () => {
  const folder = new Folder();
  await folder.arbiter('init --template ahc --objective max');
  expect(folder.read('cases/ahc/problem.toml')).toMatch(/^objective = "max"$/m);
});

test.each([
  ['init taken', 'solutions/taken/main.cpp already exists'],
  ['init ../out', "cannot be a problem's name"],
  ['init a --objective max', 'is pass/fail'],
  ['init --objective max', 'belongs to a problem'],
])('%s is refused, and writes nothing', async (command, message) => {
  const folder = new Folder({ 'solutions/taken/main.cpp': 'mine' });
  expect((await folder.json(command)).error.message).toContain(message);
  expect(fs.readdirSync(folder.root)).toEqual(['solutions']);
  expect(folder.read('solutions/taken/main.cpp')).toBe('mine');
});

test("init acts where it is typed, except inside a workspace's cases/ or solutions/", async () => {
  const folder = new Folder({ 'cases/a/1.in': '', 'round2/notes.txt': '' });
  expect((await folder.json('init b', { cwd: folder.path('cases/a') })).root).toBe(folder.root);
  const nested = await folder.json('init c', { cwd: folder.path('round2') });
  expect(nested.stderr).toContain('a workspace of its own');
  expect(['cases/b', 'round2/cases/c', 'cases/c'].map((name) => folder.has(name))).toEqual([
    true,
    true,
    false,
  ]);
});
