import { expect, test } from 'vitest';
import { FakeContest } from '../support/fake-contest.ts';
import { type Files, sumCases } from '../support/folder.ts';
import { within } from '../support/stand-ins/downloads.ts';

function contestWith(files: Files) {
  const contest = new FakeContest(1);
  contest.write({ 'a.py': '', ...sumCases(1, 'pkg/task/data'), ...within('pkg/task', files) });
  return contest;
}

test.each<[string, Files]>([
  ['CMS or task-maker', { 'task.yaml': '' }],
  ['TPS', { 'problem.json': '{}', 'subtasks.json': '{}' }],
  ['DMOJ', { 'init.yml': '' }],
  ['Hydro', { 'config.yaml': '\ufeffchecker_type: testlib\r\n' }],
  ['UOJ', { 'problem.conf': '' }],
  ['LOJ', { 'data.yml': 'subtasks: []' }],
  ['Sinol', { 'config.yml': 'title: Sum', 'prog/sum.cpp': '' }],
])('a package for %s is refused by name, and not read as a folder of cases', async (name, files) => {
  const { api } = contestWith(files);
  for (const folder of ['pkg', 'pkg/task']) {
    const refusal = `does not support ${name}`;
    await expect(api.import({ path: folder }).result).rejects.toThrow(refusal);
    await expect(api.run({ solutions: ['a.py'], cases: folder }).result).rejects.toThrow(refusal);
  }
});

test("Hydro's problem.yaml is not taken for Kattis's", async () => {
  const contest = new FakeContest(1);
  contest.write({ 'p/problem.yaml': 'title: Sum', ...sumCases(1, 'p/testdata') });
  await expect(contest.api.import({ path: 'p' }).result).rejects.toThrow('does not support Hydro');
});

test('a file with a common name is no sign of a judge by itself', async () => {
  const { api } = contestWith({ 'config.yaml': 'theme: dark', 'problem.json': '{}' });
  expect(await api.import({ path: 'pkg' }).result).toMatchObject({ from: 'a folder of cases', cases: 1 });
});
