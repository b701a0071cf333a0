import { expect, test } from 'vitest';
import { overallStatus } from '../../analysis/summary.ts';
import { describeMismatches } from '../../reports/text/points.ts';
import { FakeContest } from '../../test/support/fake-contest.ts';

import type { RunOptions } from '../options/names.ts';

const GROUPS = `groups = [
  { name = "sample", cases = ["1"] },
  { name = "small", cases = ["[1-3]"], points = 40 },
  { name = "large", cases = ["*", "![1-3]"], points = 60, aggregate = "min", requires = ["small"] },
]`;
const PASS = '{}';
const failing = (cases: string) => `[${cases}].includes(n) ? null : {}`;

function contestWith(problem: string, source = PASS) {
  return new FakeContest(6, { problem }).save(source);
}

async function summaryOf(contest: FakeContest, options: RunOptions = {}) {
  return (await contest.api.run({ solutions: ['a.py'], ...options }).result).runs[0]!.summary;
}

test.each([
  ['points = 60', PASS, 60, 'passed'],
  ['points = 60', failing('2'), 0, 'failed'],
  ['points = 60', 'n == 2 ? 0.99 : 1', 0, 'failed'],
  ['points = 60', '({ verdict: "UNCHECKED" })', 0, 'unfinished'],
  ['points = 60, aggregate = "min"', 'n / 10', 6, 'partial'],
  ['points = 60, aggregate = "max"', 'n / 10', 36, 'partial'],
  ['points = 100, aggregate = "sum"', PASS, 100, 'passed'],
  ['points = 60, aggregate = "sum"', 'n == 1 ? null : n == 2 ? 0.5 : {}', 45, 'partial'],
  ['points = 60, aggregate = "sum", stop_at_failure = true', failing('3'), 20, 'partial'],
  ['points = 60, aggregate = "sum", reject_points = 1', failing('3'), 51, 'partial'],
  ['points = 60, aggregate = "sum", requires = ["g"]', failing('3'), 0, 'failed'],
  ['points = 60, aggregate = "min", full_score = 100', '50', 30, 'partial'],
  ['points = 60, aggregate = "min"', '50', 0, 'invalid'],
  ['points = 20, aggregate = "sum", full_score = "points"', 'n', 0, 'invalid'],
  ['aggregate = "mean", full_score = "points"', 'n', 3.5, 'passed'],
  ['case_points = { 1 = 5, 2 = 7, 3 = 11 }', failing('2'), 16, 'partial'],
  ['case_points = { 1 = 5, 2 = 7 }, full_score = "points"', 'n == 2 ? 3 : {}', 8, 'partial'],
  ['case_points = { 1 = 5, 9 = 7 }', PASS, 0, 'unmatched'],
])('a group with %s gives %s %d points', async (keys, source, total, status) => {
  const contest = contestWith(`groups = [{ name = "g", cases = ["*"], ${keys} }]`, source);
  expect(await summaryOf(contest)).toMatchObject({ total, groups: [{ points: total, status }] });
});

test('a group needs those that it requires, and the worst repeat counts', async () => {
  expect(
    await summaryOf(contestWith(GROUPS, 'n == 2 && repeat == 1 ? null : {}'), { repeat: 2 }),
  ).toMatchObject({
    total: 0,
    maxPoints: 100,
    groups: [
      { status: 'passed' },
      { status: 'failed', verdict: 'RE' },
      { status: 'blocked', blockedBy: ['small'] },
    ],
  });
});

test("a group's full score is the scorer's unless it has its own", async () => {
  const scorer = '[scorer]\nkind = "testlib"\ncommand = ["true"]\nfull_score = 100';
  expect((await summaryOf(contestWith(`${GROUPS}\n${scorer}`, 'n > 3 ? 50 : 100'))).total).toBe(70);
});

test('cases that did not run, or do not exist, earn nothing', async () => {
  const contest = contestWith(GROUPS);
  expect(await summaryOf(contest, { only: ['[1-5]'] })).toMatchObject({ total: 40, pointsFinal: false });
  expect(await summaryOf(contest, { only: ['[2-6]'] })).toMatchObject({ total: 0, pointsFinal: false });
  contest.write({ 'other/1.in': '1', 'other/2.in': '2', 'other/3.in': '3' });
  expect((await summaryOf(contest, { cases: 'other' })).total).toBeNull();
  expect(await summaryOf(contestWith(GROUPS.replace('"[1-3]"', '"[1-3]", "typo"')))).toMatchObject({
    total: 0,
    groups: [{}, { status: 'unmatched', message: 'no case matches typo' }, { status: 'blocked' }],
  });
});

test('more points are better at once, even with more failures; equal points go on to times', async () => {
  const contest = contestWith(GROUPS, failing('2')).save(failing('4, 5, 6'), 'b.py');
  const compare = () => contest.api.compare({ solutions: ['a.py', 'b.py'] }).result;
  const { comparisons, leaderboard } = await compare();
  expect(comparisons).toMatchObject([
    { decision: 'better', exact: true, points: { base: 0, candidate: 40 } },
  ]);
  expect(comparisons[0]?.sentence).toBe('b.py is better than a.py: 40 points against 0 (+40 in small).');
  expect(leaderboard).toMatchObject([{ solution: 'b.py', total: 40 }, { total: 0 }]);
  expect(contest.takeCalls()).toHaveLength(12);

  contest.save('({ cpuMs: 100 })').save('({ cpuMs: 10 })', 'b.py');
  expect((await compare()).comparisons).toMatchObject([{ metric: 'time', decision: 'better' }]);
});

