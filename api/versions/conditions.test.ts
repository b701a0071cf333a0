// Results add up, but only under equal conditions.
import { describe, expect, test } from 'vitest';
import { Random } from '../../common/random.ts';
import { evaluateSource, FakeContest } from '../../test/support/fake-contest.ts';
import { TYPO } from '../../test/support/fake-executor.ts';
import { arbiterOf } from '../session/open.ts';
import { Session } from '../session/session.ts';

async function leaderboard({ api }: FakeContest) {
  return (await api.history.rankings()).rankings[0]!.leaderboard;
}

const tagsOf = async (contest: FakeContest) => (await leaderboard(contest)).map(({ tags }) => tags.join());

/** Its score follows the machine's speed, which the probe sees. */
function clockBound() {
  const random = new Random(1);
  const contest: FakeContest = new FakeContest(20, {
    behaviour: ({ source }) => ({
      score: (Number(source) * 10) / contest.executor.probeMs + random.normal(),
      cpuMs: 100,
      wallMs: 100,
    }),
  });
  return contest;
}

test('runs of one version are averaged', async () => {
  const contest = new FakeContest(20);
  await contest.save('1000').api.run({ tag: 'steady' }).result;
  for (const score of [1020, 900, 1020]) {
    contest.executor.behaviour = () => score;
    await contest.save('noisy').api.run({ tag: 'noisy' }).result;
  }
  expect(await leaderboard(contest)).toMatchObject([
    { tags: ['steady'] },
    { mean: 980, relative: expect.closeTo(980 / 1020) },
  ]);
});

describe('a crash', () => {
  async function crashedOnce(outcome: object) {
    const contest = new FakeContest(20);
    await contest.save('1000').api.run({ tag: 'steady' }).result;
    contest.executor.behaviour = (call) => (Number(call.input) % 5 === 0 ? outcome : evaluateSource(call));
    await contest.save('1020').api.run({ tag: 'flaky' }).result;
    contest.executor.behaviour = evaluateSource;
    await contest.api.run({ failed: true }).result;
    return contest;
  }

  test('counts at its rate after a retry passes, until its run is forgotten', async () => {
    const contest = await crashedOnce({ verdict: 'RE' });
    expect(await leaderboard(contest)).toMatchObject([
      { tags: ['steady'] },
      { failures: 4, relative: expect.closeTo(0.9) },
    ]);
    const { safe, checks } = await contest.api.validate({ solution: 'a.py' }).result;
    expect([safe, checks.find(({ name }) => name === 'history')?.message]).toEqual([
      false,
      expect.stringContaining('arbiter forget 2'),
    ]);
    await contest.api.forget({ run: 2 }).result;
    expect((await contest.api.validate({ solution: 'a.py' }).result).safe).toBe(true);
  });

  test.each([
    ['run', '\uFEFFn === 9\r\n? null : n\r\n', 'a.py', false],
    ['validate', 'n === 9\r\n? null : n\r\n', 'a.py', false],
    ['run', 'n === 9\n? null : n', 'b.py', false],
    ['run', 'n === 9\n? null : n + 0', 'a.py', true],
  ] as const)('in a %s of %j in %s leaves the next file safe: %s', async (command, text, name, safe) => {
    const contest = new FakeContest(20).save(text, name);
    await contest.api[command]({ solution: name }).result;
    await contest.api.clean().result;
    contest.save('n === 9\n? null : n');
    expect(await contest.api.validate({ solution: 'a.py', only: ['1'] }).result).toMatchObject({ safe });
  });

  test('is not held against a version once its case has been corrected', async () => {
    const contest = await crashedOnce({ verdict: 'WA' });
    contest.write(Object.fromEntries([5, 10, 15, 20].map((n) => [`cases/p/${n}.in`, `${n + 1}\n`])));
    expect((await contest.api.validate({ solution: 'a.py' }).result).safe).toBe(true);
  });

  test('is none if it is a TLE that came from waiting for a core', async () => {
    const contest = await crashedOnce({ verdict: 'TLE', starved: true });
    expect(await leaderboard(contest)).toMatchObject([{ tags: ['flaky'], failures: 0 }, {}]);
    expect((await contest.api.validate({ solution: 'a.py' }).result).safe).toBe(true);
  });
});

