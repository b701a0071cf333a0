import { expect, test } from 'vitest';
import { eventsOf, FakeContest } from '../../../test/support/fake-contest.ts';
import type { CompareOptions } from '../../options/names.ts';

const BOTH = { solutions: ['a.py', 'b.py'] };

async function compare(contest: FakeContest, options: CompareOptions = {}) {
  return (await contest.api.compare({ ...BOTH, ...options }).result).comparisons[0]!;
}

test('stops early when the result is significant, unless told not to', async () => {
  const contest = new FakeContest(200).save('1000').save('1500 + n % 5', 'b.py');
  expect(await compare(contest)).toMatchObject({ decision: 'better', stoppedEarly: true, pairs: 11 });
  expect(contest.takeCalls()).toHaveLength(22);
  expect(await compare(contest, { earlyStop: false, fresh: true })).toMatchObject({
    stoppedEarly: false,
    pairs: 200,
  });
});

test('a small lead is confirmed on enough cases to rule out a rare failure, and says so meanwhile', async () => {
  const contest = new FakeContest(400).save('1000').save('1020 + n % 2', 'b.py');
  const operation = contest.api.compare(BOTH);
  const looks = (await eventsOf(operation)).flatMap((event) =>
    event.type === 'comparison-updated' ? event.comparisons : [],
  );
  expect(looks.find(({ pairs }) => pairs === 20)).toMatchObject({
    decision: 'undecided',
    unconfirmed: 'better',
    sentence: expect.stringContaining('b.py is ahead of a.py'),
  });
  const [{ decision, pairs }] = (await operation.result).comparisons;
  expect([decision, Math.round(pairs / 10)]).toEqual(['better', 15]);
});

test('a gain that rare failures outweigh is not called better, in any of 12 orders', async () => {
  for (let shuffleSeed = 0; shuffleSeed < 12; shuffleSeed++) {
    const contest = new FakeContest(200).save('10000').save('n % 50 === 7 ? null : 10100 + n % 9', 'b.py');
    expect((await compare(contest, { shuffleSeed })).decision).not.toBe('better');
  }
});

test('a version that mends the failures of its base is not called worse before those cases have run', async () => {
  const contest = new FakeContest(200).save('n % 25 === 7 ? null : 10100 + n % 9');
  await contest.api.run().result;
  expect((await compare(contest.save('10000', 'b.py'))).change).toBeGreaterThan(-0.005);
});

test('when the cases run out, it judges on those and says so', async () => {
  const contest = new FakeContest(30).save('1000').save('1010 + n % 5', 'b.py');
  expect(await compare(contest)).toMatchObject({ decision: 'better', stoppedEarly: false, pairs: 30 });
  expect((await contest.api.report({ format: 'md', out: '-' }).result).text).toContain(
    'The cases ran out, so this is judged on the 30',
  );
});

test('a TLE that came from waiting for a core is no loss', async () => {
  const contest = new FakeContest(20)
    .save('1000')
    .save(`n === 3 ? { verdict: 'TLE', starved: true } : 1010 + n % 2`, 'b.py');
  expect(await compare(contest)).toMatchObject({ decision: 'better', pairs: 19, newFailures: [] });
});

test('the answer rests on the same cases however many run at once', async () => {
  const changes: unknown[] = [];
  for (const slots of [1, 7]) {
    const contest = new FakeContest(200).save('1000').save('1003 + n * 37 % 19 - 9', 'b.py');
    contest.executor.slots = slots;
    const { pairs, change } = await compare(contest);
    changes.push([pairs, change]);
  }
  expect(changes[0]).toEqual(changes[1]);
});

test.each([
  ['cpu', 'better'],
  ['wall', 'worse'],
])('by the %s clock, one that sleeps is %s', async (clock, decision) => {
  const contest = new FakeContest(2, { problem: `clock = "${clock}"` })
    .save('{ cpuMs: 20, wallMs: 20 }')
    .save('{ cpuMs: 1, wallMs: 90 }', 'b.py');
  expect(await compare(contest)).toMatchObject({ metric: 'time', decision });
});

test('a case is not answered from another of the same contents, as its name may be its seed', async () => {
  const contest = new FakeContest(0).save('1').save('2', 'b.py');
  contest.write({ 'cases/p/seed-1.in': '5', 'cases/p/seed-2.in': '5' });
  await compare(contest, { only: ['seed-1'] });
  expect((await compare(contest, { only: ['seed-2'] })).reused).toBe(0);
});

test('stops when the cases that are left are unlikely to settle it', async () => {
  const contest = new FakeContest(200).save('1000').save('1000 + (n % 2 ? 50 : -50)', 'b.py');
  const { decision, stopReason, pairs, interval } = await compare(contest);
  expect([decision, stopReason]).toEqual(['undecided', 'futile']);
  expect(pairs).toBeLessThan(100);
  expect(Math.sign(interval![0]) * Math.sign(interval![1])).toBe(-1);
  expect(await compare(contest, { earlyStop: false })).toMatchObject({ stopReason: null, pairs: 200 });
});

const SEEDS = [1, 2, 3, 4, 5];

test.each(SEEDS)(
  'order %i: under sum, small wins do not hide the large cases that lose',
  async (shuffleSeed) => {
    const contest = new FakeContest(200, { config: 'ranking = "sum"' })
      .save('n % 10 ? 100 : 100000')
      .save('n % 10 ? 110 : 90000', 'b.py');
    expect((await compare(contest, { shuffleSeed })).decision).toBe('worse');
  },
);

test.each(SEEDS)('order %i: the largest case by a feature is among the first', async (shuffleSeed) => {
  const contest = new FakeContest(50).save('1000').save('n === 50 ? null : 1010 + n % 3', 'b.py');
  expect((await compare(contest, { shuffleSeed })).decision).not.toBe('better');
});

test.each(SEEDS)('order %i: a case that has failed before is among the first', async (shuffleSeed) => {
  const contest = new FakeContest(100).save('n === 17 ? null : 1000', 'c.py');
  await contest.api.run().result;
  contest.save('1000').save('n === 17 ? null : 1010 + n % 3', 'b.py');
  expect((await compare(contest, { shuffleSeed })).decision).not.toBe('better');
});

test.each(SEEDS)('order %i: an edit that changes one case in 40 is not the same', async (shuffleSeed) => {
  const contest = new FakeContest(200).save('1000').save('n % 40 === 3 ? 1200 : 1000', 'b.py');
  expect((await compare(contest, { shuffleSeed })).decision).not.toBe('same');
});
