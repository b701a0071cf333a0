import { expect, test } from 'vitest';
import type { OperationEvent } from '../../reports/json/types/events.ts';
import { eventsOf, FakeContest } from '../../test/support/fake-contest.ts';

const typesOf = (events: OperationEvent[]) =>
  events.map(({ type }) => type).filter((type, index, all) => type !== all[index - 1]);

test('a run has a whole life cycle of plain JSON, which ends with its result', async () => {
  const operation = new FakeContest(1).save('7').api.run({ solution: 'a.py' });
  const events = await eventsOf(operation);
  expect(typesOf(events)).toEqual([
    'operation-started',
    'build-started',
    'build-finished',
    'run-started',
    'case-started',
    'case-finished',
    'operation-finished',
  ]);
  expect(events.map(({ seq, operationId }) => [seq, operationId])).toEqual(
    events.map((_, seq) => [seq, operation.id]),
  );
  expect(JSON.parse(JSON.stringify(events))).toEqual(events);
  expect(events.at(-2)).toMatchObject({ run: 1, case: '1', score: 7, verdict: 'AC', reused: false });
  expect(events.at(-1)).toMatchObject({ status: 'completed', error: null, result: await operation.result });
});

test('a case is in the history by the time that it is announced', async () => {
  const { api } = new FakeContest(5).save('n');
  const stored: unknown[] = [];
  for await (const event of api.run().events) {
    if (event.type === 'case-finished')
      stored.push((await api.history.case({ case: event.case })).runs[0]?.results[0]?.score);
  }
  expect(stored).toEqual([1, 2, 3, 4, 5]);
});

test('every case that starts also ends, even when a comparison stops early', async () => {
  const contest = new FakeContest(100).save('100').save('110 + n % 2', 'b.py');
  contest.executor.slots = 4;
  const events = await eventsOf(contest.api.compare({ solutions: ['a.py', 'b.py'] }));
  const count = (wanted: string) => events.filter(({ type }) => type === wanted).length;
  expect(count('case-cancelled')).toBeGreaterThan(0);
  expect(count('case-started')).toBe(count('case-finished') + count('case-cancelled'));
  expect(events.findLast(({ type }) => type === 'comparison-updated')).toMatchObject({
    comparisons: [{ decision: 'better' }],
  });
});

test('a failure ends the events, and rejects the result with a code and the option', async () => {
  const operation = new FakeContest(1).save('1').api.run({ timeLimit: '2' });
  const error = {
    code: 'invalid-option',
    option: 'timeLimit',
    message: '--time-limit: 2 has no unit: write "2ms" or "2s"',
  };
  expect((await eventsOf(operation)).at(-1)).toMatchObject({ status: 'failed', result: null, error });
  await expect(operation.result).rejects.toMatchObject(error);
});

test('events that nobody reads are not all kept, and a reader gets all', async () => {
  const { api } = new FakeContest(1).save('1');
  const unread = api.run({ repeat: 6000 });
  await unread.result;
  const kept = await eventsOf(unread);
  expect([kept.length, kept.at(-1)?.seq]).toEqual([10_000, 12_004]);
  expect(await eventsOf(api.run({ repeat: 6000 }))).toHaveLength(12_005);
});

test('a reader that leaves does not end the operation', async () => {
  const operation = new FakeContest(20).save('1').api.run();
  for await (const event of operation.events) if (event.type === 'case-started') break;
  expect((await operation.result).runs[0]?.results).toHaveLength(20);
});

test('a cancelled run keeps what had finished, and can be resumed', async () => {
  const contest = new FakeContest(30).save('n');
  const controller = new AbortController();
  contest.executor.behaviour = ({ input }) => (Number(input) === 10 && controller.abort(), 1);
  const operation = contest.api.run({}, { signal: controller.signal });
  expect((await operation.result).runs).toMatchObject([{ status: 'incomplete', results: { length: 10 } }]);
  expect([operation.cancelled, (await eventsOf(operation)).at(-1)]).toMatchObject([
    true,
    { status: 'cancelled' },
  ]);

  contest.takeCalls();
  expect((await contest.api.run({ resume: true }).result).runs).toMatchObject([
    { id: 1, status: 'complete' },
  ]);
  expect(contest.takeCalls()).toHaveLength(20);
});

test('cancelling during a long plan ends it, and leaves nothing behind', async () => {
  const contest = new FakeContest(0).save('1');
  const options = { solution: 'a.py', problem: 'knights-and-pawns', seeds: '1..500000', where: 'height > 0' };
  const operation = contest.api.run(options, { signal: AbortSignal.timeout(1) });
  await expect(operation.result).rejects.toMatchObject({ code: 'cancelled' });
  expect(contest.has('.arbiter')).toBe(false);
});

test('close cancels what is under way, and refuses more', async () => {
  const { api } = new FakeContest(1).save('1');
  const operation = api.run({ repeat: 100_000 });
  for await (const { type } of operation.events) if (type === 'case-finished') break;
  await api.close();
  expect(operation.cancelled).toBe(true);
  await expect(api.run().result).rejects.toMatchObject({ code: 'cancelled' });
});
