import { expect, test } from 'vitest';
import { FakeContest, SCORED } from '../../test/support/fake-contest.ts';

// Each version is the best by one method. Every fourth case is a hundred times as large as the others.
const VERSIONS = {
  'sum.py': 'n % 4 ? 80 : 12000',
  'rank.py': 'n % 4 === 3 ? 20 : n % 4 ? 101 : 12001',
  'log.py': 'n % 4 === 3 ? 30000 : n % 4 ? 60 : 6000',
  'relative.py': 'n % 4 === 3 ? 400 : n % 4 ? 100 : 11000',
};

function contestRankedBy(method: string, objective = 'max') {
  const contest = new FakeContest(200, {
    config: `ranking = "${method}"`,
    problem: SCORED.replace('max', objective),
  });
  for (const [name, source] of Object.entries(VERSIONS)) contest.save(source, name);
  return contest;
}

test.each([
  ['rank', ['rank.py', 'relative.py', 'sum.py', 'log.py']],
  ['log', ['log.py', 'relative.py', 'sum.py', 'rank.py']],
])('versions are ordered by %s, in the ranking and in every pair', async (method, order) => {
  const contest = contestRankedBy(method);
  await contest.api.run().result;
  const [{ leaderboard } = { leaderboard: [] }] = (await contest.api.history.rankings()).rankings;
  expect(leaderboard.map(({ solution }) => solution)).toEqual(order);
  const { comparisons } = await contest.api.compare({ solutions: [order[1]!, order[0]!], earlyStop: false })
    .result;
  expect(comparisons[0]?.decision).toBe('better');
});

test.each([
  ['log', 'max', '2 * n', 1],
  ['log', 'min', 'n / 2', 0.5],
  ['rank', 'max', 'n % 4 ? n + 0.001 : 0', 0.5],
  ['rank', 'min', 'n % 4 ? n : null', -0.25],
])('under %s and %s, %s gains %d over n', async (method, objective, source, gain) => {
  const contest = contestRankedBy(method, objective).save('n', 'a.py').save(source, 'b.py');
  const { comparisons } = await contest.api.compare({ solutions: ['a.py', 'b.py'], earlyStop: false }).result;
  expect(comparisons[0]?.gain).toBeCloseTo(gain);
});

test.each(['max', 'min'])(
  'under log and %s, a failure is worse than any score, and 0 has a place',
  async (objective) => {
    const contest = new FakeContest(20, {
      config: 'ranking = "log"',
      problem: SCORED.replace('max', objective),
    });
    for (const score of ['null', '0', '0.5', '9']) contest.save(`n === 1 ? ${score} : 5`, `${score}.py`);
    await contest.api.run().result;
    const rows = (await contest.api.history.rankings()).rankings[0]?.leaderboard.map(
      ({ solution }) => solution,
    );
    const best = ['9.py', '0.5.py', '0.py'];
    expect(rows).toEqual([...(objective === 'max' ? best : best.toReversed()), 'null.py']);
  },
);

test.each([
  ['rank', '1'],
  ['log', '2'],
])('tune seeks what wins by %s', async (method, winner) => {
  const contest = contestRankedBy(method).save('!p.X ? 50 : p.X == 1 ? 101 : n % 4 ? 100 : 9000', 'a.py');
  const { tuning } = await contest.api.tune({ solution: 'a.py', param: ['X=1,2'], budget: '400cases' })
    .result;
  expect(tuning?.winner).toEqual({ X: winner });
});
