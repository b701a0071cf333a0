import { expect, test } from 'vitest';
import { Random } from '../../../common/random.ts';
import { evaluateSource, FakeContest } from '../../../test/support/fake-contest.ts';
import { TYPO } from '../../../test/support/fake-executor.ts';
import { signalAfter } from '../../../test/support/interrupt.ts';

/** A level, and noise of about 2% that is the same each time for a source and a case. */
const version = (level: number, salt = level) => `${level} + 30 * Math.sin(n * n * ${salt})`;

async function runEach(contest: FakeContest, sources: string[], options = {}) {
  for (const source of sources) await contest.save(source).api.run(options).result;
  contest.takeCalls();
  return contest;
}

const restoredBy = async (contest: FakeContest, options = {}) => {
  const result = await contest.api.best({ restore: true, ...options }).result;
  return { ...result, source: contest.read('solutions/p/a.py') };
};

test('races the close versions, drops the weak ones after a sample, and restores the winner', async () => {
  const contest = await runEach(
    new FakeContest(400),
    [version(700), version(1010), version(1000), version(800), version(600), version(500)],
    { only: ['?', '1?'] },
  );
  expect((await contest.api.history.rankings()).rankings[0]?.settled).toBe(false);
  const result = await restoredBy(contest);
  expect(result).toMatchObject({
    source: version(1010),
    stopReason: 'futile',
    restored: ['solutions/p/a.py'],
  });
  const calls = contest.takeCalls();
  expect(calls).toHaveLength(result.ran);
  expect(calls.filter(({ source }) => source === version(700))).toHaveLength(10);
  expect(await contest.api.best().result).toMatchObject({ version: result.version, settled: true });
  expect((await contest.api.history.rankings()).rankings[0]).toMatchObject({
    settled: true,
    leaderboard: { 0: { version: result.version } },
  });
  expect(await contest.api.best().result).toMatchObject({ version: result.version, ran: 3 });
});

test('a version that lost on a few chosen cases gets a fair sample', async () => {
  const contest = await runEach(new FakeContest(100), ['1000']);
  await runEach(contest, ['n < 13 ? 900 + n % 2 : 1100'], { where: 'N < 13' });
  await runEach(contest, ['500']);
  expect((await restoredBy(contest)).source).toContain('1100');
});

test('a leader must run enough cases to show its rare failures', async () => {
  const contest = new FakeContest(300).save('n % 30 === 11 ? null : 1010');
  await contest.api.run({ where: 'N % 30 != 11 && N < 40' }).result;
  await contest.save('1000 + n % 2').api.run().result;
  expect((await restoredBy(contest)).source).toBe('1000 + n % 2');
});

test("the order at the problem's own limit overrules a day at a shorter one", async () => {
  const contest = new FakeContest(60, {
    behaviour: ({ source, input, job }) =>
      (source === 'slow starter' ? 900 + job.limits.timeMs / 10 : 1000) + (Number(input) % 3),
  });
  await contest.save('slow starter').api.run({ timeLimit: '500ms' }).result;
  await contest.save('quick').api.compare({ solution: 'a.py', timeLimit: '500ms' }).result;
  expect((await contest.api.history.rankings()).rankings[0]?.settled).toBe(false);
  expect(await restoredBy(contest)).toMatchObject({ source: 'slow starter', settled: true });
});

test('a leader whose stored scores have gone stale is found out', async () => {
  let weight = 2;
  const contest = new FakeContest(50, {
    behaviour: (call) => Number(evaluateSource(call)) * (call.source === '1000' ? weight : 1),
  });
  await runEach(contest, ['1000', '1500']);
  weight = 1;
  expect(await restoredBy(contest)).toMatchObject({ source: '1500', settled: true });
});

test('noisy versions run side by side, whatever the machine did on their own days', async () => {
  const random = new Random(1);
  let boost = 1.004;
  const contest = new FakeContest(200, {
    behaviour: ({ source }) => ({ score: Number(source) * boost + random.normal(), cpuMs: 100 }),
  });
  await runEach(contest, ['1000']);
  boost = 1;
  await runEach(contest, ['1003']);
  expect((await restoredBy(contest)).source).toBe('1003');
});

test('a budget stops it, and the same command goes on from there', async () => {
  const sources = [version(1000), version(1004)];
  const whole = await (await runEach(new FakeContest(400), sources, { only: ['?', '1?'] })).api.best().result;
  const contest = await runEach(new FakeContest(400), sources, { only: ['?', '1?'] });
  expect(await contest.api.best({ budget: '100cases' }).result).toMatchObject({
    settled: false,
    stopReason: 'budget',
  });
  expect(contest.takeCalls().length).toBeLessThanOrEqual(100);
  const rest = await contest.api.best().result;
  expect(rest.version).toBe(whole.version);
  expect(rest.ran).toBeLessThan(whole.ran);
});

test('an interrupted race restores nothing', async () => {
  const contest = await runEach(new FakeContest(400), [version(1004), version(1000)], { only: ['?', '1?'] });
  const result = await contest.api.best({ restore: true }, { signal: signalAfter(contest, 30) }).result;
  expect([result.stopReason, result.restored, contest.read('solutions/p/a.py')]).toEqual([
    'interrupted',
    null,
    version(1000),
  ]);
});

test('the file on disk takes part though it has never run, unless it does not compile', async () => {
  const contest = await runEach(new FakeContest(40), ['1000']);
  expect((await restoredBy(contest.save('2000'))).source).toBe('2000');
  expect((await restoredBy(contest.save(TYPO))).source).toBe('2000');
});

test("a problem's solutions race each other, and a pass/fail problem goes by failures", async () => {
  const contest = new FakeContest(40, { problem: '' }).save('n === 33 ? null : {}').save('{}', 'b.py');
  await contest.api.run({ only: ['?'] }).result;
  expect(await contest.api.best({ solution: 'p' }).result).toMatchObject({
    path: 'solutions/p/b.py',
    settled: true,
  });
});

test('with nothing run, or nothing that compiles, it says so', async () => {
  const contest = new FakeContest(3).save(TYPO);
  await expect(contest.api.best().result).rejects.toThrow('nothing has been run');
  await contest.api.run().result;
  await expect(contest.api.best().result).rejects.toThrow('no version of p compiles');
});

test('tells a solution that was only tuned from one that never ran', async () => {
  const contest = new FakeContest(60).save('1000 - Math.abs((p.X ?? 0) - 7) + n % 3');
  const best = () => contest.api.best({ solution: 'a.py' }).result;
  await expect(best()).rejects.toThrow('a.py has not been run yet');
  await contest.api.tune({ solution: 'a.py', param: ['X=0..20'], budget: '400cases' }).result;
  await expect(best()).rejects.toThrow('no run of a.py counts for the ranking');
});
