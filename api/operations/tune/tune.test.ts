import Sqlite from 'libsql';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { OperationEvent } from '../../../reports/json/types/events.ts';
import { eventsOf, FakeContest } from '../../../test/support/fake-contest.ts';
import { TYPO } from '../../../test/support/fake-executor.ts';
import { signalAfter } from '../../../test/support/interrupt.ts';

const PEAK = '1000 - 10 * Math.abs((p.X ?? 0) - 7) + n % 3';
const OPTIONS = { solution: 'a.py', param: ['X=0..20'], budget: '400cases' };

test('finds the peak within its budget, and confirms it on cases that the search never saw', async () => {
  const contest = new FakeContest(60).save(PEAK);
  const operation = contest.api.tune(OPTIONS);
  const events = await eventsOf(operation);
  expect((await operation.result).tuning).toMatchObject({
    winner: { X: '7' },
    confirmation: { decision: 'better' },
  });
  const calls = contest.takeCalls().length;
  expect(calls).toBeLessThanOrEqual(400);

  const confirming = events.findIndex(({ type }) => type === 'tuning-confirming');
  const casesIn = (part: OperationEvent[]) =>
    part.flatMap((event) => (event.type === 'case-finished' ? event.case : []));
  const [searched, heldOut] = [casesIn(events.slice(0, confirming)), casesIn(events.slice(confirming))];
  expect([heldOut.length >= 20, heldOut.filter((name) => searched.includes(name))]).toEqual([true, []]);
  expect(events.findLast(({ type }) => type === 'tuning-round')).toMatchObject({
    spent: calls - heldOut.length,
  });
});

test('ends by itself on a budget of time', async () => {
  const contest = new FakeContest(45).save(PEAK);
  // Each case takes a second, however busy the machine is.
  const clock = vi.spyOn(process, 'uptime').mockImplementation(() => contest.executor.calls.length);
  onTestFinished(() => clock.mockRestore());
  const { tuning } = await contest.api.tune({ ...OPTIONS, budget: '400s' }).result;
  expect(tuning).toMatchObject({
    status: 'complete',
    budget: { unit: 'ms', amount: 400_000 },
    confirmation: { decision: 'better' },
  });
  expect(tuning!.spentMs).toBeGreaterThan(200_000);
  expect(tuning!.spentMs).toBeLessThanOrEqual(400_000);
});

test('claims no gain from a parameter that changes the output and not the score', async () => {
  const { tuning } = await new FakeContest(60).save('({ score: 1000 + n, output: p.X })').api.tune(OPTIONS)
    .result;
  expect(tuning).toMatchObject({ status: 'complete', gain: null });
});

test('an interrupted tuning goes on to the same winner, and runs nothing twice', async () => {
  const whole = new FakeContest(60).save(PEAK);
  const { tuning } = await whole.api.tune(OPTIONS).result;

  const contest = new FakeContest(60).save(PEAK);
  const signal = signalAfter(contest, 150);
  expect((await contest.api.tune(OPTIONS, { signal }).result).tuning?.status).toBe('incomplete');
  expect((await contest.api.tune({ resume: true }).result).tuning?.candidates).toEqual(tuning?.candidates);
  expect(contest.executor.calls).toHaveLength(whole.executor.calls.length);
});

test('where the clock is the wall, a pass/fail problem is tuned for wall time', async () => {
  const contest = new FakeContest(9, { problem: 'clock = "wall"' }).save(
    'p.X === "sleeps" ? { cpuMs: 1, wallMs: 90 } : { cpuMs: 20, wallMs: 20 }',
  );
  const { tuning } = await contest.api.tune({
    solution: 'a.py',
    param: ['X=sleeps,spins'],
    budget: '400cases',
  }).result;
  expect(tuning?.winner).toEqual({ X: 'spins' });
});

/** A smaller X is quicker, but below 9 it fails one case. */
const failingOn = (hard: number) =>
  `n === ${hard} && p.X < 9 ? { verdict: 'WA' } : { cpuMs: 10 * (p.X ?? 30), wallMs: 10 * (p.X ?? 30) }`;
const PASS_FAIL = { solution: 'a.py', param: ['X=1..20'], repeat: 10, shuffleSeed: 1 };

test.each([1, 2, 3, 4, 5, 6])(
  'a pass/fail tuning searches on when its winner fails case %i',
  async (hard) => {
    const contest = new FakeContest(30, { problem: '' }).save(failingOn(hard));
    const { tuning } = await contest.api.tune({ ...PASS_FAIL, budget: '400cases' }).result;
    expect(Number(tuning?.winner?.X)).toSatisfy((x: number) => x >= 9 && x <= 11);
    expect(tuning?.confirmation).toMatchObject({ decision: 'better', newFailures: [] });
    expect(contest.takeCalls().length).toBeLessThanOrEqual(400);
  },
);

test('a pass/fail tuning that ran out of budget on a failing winner remembers the case when it is extended', async () => {
  const contest = new FakeContest(30, { problem: '' }).save(failingOn(3));
  const first = await contest.api.tune({ ...PASS_FAIL, budget: '90cases' }).result;
  expect(first.tuning?.sentence).toContain('gets WA on case 3');
  const operation = contest.api.tune({ resume: true, budget: '300cases' });
  expect((await eventsOf(operation)).filter(({ type }) => type === 'tuning-refuted')).toEqual([]);
  expect((await operation.result).tuning).toMatchObject({
    winner: { X: '9' },
    confirmation: { decision: 'better' },
  });
});

test.each([40, 170, 185, 250])(
  'a pass/fail tuning that is interrupted after %i cases finds the same winner',
  async (cases) => {
    const contest = new FakeContest(30, { problem: '' }).save(failingOn(3));
    const signal = signalAfter(contest, cases);
    await contest.api.tune({ ...PASS_FAIL, budget: '400cases' }, { signal }).result;
    expect((await contest.api.tune({ resume: true }).result).tuning).toMatchObject({
      status: 'complete',
      winner: { X: '9' },
    });
  },
);

test.each([
  [`X, ${TYPO}`, 'does not compile'],
  ['p.X ? null : 5000', 'no candidate passed'],
])('a refused tuning of %s leaves no run, tag or best score behind', async (source, message) => {
  const contest = new FakeContest(20).save('1000');
  await contest.api.run({ solution: 'a.py', tag: 'good' }).result;
  const stored = () => {
    const database = new Sqlite(contest.path('.arbiter/history.db'));
    const rows = ['batches', 'runs', 'results', 'artefacts', 'tags', 'bests'].map((table) =>
      database.prepare(`SELECT * FROM ${table}`).all(),
    );
    database.close();
    return rows;
  };
  const before = stored();
  await expect(contest.save(source).api.tune({ ...OPTIONS, tag: 'good' }).result).rejects.toThrow(message);
  expect(stored()).toEqual(before);
});
