// Which files a command takes for solutions when none is named.
import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { FakeContest } from '../../test/support/fake-contest.ts';
import { type Files, sumCases } from '../../test/support/folder.ts';
import type { RunOptions } from '../options/names.ts';

const SOLUTION = 'print(input())';
const GENERATOR = 'import random, sys\nrandom.seed(sys.argv[1])\nprint(random.random())';

/** The files count as edited in the order given. */
function round(files: Files, problems = ['a', 'b', 'c']) {
  const contest = new FakeContest(1, { problem: '', behaviour: () => 3 });
  fs.rmSync(contest.path('cases/p'), { recursive: true });
  for (const problem of problems) contest.write(sumCases(1, `cases/${problem}`));
  contest.write(files);
  for (const [index, name] of Object.keys(files).entries()) fs.utimesSync(contest.path(name), index, index);
  const ran = async (options: RunOptions = {}) =>
    (await contest.api.run(options).result).runs.map(({ problem, path }) => `${problem}: ${path}`).toSorted();
  return { contest, ran };
}

const OTHERS = {
  'gen.py': SOLUTION,
  'b_gen.py': SOLUTION,
  'genB.cpp': 'cin >> n',
  'bgen2.py': GENERATOR,
  'B/gen.py': GENERATOR,
  'b_big.py': GENERATOR,
  'checker_a.cpp': 'cin >> n',
  'template.cpp': 'int main() {}\n',
  'c.cpp': 'int main() {}\r\n',
  'a_tree.py': 'def build(): pass',
};
const SOLUTIONS = {
  'a.py': `import a_tree\n${SOLUTION}`,
  'b.cpp': 'int main() { cin >> n; }',
  'C.java': 'class Main {}',
  'B/main.py': SOLUTION,
  'brute_c.py': SOLUTION,
  'b_brute.py': SOLUTION,
};

test('a bare run finds each solution by its name or its folder, and nothing else', async () => {
  const { contest, ran } = round({ ...SOLUTIONS, ...OTHERS, 'notes.py': SOLUTION, 'lib/a.py': SOLUTION });
  await contest.api.bundle({ solution: 'a.py', out: 'a_submit.py' }).result;
  const ofB = ['b: B/main.py', 'b: b.cpp', 'b: b_brute.py'];
  expect(await ran()).toEqual(['a: a.py', ...ofB, 'c: C.java', 'c: brute_c.py']);
  expect(await ran({ problem: 'b' })).toEqual(ofB);
  expect(await ran({ solutions: ['B'] })).toEqual(['b: B/main.py']);
  expect(await ran({ solutions: ['b_gen.py'] })).toEqual(['b: b_gen.py']);
});

test('the latest is a solution, whatever has been edited since', async () => {
  const { ran } = round({ ...SOLUTIONS, ...OTHERS, 'mk.py': GENERATOR, 'solutions/a/gen.py': GENERATOR });
  expect(await ran({ latest: true })).toEqual(['b: b_brute.py']);
  expect(await ran({ latest: true, problem: 'c' })).toEqual(['c: brute_c.py']);
});

test("a program that the problem's config names is not the latest", async () => {
  const config = '[generator]\nsource = "../../a_more.py"';
  const { ran } = round({ 'a.py': SOLUTION, 'a_more.py': SOLUTION, 'cases/a/problem.toml': config });
  expect(await ran({ latest: true })).toEqual(['a: a.py']);
});

test('the longest name wins, and its own words make no file a tool', async () => {
  const files = { 'A_Gen_Test.cpp': '', 'a2.py': '', 'a_2.py': '', '10001.py': '', '1000/Main.java': '' };
  expect(await round(files, ['a', 'a-gen-test', '1000']).ran()).toEqual([
    '1000: 1000/Main.java',
    'a-gen-test: A_Gen_Test.cpp',
    'a: a_2.py',
  ]);
});

test("a problem's name stands for its begun solution, and not for an unedited copy of a template", async () => {
  const copies = { 'template.cpp': 'start', 'a.cpp': 'start', 'b.cpp': 'start' };
  const { contest, ran } = round({ ...copies, 'a.py': SOLUTION, 'b/main.py': SOLUTION });
  fs.mkdirSync(contest.path('solutions/b'), { recursive: true });
  expect(await ran({ solutions: ['a', 'b'] })).toEqual(['a: a.py', 'b: b/main.py']);
});

test("any source is the only problem's, unless that has other solutions", async () => {
  const { contest, ran } = round({ 'main.py': SOLUTION, 'gen.py': GENERATOR }, ['a']);
  expect(await ran()).toEqual(['a: main.py']);
  contest.write({ 'solutions/a/x.py': SOLUTION });
  expect(await ran()).toEqual(['a: solutions/a/x.py']);
});