test('a better version that ran on a busy machine is no regression, and leaves the lead open', async () => {
  const contest = clockBound();
  await contest.save('1000').api.run().result;
  contest.executor.probeMs = 20;
  const { progress } = await contest.save('1100').api.run().result;
  expect(progress).toMatchObject([
    {
      regression: false,
      settled: false,
      againstPrevious: { decision: 'undecided', otherConditions: 'speed' },
    },
  ]);
  expect(await leaderboard(contest)).toMatchObject([{ linked: true }, { linked: false, rival: true }]);
  await contest.api.best({ restore: true }).result;
  expect(contest.read('solutions/p/a.py')).toBe('1100');
});

test('a loss that no speed explains is a regression all the same', async () => {
  const contest = clockBound();
  await contest.save('1000').api.run().result;
  contest.executor.probeMs = 5;
  expect((await contest.save('300').api.run().result).progress).toMatchObject([{ regression: true }]);
});

test('versions that have repeated their outputs are compared across speeds and job counts', async () => {
  const contest = new FakeContest(20, {
    behaviour: ({ source }) => ({ score: Number(source), cpuMs: 100, wallMs: 100 }),
  });
  for (const [source, probeMs, slots] of [
    ['1000', 10, 1],
    ['1000', 10, 1],
    ['990', 30, 2],
    ['990', 30, 2],
  ] as const) {
    Object.assign(contest.executor, { probeMs, slots });
    await contest.save(source).api.run().result;
  }
  expect((await contest.api.history.runs()).runs.at(-1)).toMatchObject({
    regression: true,
    againstPrevious: { otherConditions: null },
  });
});

test('comparisons at a shorter limit count, and runs that need a longer one rank last', async () => {
  const contest = new FakeContest(20, {
    behaviour: ({ source, input, job }) => ({
      score: Number(source) + Number(input) + job.limits.timeMs / 10,
      cpuMs: Number(source) > 2000 ? 5000 : 1,
    }),
  });
  await contest.save('1000').api.run({ tag: 'first' }).result;
  for (const level of ['1050', '1100'])
    await contest.save(level).api.compare({ solution: 'a.py', timeLimit: '500ms', tag: `v${level}` }).result;
  for (const level of ['4000', '3000'])
    await contest.save(level).api.run({ timeLimit: '20s', tag: `v${level}` }).result;
  expect(await tagsOf(contest)).toEqual(['v1100', 'v1050', 'first', 'v4000', 'v3000']);
  expect((await leaderboard(contest)).map(({ needsLooserLimits }) => needsLooserLimits)).toEqual([
    false,
    false,
    false,
    true,
    true,
  ]);
});

test('a version that does not compile has no rank', async () => {
  const contest = new FakeContest(3);
  await contest.save(TYPO).api.run().result;
  await expect(contest.api.restore({ solution: 'a.py@best' }).result).rejects.toThrow(
    'no version that has been run compiles',
  );
  await contest.save('5').api.run().result;
  expect(await leaderboard(contest)).toHaveLength(1);
});

