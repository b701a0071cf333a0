// Where going on would give a wrong result or lose something, an operation does the right thing or stops.
import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { whyUnfit } from '../../runner/queue/redis/connection.ts';
import { overwriteFiles } from '../../runner/system/files.ts';
import { findRoot } from '../../runner/workspace/workspace.ts';
import { FakeContest, SCORED } from '../../test/support/fake-contest.ts';
import { Folder } from '../../test/support/folder.ts';
import { signalAfter } from '../../test/support/interrupt.ts';

test.each([
  ['cases/smith/letter.txt', 'cp/round', false],
  ['cases/parser/1.in', 'cp/round', false],
  ['arbiter.toml', 'cp/round', true],
  ['.arbiter/history.db', 'cp/round', true],
  ['cases/p/problem.toml', 'cp/round', true],
  ['cases/p/1.txt solutions/p/a.py', 'solutions/p', true],
  ['cases/b/1.in', 'B - Islands', true],
  ['cases/b/1.in', 'cases/b', true],
])('whether a folder with %s is the workspace from %s: %s', (files, start, isWorkspace) => {
  const folder = new Folder(
    Object.fromEntries([...files.split(' '), `${start}/x`].map((file) => [file, ''])),
  );
  expect(findRoot(folder.path(start))).toBe(isWorkspace ? folder.root : folder.path(start));
});

test('solutions of one name have a baseline each', async () => {
  const contest = new FakeContest(3);
  contest.write({ 'old/main.py': '5', 'new/main.py': '9' });
  const solutions = ['old/main.py', 'new/main.py'];
  const { files } = await contest.api.baseline({ solutions }).result;
  expect(new Set(files).size).toBe(2);
  expect((await contest.api.baseline({ solutions: solutions.toReversed() }).result).files).toEqual(
    files.toReversed(),
  );
  contest.write({ 'new/main.py': '8' });
  const { comparisons } = await contest.api.check({ solutions }).result;
  expect(comparisons.map(({ regressed }) => regressed)).toEqual([false, true]);
});

test('files that are written together all stay as they were if one cannot be', () => {
  const folder = new Folder({ a: 'old', 'b/inside': '' });
  expect(() => overwriteFiles(['a', 'b'].map((name) => ({ file: folder.path(name), bytes: 'new' })))).toThrow(
    'cannot write',
  );
  expect([folder.read('a'), fs.readdirSync(folder.root)]).toEqual(['old', ['a', 'b']]);
});

test.each([
  ['input', '1.in'],
  ['answer', '1.out'],
])('a run is not resumed once a judged case has another %s', async (_part, file) => {
  const contest = new FakeContest(40).save('n');
  await contest.api.run({}, { signal: signalAfter(contest, 20) }).result;
  contest.write({ [`cases/p/${file}`]: '99' });
  await expect(contest.api.run({ resume: true }).result).rejects.toThrow('the case 1 has changed');
});

test.each([
  ['needs', (input: string) => input.endsWith('\n\n'), 'AC'],
  ['cannot stand', (input: string) => !input.endsWith('\n\n'), 'AC'],
  ['fails with or without', () => false, 'RE'],
])('a solution that %s a blank last line', async (_how, passes, verdict) => {
  const contest = new FakeContest(0, {
    behaviour: ({ input }) => (passes(input) ? 1 : { verdict: 'RE' }),
  }).save('');
  contest.write({ 'cases/p/1.in': '0\r\n\r\n' });
  expect((await contest.api.run().result).runs[0]?.results).toMatchObject([{ verdict }]);
});

test('validate warns of a solution that fails only with a blank last line', async () => {
  const contest = new FakeContest(0, {
    behaviour: ({ input }) => (input.endsWith('\n\n') ? { verdict: 'RE' } : 1),
  }).save('');
  contest.write({ 'cases/p/1.in': '0\n\n' });
  expect((await contest.api.validate({ solution: 'a.py' }).result).checks).toContainEqual(
    expect.objectContaining({ name: 'blank lines', status: 'warn' }),
  );
});

test.each([
  [{ 't/1.in': '', 't/1.sol': '' }, {}, 't/1.in has no answer, and t/1.sol has no input'],
  [{ 't/a_1.in': '', 't/b_1.in': '' }, {}, 'several problems'],
  [{ 't/1.in': '' }, { only: ['1', '2'] }, 'no case is named 2'],
  [{ 't/1.in': '' }, { param: ['T=1..5'] }, 'only tune takes'],
  [
    { 't/Cargo.toml': '', 't/src/bin/vis.rs': '"Score = {}"', 't/in/0000.txt': '' },
    {},
    'whether a higher or a lower score is better',
  ],
  [
    {
      't/1.in': '',
      't/problem.toml': `time_limit${'.a'.repeat(20_000)} = 1\nclock${'.a'.repeat(20_000)} = 1`,
    },
    {},
    't/problem.toml: time_limit',
  ],
])('run refuses rather than guesses (%#)', async (files, options, message) => {
  const contest = new FakeContest(0);
  contest.write({ ...files, 'a.py': '1' });
  await expect(contest.api.run({ solutions: ['a.py'], cases: 't', ...options }).result).rejects.toThrow(
    message,
  );
});

test('under solutions/, only what is plainly a tool is passed over', async () => {
  const contest = new FakeContest(1, { problem: `${SCORED}[solutions."check.py"]`, behaviour: () => 1 });
  for (const name of ['gen.py', 'checker.py', 'check.py', 'beam_with_check.py'])
    contest.save('input()', name);
  contest.save('random.seed(sys.argv[1])', 'gen_tree.py').save('random.seed(1)', 'constant.py');
  for (const solutions of [[], ['p']]) {
    const { runs } = await contest.api.run({ solutions }).result;
    expect(runs.map(({ solution }) => solution)).toEqual(['beam_with_check.py', 'check.py', 'constant.py']);
  }
});

test("a run's number and a version's id are no tags, and outrank a branch", async () => {
  const contest = new FakeContest(1).save('1');
  const { version } = (await contest.api.run().result).runs[0]!;
  await contest.save('2').api.run().result;
  await contest.commit('second');
  for (const name of ['run1', version]) {
    await expect(contest.api.annotate({ run: 2, tag: name }).result).rejects.toMatchObject({ option: 'tag' });
    await contest.exec('git', ['branch', name]);
    expect(await contest.api.bundle({ solution: `a.py@${name}` }).result).toMatchObject({ version });
  }
});

test('gen writes an input again beside the answer that it has been run with', async () => {
  const contest = new FakeContest(0, {
    problem: '[scorer]\nkind = "knights-and-pawns"',
    behaviour: () => 1,
  }).save('');
  const [file = ''] = (await contest.api.gen({ seeds: '1' }).result).files;
  contest.write({ 'cases/p/seed-1.out': 'kept' });
  await contest.api.run().result;
  fs.rmSync(contest.path(file));
  expect((await contest.api.gen({ seeds: '1' }).result).files).toEqual([file]);
});

test.each([
  ['redis_version:6.0.16', 'its version is 6.0.16'],
  ['redis_version:6.2.0', undefined],
  ['redis_version:10.0.1', undefined],
  ['redis_version:7.0.0\r\nredis_mode:sentinel', 'it is a sentinel'],
  ['', undefined],
])('a Redis with %j is unfit: %s', (info, cause) => {
  expect(whyUnfit(info)?.cause).toBe(cause);
});
