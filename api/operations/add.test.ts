import * as fs from 'node:fs';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { eventsOf, FakeContest } from '../../test/support/fake-contest.ts';

const stream = (text: string) => Readable.from([Buffer.from(text)]);

test('a case takes the next number, is saved clean, and is judged by the next run', async () => {
  const contest = new FakeContest(2, { problem: '' }).save('n + 1');
  expect(await contest.api.add({ input: stream('\uFEFF7\r\n\r\n'), expect: '8' }).result).toEqual({
    schema: 1,
    problem: 'p',
    case: '3',
    input: 'cases/p/3.in',
    answer: 'cases/p/3.out',
  });
  expect([contest.read('cases/p/3.in'), contest.read('cases/p/3.out')]).toEqual(['7\n\n', '8\n']);
  await contest.api.add({ problem: 'a.py', input: 'cases/p/3.in', answer: 'cases/p/3.out' }).result;
  expect(await contest.api.add({ problem: 'P', input: stream('1') }).result).toMatchObject({
    case: '5',
    answer: null,
  });
  const { runs } = await contest.api.run().result;
  expect(runs[0]?.results.map((result) => result.case)).toEqual(['1', '2', '3', '4', '5']);
});

test('a folder of .txt inputs keeps its cases', async () => {
  const contest = new FakeContest(0);
  contest.write({ 'cases/p/0000.txt': '1', 'cases/p/0001.txt': '2' });
  expect((await contest.api.add({ input: stream('3') }).result).input).toBe('cases/p/2.txt');
});

test('an input that the validator rejects is kept, with a warning', async () => {
  const contest = new FakeContest(1, { problem: '[validator]\ncommand = ["false"]' });
  expect(await eventsOf(contest.api.add({ input: stream('1') }))).toContainEqual(
    expect.objectContaining({ type: 'warning', message: expect.stringContaining('not a valid input') }),
  );
  expect(contest.has('cases/p/2.in')).toBe(true);
});

test.each([
  [{ name: '1' }, /exists/],
  [{ name: '../x' }, /cannot be the name/],
  [{ problem: '../x' }, /cannot be a problem's name/],
  [{ problem: 'missing.cpp' }, /cannot find the solution/],
  [{ answer: 'missing' }, /cannot read missing/],
  [{ answer: 'cases/p/1.in', expect: '1' }, /cannot be used with/],
  [{ input: Buffer.alloc(0) }, /empty/],
])('%j is refused, and nothing is written', async (options, reason) => {
  const contest = new FakeContest(1);
  await expect(contest.api.add({ input: stream('9'), ...options }).result).rejects.toThrow(reason);
  expect(fs.readdirSync(contest.path('cases'), { recursive: true })).toEqual([
    'p',
    'p/1.in',
    'p/problem.toml',
  ]);
  expect(contest.read('cases/p/1.in')).toBe('1\n');
});
