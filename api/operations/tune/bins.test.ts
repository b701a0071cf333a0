import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { eventsOf, FakeContest, SCORED } from '../../../test/support/fake-contest.ts';
import { signalAfter } from '../../../test/support/interrupt.ts';

const BY_SIZE = '1000 - 10 * Math.abs((p.X ?? 0) - (n > 75 ? 15 : 5)) + n % 3';
const OPTIONS = { solution: 'a.py', param: ['X=0..20'], budget: '590cases', groupBy: 'N' };

test('finds values for each bin within its budget, and confirms them on cases that no search saw', async () => {
  const contest = new FakeContest(150).save(BY_SIZE);
  const operation = contest.api.tune(OPTIONS);
  const events = await eventsOf(operation);
  const { tuning } = await operation.result;
  expect(tuning?.sentence).toBe('Gain confirmed, with values for each bin of N');
  expect(tuning?.groups).toMatchObject({
    confirmed: true,
    bins: [
      { where: expect.stringMatching(/^N < \d+$/), values: { X: '5' } },
      { where: expect.stringMatching(/^N >= \d+$/), values: { X: '15' } },
    ],
    againstWinner: { decision: 'better', pairs: 50 },
    againstDefaults: { decision: 'better', pairs: 50 },
    code: expect.stringMatching(/^if N < \d+:\n {4}X = 5\nelse:\n {4}X = 15$/),
  });
  expect(contest.takeCalls().length).toBeLessThanOrEqual(590);

  const confirming = events.findIndex(({ type }) => type === 'tuning-confirming');
  const [searched, heldOut] = [events.slice(0, confirming), events.slice(confirming)].map((part) =>
    part.flatMap((event) => (event.type === 'case-finished' ? event.case : [])),
  );
  expect(heldOut!.filter((name) => searched!.includes(name))).toEqual([]);
  expect(events).toContainEqual(
    expect.objectContaining({ type: 'tuning-round', bin: tuning?.groups?.bins[1]?.label }),
  );
  expect((await contest.api.validate({ solution: 'a.py', only: ['1'] }).result).checks.at(-1)).toMatchObject({
    name: 'parameters',
    status: 'warn',
  });
});

test.each([
  ['one best value', '1000 - 10 * Math.abs((p.X ?? 0) - 7) + (n * 7919 + (p.X ?? 0) * 104729) % 11'],
  ['defaults that already go by size', BY_SIZE.replace('p.X ?? 0', 'p.X ?? (n > 75 ? 15 : 5)')],
])('claims nothing for the bins with %s', async (_, source) => {
  const { tuning } = await new FakeContest(150).save(source).api.tune(OPTIONS).result;
  expect(tuning?.groups?.confirmed).toBe(false);
  expect(tuning?.sentence).not.toContain('bin');
});

test.each(['N / 100', 'N > 75 && !(N = 0)'])(
  'the code for %s picks the right values in integer arithmetic',
  async (groupBy) => {
    const contest = new FakeContest(150).save(BY_SIZE, 'a.c');
    const { tuning } = await contest.api.tune({ ...OPTIONS, solution: 'a.c', groupBy }).result;
    const { code } = tuning!.groups!;
    expect(code).not.toMatch(/(?<!\* 1\.0 )\//);
    expect([20, 130].map((N) => runInNewContext(`${code}; X`, { N }))).toEqual([5, 15]);
  },
);

test.each([
  [
    'a.rs',
    'N / 2',
    /^if \(N as f64\) \/ 2\.0 < \d+\.\d+ \{\n {4}X = \d+\.\d+;\n {4}WAY = "\w+";\n\} else \{/,
  ],
  ['a.go', 'N / 2', /^if float64\(N\) \/ 2 < [\d.]+ \{\n {4}X = \d+\.\d+\n/],
  ['a.py', 'N > 75 && !(N = 0)', /^if N > 75 and not \(N == 0\):\n {4}X = \d+\.\d+\n/],
])('writes the code in the language of %s', async (solution, groupBy, start) => {
  const param = ['X=100.0..999.0', 'WAY=up,down'];
  const contest = new FakeContest(150).save('1 + Number(p.X ?? 0) + (p.WAY === "up")', solution);
  const { tuning } = await contest.api.tune({ solution, groupBy, param, budget: '200cases' }).result;
  expect(tuning?.groups?.code).toMatch(start);
});

test.each([60, 250, 400, 480])(
  'interrupted after %i cases, it ends as if nothing had happened',
  async (cases) => {
    const whole = new FakeContest(150).save(BY_SIZE);
    const { tuning } = await whole.api.tune(OPTIONS).result;
    const contest = new FakeContest(150).save(BY_SIZE);
    const signal = signalAfter(contest, cases);
    const first = await contest.api.tune(OPTIONS, { signal }).result;
    expect(first.tuning?.status).toBe('incomplete');
    await expect(contest.api.tune({ resume: true, groupBy: 'N * 2' }).result).rejects.toThrow(
      '--group-by "N"',
    );
    const resumed = (await contest.api.tune({ resume: true }).result).tuning;
    expect(resumed).toEqual({ ...tuning, spentMs: resumed?.spentMs });
    expect(contest.executor.calls).toHaveLength(whole.executor.calls.length);
  },
);

test('an extension keeps the bins, and confirms them anew', async () => {
  const contest = new FakeContest(300).save(BY_SIZE.replace('75', '150'));
  const first = (await contest.api.tune({ ...OPTIONS, budget: '200cases' }).result).tuning;
  const { tuning } = await contest.api.tune({ resume: true, budget: '600cases' }).result;
  expect(tuning?.groups?.bins.map(({ where }) => where)).toEqual(
    first?.groups?.bins.map(({ where }) => where),
  );
  expect(tuning?.groups).toMatchObject({
    confirmed: true,
    bins: [{ values: { X: '5' } }, { values: { X: '15' } }],
  });
});

test.each([
  [{ groupBy: 'M' }, SCORED, 'no feature "M"'],
  [{ groupBy: 'N +' }, SCORED, 'Expected expression'],
  [{ groupBy: 'N * 0' }, SCORED, 'takes 1 value on 40 cases'],
  [{ groupBy: 'N > 58' }, SCORED, 'no two bins of 5 cases'],
  [{ budget: '100cases' }, SCORED, '100 cases are too few'],
  [{}, 'features = ["N"]', 'only a scored problem'],
])('refuses %j before anything runs', async (options, problem, message) => {
  const contest = new FakeContest(60, { problem }).save(BY_SIZE);
  await expect(contest.api.tune({ ...OPTIONS, ...options }).result).rejects.toThrow(message);
  expect(contest.takeCalls()).toEqual([]);
});
