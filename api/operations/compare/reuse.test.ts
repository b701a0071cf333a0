import { expect, test } from 'vitest';
import { Random } from '../../../common/random.ts';
import { evaluateSource, FakeContest } from '../../../test/support/fake-contest.ts';
import { signalAfter } from '../../../test/support/interrupt.ts';
import type { CompareOptions } from '../../options/names.ts';

/** Scores vary by `noise` from run to run, and all are multiplied by `world.factor`, which nothing records. */
function contestWith(noise: number, cases = 40) {
  const random = new Random(1);
  const world = { factor: (_source: string, _n: number) => 1 };
  const contest = new FakeContest(cases, {
    behaviour: (call) =>
      Number(evaluateSource(call)) * world.factor(call.source, Number(call.input)) + noise * random.normal(),
  });
  return { contest, world };
}

async function compareEdit(contest: FakeContest, source: string, options: CompareOptions = {}) {
  contest.save(source).takeCalls();
  const [comparison] = (await contest.api.compare({ solution: 'a.py', ...options }).result).comparisons;
  return { ...comparison!, baseRuns: contest.takeCalls().filter((call) => call.source !== source).length };
}

async function afterRun(contest: FakeContest, source = '1000') {
  await contest.save(source).api.run().result;
  return contest;
}

test('a base that gives identical outputs on three cases is reused on the rest', async () => {
  expect(await compareEdit(await afterRun(contestWith(0).contest), '1500')).toMatchObject({
    decision: 'better',
    stopReason: 'significant',
    baseRuns: 3,
    ran: 14,
    reused: 8,
    reuse: { bases: ['repeats'], refusal: null },
  });
});

test('the next comparison meets the cases that the last one ran', async () => {
  const contest = await afterRun(contestWith(0).contest);
  await compareEdit(contest, '1500');
  expect(await compareEdit(contest, '2500')).toMatchObject({ decision: 'better', baseRuns: 3 });
});

test('equal scores from different outputs prove nothing until they have been weighed', async () => {
  let calls = 0;
  const contest = new FakeContest(40, {
    behaviour: ({ source }) => ({ score: Number(source), output: `${calls++}` }),
  });
  expect(await compareEdit(await afterRun(contest), '1100')).toMatchObject({
    decision: 'better',
    baseRuns: 10,
    reuse: { bases: ['measured'] },
  });
});

test.each([0, 1, 30])(
  'with noise of %i, stored scores that have gone stale make no winner of a copy',
  async (noise) => {
    const { contest, world } = contestWith(noise);
    await afterRun(contest);
    world.factor = () => 1.02;
    const comparison = await compareEdit(contest, '1000 + 0');
    expect(comparison).toMatchObject({ reused: 0, reuse: { bases: [], refusal: 'drift' } });
    expect(['same', 'undecided']).toContain(comparison.decision);
  },
);

test('a solution that is declared deterministic is proved all the same', async () => {
  const { contest, world } = contestWith(0);
  contest.write({
    'cases/p/problem.toml': `${contest.read('cases/p/problem.toml')}[solutions."a.py"]\ndeterministic = true\n`,
  });
  await afterRun(contest);
  world.factor = (source) => (source === '1000' ? 2 : 1);
  expect(await compareEdit(contest, '1100')).toMatchObject({ decision: 'worse' });
});

test('noisy scores are reused for a lead that their drift cannot undo, and widen its interval', async () => {
  const reusing = await compareEdit(await afterRun(contestWith(2, 200).contest), '1020');
  const fresh = await compareEdit(await afterRun(contestWith(2, 200).contest), '1020', { fresh: true });
  expect(reusing).toMatchObject({ decision: 'better', reuse: { bases: ['measured'] } });
  expect(reusing.baseRuns).toBeLessThan(20);
  const width = ({ interval }: typeof fresh) => interval![1] - interval![0];
  expect(width(reusing)).toBeGreaterThan(1.5 * width(fresh));
});

test('where a later check casts doubt on an answer, the reused cases are measured after all', async () => {
  const { contest, world } = contestWith(0, 60);
  await afterRun(contest);
  let baseRuns = 0;
  world.factor = (source) => (source === '1000' && ++baseRuns > 3 ? 1.5 : 1);
  expect(await compareEdit(contest, '1010', { earlyStop: false })).toMatchObject({
    decision: 'worse',
    reuse: { refusal: 'drift' },
  });
});

test('an interrupted comparison of noisy solutions goes on from its pairs', async () => {
  const contest = contestWith(30).contest.save('1000').save('1000 + 0', 'b.py');
  const options = { solutions: ['a.py', 'b.py'], earlyStop: false };
  await contest.api.compare(options, { signal: signalAfter(contest, 50) }).result;
  contest.takeCalls();
  const [comparison] = (await contest.api.compare(options).result).comparisons;
  expect(comparison).toMatchObject({ pairs: 40, reuse: { bases: ['pairs'] } });
  expect(contest.takeCalls().length).toBeLessThan(50);
});

test('--fresh runs both', async () => {
  expect(await compareEdit(await afterRun(contestWith(0).contest), '1500', { fresh: true })).toMatchObject({
    baseRuns: 11,
    reused: 0,
  });
});

test('times are never reused', async () => {
  const contest = await afterRun(new FakeContest(40, { problem: '' }), '{ cpuMs: 50 }');
  expect(await compareEdit(contest, '{ cpuMs: 20 }')).toMatchObject({ metric: 'time', reused: 0 });
});