describe('an inherited variable that the source reads', () => {
  const SOURCE = '1000 * (p.TIME_MUL ?? 1) /* getenv TIME_MUL API_TOKEN DATA PATH */';
  const withVariables = ({ root, executor }: FakeContest, variables: object) =>
    arbiterOf(new Session({ cwd: root, env: { PATH: process.env.PATH, ...variables }, executor }));

  test('is a parameter, which @best brings along', async () => {
    const contest = new FakeContest(12).save(SOURCE);
    const { runs } = await withVariables(contest, { TIME_MUL: '3', UNREAD: '1' }).run().result;
    expect(runs[0]?.params).toEqual({ TIME_MUL: '3' });
    expect((await contest.api.run().result).progress).toMatchObject([{ regression: false, rank: 2 }]);
    expect((await contest.api.run({ solution: 'a.py@best' }).result).runs[0]?.summary.mean).toBe(3000);
  });

  test.each([
    ['a.rs', 'macro_rules! m { ($A:ty) => {} } fn dfs(env: &mut Env) { env.low[A] = 1; }', {}],
    ['a.cpp', '// Takes $O(A)$ time in any environment.\nstruct A { int env; };', {}],
    ['a.js', 'console.log(`${A}`);', {}],
    ['a.rs', 'use std::env; fn main() { env::var("A"); }', { A: '1' }],
    ['a.rs', 'use std::env as e; fn main() { e::var("A"); }', { A: '1' }],
    ['a.cpp', '#define P(x) getenv(#x)\nauto a = P(A);', { A: '1' }],
    ['a.c', 'int main(int n, char **v, char **e) { return find(e, "A="); }', { A: '1' }],
    ['a.go', 'package main\nfunc main() { os.LookupEnv("A") }', { A: '1' }],
    ['a.go', 'package main\nfunc main() { os.ExpandEnv("$A") }', { A: '1' }],
    ['a.py', 'import os; os.path.expandvars("$A")', { A: '1' }],
    ['a.sh', 'echo $((A + 1))', { A: '1' }],
  ])('is told by the language of %s: %j', async (name, source, params) => {
    const contest = new FakeContest(1, { behaviour: () => 1 }).save(source, name);
    contest.write({ 'arbiter.toml': '[languages.sh]\nextensions = [".sh"]\nrun = ["sh", "{source}"]' });
    const { runs } = await withVariables(contest, { A: '1' }).run({ solution: name }).result;
    expect(runs[0]?.params).toEqual(params);
  });

  test('is kept from a stored run that did not have it', async () => {
    const contest = new FakeContest(1).save(SOURCE);
    await contest.api.run().result;
    contest.takeCalls();
    await withVariables(contest, { TIME_MUL: '3' }).run({ solution: 'a.py@run1' }).result;
    expect(contest.takeCalls()).toMatchObject([{ job: { params: {}, withheld: ['TIME_MUL'] } }]);
  });

  test('is stored as a hash if it may be a secret', async () => {
    const contest = new FakeContest(1).save(SOURCE);
    const secrets = { API_TOKEN: 'hunter2', DATA: 'ghp_8f3a9c1e77b24d05' };
    const { runs } = await withVariables(contest, secrets).run().result;
    expect(runs[0]?.params).toEqual({
      API_TOKEN: expect.stringMatching(/^hash:/),
      DATA: expect.stringMatching(/^hash:/),
    });
    expect(contest.read('.arbiter/history.db')).not.toMatch(/hunter2|ghp_/);
    await expect(contest.api.run({ solution: 'a.py@best' }).result).rejects.toThrow('only a hash is stored');
    expect((await withVariables(contest, secrets).run({ solution: 'a.py@best' }).result).runs).toHaveLength(
      1,
    );
  });
});

test('the history gives means over the same cases only', async () => {
  const contest = new FakeContest(40);
  await contest.save('n * 1000').api.run().result;
  await contest.save('n * 1100').api.run({ only: ['[1-6]'] }).result;
  const { text } = await contest.api.report({ solutions: ['a.py'], format: 'md', out: '-' }).result;
  expect(text).toMatch(/^\| 2 \| \w+ \| 6\/6 \| – \|/m);
  expect((await leaderboard(contest)).map(({ bests }) => bests)).toEqual([6, 0]);
});

test('features that are named after a run work wherever its results are shown', async () => {
  const contest = new FakeContest(12);
  await contest.save('n').api.run().result;
  contest.write({
    'cases/p/problem.toml': contest.read('cases/p/problem.toml').replace('["N"]', '["SIZE"]'),
  });
  expect((await contest.api.history.results({ where: 'SIZE > 9' })).runs[0]?.results).toHaveLength(3);
});
