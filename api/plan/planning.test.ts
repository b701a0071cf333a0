import { expect, test } from 'vitest';
import { FakeContest } from '../../test/support/fake-contest.ts';
import { arbiterOf } from '../session/open.ts';
import { Session } from '../session/session.ts';

const planned = (contest: FakeContest) =>
  contest
    .takeCalls()
    .map(({ input, params, repeat }) => [input.trim(), ...Object.values(params), repeat].join(':'));

test('a run is every chosen case, for each value and each repeat', async () => {
  const contest = new FakeContest(12).save('Number(p.T)');
  await contest.api.run({ param: ['T=1,2'], only: ['1?'], where: 'N > 10', repeat: 2 }).result;
  expect(planned(contest).toSorted()).toEqual([
    '11:1:0',
    '11:1:1',
    '11:2:0',
    '11:2:1',
    '12:1:0',
    '12:1:1',
    '12:2:0',
    '12:2:1',
  ]);
});

test('parameters may be an object, whose commas stay in the value', async () => {
  const contest = new FakeContest(1).save('p.T && p.LIST && 1');
  const { runs } = await contest.api.run({ param: { T: 0.5, LIST: 'a,b' } }).result;
  expect(runs.map(({ params }) => params)).toEqual([{ T: '0.5', LIST: 'a,b' }]);
});

test('failFast stops at the first failure, and failed runs a case until it passes', async () => {
  const contest = new FakeContest(6).save('n % 3 ? 1 : null');
  await contest.api.run({ failFast: true }).result;
  expect(planned(contest)).toEqual(['1:0', '2:0', '3:0']);
  await contest.api.run().result;
  contest.save('n === 6 ? null : 1').takeCalls();
  await contest.api.run({ failed: true }).result;
  await contest.api.run({ failed: true }).result;
  expect(planned(contest)).toEqual(['3:0', '6:0', '6:0']);
});

test('validate gives no parameters, and input takes bytes', async () => {
  const contest = new FakeContest(1, { config: 'solutions."a.py".params.T = 3' }).save('n');
  expect((await contest.api.validate({ solution: 'a.py' }).result).safe).toBe(true);
  expect(contest.takeCalls()).toMatchObject([{ job: { asContest: true, params: {} } }]);
  const { runs } = await contest.api.run({ input: Buffer.from('42') }).result;
  expect(runs).toMatchObject([{ params: { T: '3' }, results: [{ score: 42 }] }]);
});

test("relative paths start from the arbiter's own folder, in options, results and errors", async () => {
  const contest = new FakeContest(1).save('n');
  contest.write({ 'sub/more/9.in': '9' });
  const api = arbiterOf(new Session({ cwd: contest.path('sub'), env: {}, executor: contest.executor }));
  const { runs, report } = await api.run({
    solution: '../solutions/p/a.py',
    cases: 'more',
    saveOutputs: 'saved',
    report: true,
  }).result;
  expect([runs[0]?.results[0]?.score, contest.read('sub/saved/9.out'), report]).toEqual([
    9,
    '9',
    '../reports/out/report.html',
  ]);
  await expect(api.run({ cases: 'none' }).result).rejects.toMatchObject({
    message: '--cases: none does not exist',
  });
  contest.write({ 'cases/p/problem.toml': 'objective = 1' });
  await expect(api.run().result).rejects.toMatchObject({
    code: 'config',
    message: expect.stringMatching(/^\.\.\/cases\/p\/problem.toml: objective/),
  });
});

test('the history gives runs, one case and its bytes', async () => {
  const { api } = new FakeContest(3).save('n * 10');
  await api.run({ note: 'first' }).result;
  expect((await api.history.runs()).runs).toMatchObject([{ note: 'first', summary: { total: 60 } }]);
  expect((await api.history.case({ case: '2' })).runs[0]?.results).toMatchObject([{ score: 20 }]);
  expect((await api.history.artefact({ case: '3', artefact: 'output' })).bytes.toString()).toBe('30');
});
