import { readFileSync, writeFileSync } from 'node:fs';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { bytesOf } from '../../../model/content.ts';
import { FakeContest } from '../../../test/support/fake-contest.ts';

const scorer = (score = 'Number(output)') =>
  `export default { score: ({ output }) => /^\\d/.test(output) ? { verdict: "AC", score: ${score} } : { verdict: "WA" } };`;

function contestOf(cases = 3, config = 'objective = "max"\nsubmit = "outputs"') {
  const contest = new FakeContest(cases, {
    config,
    problem: 'ranking = "sum"\n[scorer]\nkind = "module"\npath = "s.mjs"',
  });
  contest.write({ 'cases/p/s.mjs': scorer() });
  const run = async (source: string, options = {}) =>
    (await contest.save(source).api.run({ solution: 'a.py', ...options }).result).runs[0]!;
  const bests = async () =>
    (await contest.api.outputs().result).outputs.map(({ score, run: id }) => `${score} by ${id}`);
  return { contest, run, bests };
}

test.each([
  ['max', ['30 by 2', '20 by 1', '30 by 1']],
  ['min', ['10 by 1', '20 by 1', '10 by 2']],
])("outputs gives each case's %s, also after clean", async (objective, expected) => {
  const { contest, run, bests } = contestOf(3, `objective = "${objective}"`);
  await run('10 * n');
  await run('40 - 10 * n');
  await run('null');
  expect(await bests()).toEqual(expected);
  await contest.api.clean().result;
  expect(await bests()).toEqual(expected);
  await expect(contest.api.history.artefact({ run: 2, case: '2', artefact: 'output' })).rejects.toThrow(
    /clean/,
  );
});

test('clean keeps a large record, and one that a forgotten run has beaten', async () => {
  const { contest, run, bests } = contestOf(1);
  await run('({ score: 5, output: "5" + " ".repeat(1e5) })');
  await contest.api.forget({ run: (await run('9')).id }).result;
  await contest.api.clean().result;
  expect(await bests()).toEqual(['5 by 1']);
});

test('they are judged once more, by the scorer as it is now', async () => {
  const { contest, run, bests } = contestOf(1);
  await run('({ score: 99, output: "junk" })');
  await run('20');
  await run('30');
  expect(await bests()).toEqual(['30 by 3']);
  contest.write({
    'cases/p/s2.mjs': scorer('100 - Number(output)'),
    'cases/p/problem.toml': contest.read('cases/p/problem.toml').replace('s.mjs', 's2.mjs'),
  });
  expect(await bests()).toEqual(['80 by 2']);
});

test('a zip holds them, and a case with none is named', async () => {
  const { contest, run } = contestOf();
  await run('n === 2 ? null : n');
  expect(await contest.api.outputs({ out: 'all.zip' }).result).toMatchObject({ missing: ['2'], total: 4 });
  const files = Object.entries(unzipSync(readFileSync(contest.path('all.zip'))));
  expect(files.map(([name, bytes]) => `${name}: ${Buffer.from(bytes).toString()}`)).toEqual([
    '1.out: 1',
    '3.out: 3',
  ]);
  await expect(contest.api.outputs({ out: 'cases/p' }).result).rejects.toThrow('taken for the answers');
});

test('a zip keeps what is better or of another case, and a file that is no zip stays', async () => {
  const { contest, run } = contestOf();
  const write = (options = {}) => contest.api.outputs({ out: 'all.zip', ...options }).result;
  await run('10 * n');
  await write();
  await contest.api.forget({ run: 1 }).result;
  await run('15');
  expect((await write({ only: ['1', '2'] })).kept).toEqual(['2']);
  const files = Object.values(unzipSync(readFileSync(contest.path('all.zip'))));
  expect(files.map((bytes) => Buffer.from(bytes).toString())).toEqual(['15', '20', '30']);
  contest.write({ 'all.zip': 'my notes' });
  await expect(write()).rejects.toThrow('is not a zip');
  expect(contest.read('all.zip')).toBe('my notes');
});

