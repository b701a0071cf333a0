import Sqlite from 'libsql';
import { expect, test } from 'vitest';
import { FakeContest } from '../../../test/support/fake-contest.ts';
import { signalAfter } from '../../../test/support/interrupt.ts';

const PEAK = '1100 - Math.abs((p.X ?? 0) - 700) - Math.abs((p.Y ?? 0) - 300) + n % 3';
const OPTIONS = { solution: 'a.py', param: ['X=0..999', 'Y=0..999'], budget: '100cases' };
const MORE = { resume: true, budget: '300cases' };

test('searches on from the winner, and confirms only on cases that no earlier part looked at', async () => {
  const contest = new FakeContest(400).save(PEAK);
  const first = (await contest.api.tune(OPTIONS).result).tuning!;
  const seen = new Set(contest.takeCalls().map(({ input }) => input));
  await expect(contest.api.tune({ resume: true }).result).rejects.toMatchObject({
    hint: expect.stringContaining('--budget'),
  });
  await expect(contest.api.tune({ ...MORE, param: ['X=1..2'] }).result).rejects.toThrow(
    'was started with --param',
  );
  contest.save('edited since');

  let last = first;
  for (const alpha of [0.025, 0.0125]) {
    const tuning = (await contest.api.tune(MORE).result).tuning!;
    const calls = contest.takeCalls();
    expect(calls.length).toBeLessThanOrEqual(300);
    expect(calls.slice(0, 20).map(({ params }) => params)).toContainEqual(last.winner);
    expect(tuning).toMatchObject({
      extends: last.confirmation!.baseRun.run,
      confirmation: { decision: 'better', pairs: 30, alpha },
    });
    for (const { input } of calls.slice(0, -60)) seen.add(input);
    expect(calls.slice(-60).filter(({ input }) => seen.has(input))).toEqual([]);
    for (const { input } of calls) seen.add(input);
    last = tuning;
  }
  expect(last.gain).toBeGreaterThan(first.gain!);
});

test('takes up a tuning that was stored without stages', async () => {
  const contest = new FakeContest(200).save(PEAK);
  const first = (await contest.api.tune(OPTIONS).result).tuning!;
  const database = new Sqlite(contest.path('.arbiter/history.db'));
  database.exec("UPDATE batches SET settings = json_remove(settings, '$.stages')");
  database.close();
  contest.takeCalls();
  expect((await contest.api.tune(MORE).result).tuning?.gain).toBeGreaterThan(first.gain!);
  expect(
    contest
      .takeCalls()
      .slice(0, 20)
      .map(({ params }) => params),
  ).toContainEqual(first.winner);
});

test('is refused once every case has been looked at', async () => {
  const contest = new FakeContest(15).save(PEAK);
  await contest.api.tune({ ...OPTIONS, budget: '200cases' }).result;
  contest.takeCalls();
  await expect(contest.api.tune(MORE).result).rejects.toThrow('left 0 cases that it never looked at');
  expect(contest.takeCalls()).toEqual([]);
});

test('an interrupted extension is resumed by the same command, and not extended again', async () => {
  const contest = new FakeContest(200).save(PEAK);
  await contest.api.tune(OPTIONS).result;
  contest.takeCalls();
  const signal = signalAfter(contest, 99);
  expect((await contest.api.tune(MORE, { signal }).result).tuning?.status).toBe('incomplete');
  expect((await contest.api.tune(MORE).result).tuning).toMatchObject({ status: 'complete', extends: 1 });
  expect(contest.takeCalls().length).toBeLessThanOrEqual(300);
});