test('check fails on a lower partial score', async () => {
  const contest = contestWith(GROUPS, 'n > 3 ? 0.5 : 1');
  await contest.api.baseline({}).result;
  expect(JSON.parse(contest.read('reports/baselines/p/a.py.json'))).toMatchObject({ points: 70 });
  expect((await contest.api.check({}).result).comparisons).toMatchObject([{ regressed: false }]);
  contest.save('n == 6 ? 0.499 : n > 3 ? 0.9 : 1');
  expect((await contest.api.check({}).result).comparisons).toMatchObject([
    { regressed: true, reasons: ['it earns fewer points'], dropped: [{ case: '6' }] },
  ]);
});

test("stored versions are compared and ranked by today's groups", async () => {
  const contest = contestWith(GROUPS.replace('40', '400'), failing('6'));
  await summaryOf(contest);
  contest.write({ 'cases/p/problem.toml': GROUPS });
  const { progress } = await contest.save('n > 3 ? 0.5 : 1').api.run({}).result;
  expect(progress).toMatchObject([{ rank: 1, againstPrevious: { points: { base: 40, candidate: 70 } } }]);
  await summaryOf(contest.save(PASS), { only: ['1', '4'] });
  const { rankings } = await contest.api.history.rankings({});
  expect(rankings[0]?.leaderboard.map(({ total }) => total)).toEqual([70, 40, 0]);
});

test.each([
  ['points = 40', undefined],
  ['points = [30, 50]', undefined],
  ['groups = { small = "AC", large = { expect = "RE", points = 0 } }', undefined],
  ['points = 100', '100 points, and got 40'],
  ['points = { above = 40 }', 'more than 40 points, and got 40'],
  ['groups = { large = "TLE" }', 'TLE in large, and got RE on 6'],
  ['groups = { small = "WA" }', 'WA in small, and no case did'],
])('a solution with 40 points that declares %s', async (keys, mismatch) => {
  const contest = contestWith(`${GROUPS}\n[solutions."a.py"]\n${keys}`, failing('6'));
  const { runs } = await contest.session.start('run').findings;
  expect(runs.flatMap(describeMismatches)).toEqual(mismatch ? [`is expected to get ${mismatch}`] : []);
  expect(overallStatus(runs)).toBe(mismatch ? 'failed' : 'passed');
});

test('declared points that the cases left out could still give are no mismatch', async () => {
  const contest = contestWith(`${GROUPS}\n[solutions."a.py"]\npoints = 100`);
  expect(overallStatus((await contest.session.start('run', { only: ['1'] }).findings).runs)).toBe('passed');
});

test.each([
  ['groups = [{ name = "a", cases = ["1"], requires = ["b"] }]', 'there is no group "b"'],
  ['groups = [{ name = "a", cases = ["1"] }, { name = "a", cases = ["2"] }]', 'two are called "a"'],
  ['groups = [{ name = "a" }]', 'it needs `cases`'],
  ['groups = [{ name = "a", cases = [""] }]', 'expected a case, a folder or a glob'],
  ['groups = [{ name = "a", cases = ["1"], point = 1 }]', 'the nearest known key is "points"'],
  [`objective = "min"\n${GROUPS}`, 'more is better'],
  ['[solutions."a.py"]\npoints = 1', 'need a problem with [[groups]]'],
  [`${GROUPS}\n[solutions."a.py"]\ngroups = { tiny = "AC" }`, 'there is no group "tiny"'],
  ['[[scorer.overrides]]\ncases = ["1"]\nkind = "n-queens"', 'judges all cases alike'],
])('%s is refused', async (problem, message) => {
  await expect(contestWith(problem).api.run({ solutions: ['a.py'] }).result).rejects.toThrow(message);
});

test("each job gets its case's own scorer, and a change to an override is a change of scorer", async () => {
  const config = (tolerance: number) =>
    `[scorer]\ncase_sensitive = false\n[[scorer.overrides]]\ncases = ["2"]\nabs_tolerance = ${tolerance}`;
  const contest = new FakeContest(2, { problem: config(1) }).save(PASS);
  await summaryOf(contest);
  expect(contest.takeCalls().map(({ job }) => job.scorer)).toEqual([
    { kind: 'tokens', caseSensitive: false },
    { kind: 'tokens', caseSensitive: false, absTolerance: 1 },
  ]);
  contest.write({ 'cases/p/problem.toml': config(2) });
  expect((await contest.api.history.rankings({})).rankings).toMatchObject([{ outdated: [1] }]);
});

test.each([
  ['md', '| a.py | 40/100 | AC 0/0 | AC 40/40 | RE 0/60 |'],
  ['csv', ',sample small,40,0,40,0\r\n'],
])('a report as %s has the points of each group', async (format, text) => {
  const contest = contestWith(GROUPS, failing('6'));
  await summaryOf(contest);
  await contest.api.report({ out: `out.${format}` }).result;
  expect(contest.read(`out.${format}`)).toContain(text);
});