test('a better file in a zip stays though PowerShell saved it', async () => {
  const { contest, run } = contestOf(1);
  const saved = Buffer.from('\ufeff500', 'utf16le');
  writeFileSync(contest.path('all.zip'), zipSync({ '1.out': saved }));
  await run('20');
  await contest.api.outputs({ out: 'all.zip' }).result;
  expect(Buffer.from(unzipSync(readFileSync(contest.path('all.zip')))['1.out']!)).toEqual(saved);
});

test('neither --save-outputs nor outputs replaces a better file', async () => {
  const { contest, run } = contestOf();
  contest.write({ 'best/1.out': '500', 'best/2.out': 'junk' });
  await run('20', { saveOutputs: 'best' });
  await run('n === 2 ? null : 10 * n', { saveOutputs: 'best' });
  expect((await contest.api.outputs({ out: 'best' }).result).kept).toEqual(['1']);
  expect([1, 2, 3].map((n) => contest.read(`best/${n}.out`))).toEqual(['500', '20', '30']);
});

test("score --record takes in a teammate's file, which sets a record and is no version", async () => {
  const { contest, run, bests } = contestOf(2);
  await run('10');
  contest.write({ 'team.out': '40', 'junk.out': 'junk', 'copy.in': '2\r\n', 'other.in': '9' });
  const record = (input: string, output: string) =>
    contest.api.score({ problem: 'p', input, output, record: true }).result;
  expect((await record('copy.in', 'team.out')).recorded).toEqual({ run: 2, case: '2', bestBefore: 10 });
  expect(await record('copy.in', 'junk.out')).toMatchObject({ verdict: 'WA', recorded: undefined });
  await expect(record('other.in', 'team.out')).rejects.toThrow('no case of p has that input');
  expect(await bests()).toEqual(['10 by 1', '40 by 2']);
  expect((await contest.api.history.rankings()).rankings[0]?.leaderboard).toMatchObject([
    { relative: 0.625 },
  ]);
  await contest.api.forget({ run: 2 }).result;
  expect(await bests()).toEqual(['10 by 1', '10 by 1']);
});

test('a warm start gets the best so far and can set a record, but is not ranked', async () => {
  const { contest, run, bests } = contestOf(2);
  await run('n === 1 ? 10 : null');
  const { executor } = contest;
  const execute = executor.run.bind(executor);
  executor.run = (group, contents, signal) => {
    executor.behaviour = ({ job }) => 1 + (job.bestOutput ? Number(bytesOf(contents, job.bestOutput)) : 0);
    return execute(group, contents, signal);
  };
  await run('improve', { warmStart: true, repeat: 2 });
  expect(await bests()).toEqual(['12 by 2', '2 by 2']);
  expect((await contest.api.history.rankings()).rankings[0]?.leaderboard).toHaveLength(1);
});

test('a handful of inputs is enough to tune and to compare on, with fresh repeats', async () => {
  const { contest } = contestOf(4);
  contest.save('1000 * n - 30 * Math.abs((p.X ?? 0) - 7) + (repeat * 7919 + n * 31 + (p.X ?? 0) * 13) % 11');
  const { tuning } = await contest.api.tune({ solution: 'a.py', param: ['X=0..20'], budget: '300cases' })
    .result;
  expect(tuning).toMatchObject({ winner: { X: '7' }, confirmation: { decision: 'better', pairs: 4 } });
  const repeats = contest.takeCalls().map(({ repeat }) => repeat);
  expect([
    repeats.length <= 300,
    Math.max(...repeats.slice(-40)),
    Math.min(...repeats.slice(-200, -40)),
  ]).toEqual([true, 4, expect.toSatisfy((first) => first > 4)]);
  const decision = async (repeat?: number) =>
    (await contest.api.compare({ solution: 'a.py', param: ['X=0,7'], repeat }).result).comparisons[0]
      ?.decision;
  expect([await decision(), await decision(1)]).toEqual(['better', 'undecided']);
});
