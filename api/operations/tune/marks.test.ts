import { expect, test, vi } from 'vitest';
import { eventsOf, FakeContest } from '../../../test/support/fake-contest.ts';

/** Its score peaks where X is 7. */
const marked = (x = 2, more = '') => `(() => {
  const X = ${x}; // tune: 0..20
  const SHORT = 50; ${more}
  return 1000 - 10 * Math.abs(X - 7) + n % 3;
})()`;
const TUNE = { solution: 'a.js', budget: '400cases' };
const SOURCE = 'solutions/p/a.js';
const contestWith = (source = marked()) => new FakeContest(60).save(source, 'a.js');

test('tune needs no ranges, and apply writes the winner and nothing else', async () => {
  const contest = contestWith(marked(2, '// tune: 10..90'));
  const { tuning, applied } = await contest.api.tune({ ...TUNE, param: { SHORT: 10 }, apply: true }).result;
  expect(tuning).toMatchObject({
    space: [{ name: 'X', low: 0, high: 20 }],
    defaults: { X: '2', SHORT: '10' },
  });
  expect(applied).toEqual({ status: 'written', values: { X: '7' }, files: [SOURCE] });
  expect(contest.read(SOURCE)).toBe(marked(7, '// tune: 10..90'));
});

test.each(['X=hot', 'X=3,2.5'])(
  '%s is refused as a fault of the option, and nothing runs',
  async (setting) => {
    const contest = contestWith();
    await expect(contest.api.run({ solution: 'a.js', param: [setting] }).result).rejects.toMatchObject({
      option: 'param',
      message: expect.stringMatching(/^--param: X: /),
    });
    expect(contest.executor.calls).toEqual([]);
  },
);

test('warns of a mark that nothing uses, which the outputs of a noisy script cannot show', async () => {
  const source = marked(2, '// tune: 10..90').replace('n % 3', 'Math.random() /* SHORTEST */');
  const events = await eventsOf(contestWith(source).api.tune(TUNE));
  expect(events.flatMap((event) => (event.type === 'warning' ? event.message : []))).toEqual([
    'SHORT is marked, but no other line mentions it. If it is unused, remove its mark',
  ]);
});

test('validate ignores a parameter whose name is only a part of a word in the source', async () => {
  const contest = contestWith();
  await contest.api.run({ solution: 'a.js', param: { S: 1 } }).result;
  const { checks } = await contest.api.validate({ solution: 'a.js' }).result;
  expect(checks.find(({ name }) => name === 'parameters')).toMatchObject({ status: 'pass' });
});

test('apply alone takes the confirmed tuning, and validate warns until then', async () => {
  const contest = contestWith();
  await contest.api.tune(TUNE).result;
  const parameters = async () =>
    (await contest.api.validate({ solution: 'a.js' }).result).checks.find(
      ({ name }) => name === 'parameters',
    );
  expect(await parameters()).toMatchObject({
    status: 'warn',
    message: expect.stringContaining('X=7, which this file does not have yet'),
  });
  contest.takeCalls();
  await contest.api.tune({ solution: 'a.js', apply: true }).result;
  expect([contest.takeCalls(), contest.read(SOURCE)]).toEqual([[], marked(7)]);
  expect(await parameters()).toMatchObject({ status: 'pass' });
  expect((await contest.api.tune({ apply: true }).result).applied).toMatchObject({
    status: 'written',
    files: [],
  });
});

test('apply alone says that there is nothing to apply', async () => {
  await expect(contestWith().api.tune({ apply: true }).result).rejects.toThrow('there is no tuning');
});

test('apply leaves an edit that was made during the tuning', async () => {
  const contest = contestWith();
  const { behaviour } = contest.executor;
  contest.executor.behaviour = (call) => (contest.save(marked(3), 'a.js'), behaviour(call));
  expect((await contest.api.tune({ ...TUNE, apply: true }).result).applied).toMatchObject({
    status: 'edited',
  });
  expect(contest.read(SOURCE)).toBe(marked(3));
});

test('the values that the source has are kept if they win', async () => {
  const contest = contestWith(marked(7));
  const { tuning, applied } = await contest.api.tune({ ...TUNE, apply: true }).result;
  expect([tuning?.sentence, applied?.status]).toEqual([
    expect.stringMatching(/^Keep the defaults/),
    'unconfirmed',
  ]);
});

test('apply refuses a parameter with no mark before anything runs', async () => {
  const contest = contestWith('p.Y');
  await expect(contest.api.tune({ ...TUNE, param: ['Y=1..9'], apply: true }).result).rejects.toThrow(
    'does not mark Y',
  );
  expect(contest.takeCalls()).toEqual([]);
});

test('restore, bundle and validate of a version with marked values have them written in', async () => {
  const contest = contestWith();
  await contest.api.run({ solution: 'a.js', param: ['X=5,7'] }).result;
  expect((await contest.api.bundle({ solution: 'a.js@best' }).result).source).toContain(marked(7));
  const { submit } = await contest.api.validate({ solution: 'a.js@best' }).result;
  expect(contest.read(submit!)).toContain(marked(7));
  for (const [revision, x] of [
    ['best', 7],
    ['run1', 5],
    ['best', 7],
  ] as const) {
    await contest.api.restore({ solution: `a.js@${revision}` }).result;
    expect(contest.read(SOURCE)).toBe(marked(x));
  }
  await contest.api.run({ solution: 'a.js' }).result;
  expect((await contest.api.history.rankings()).rankings[0]?.leaderboard).toHaveLength(2);
});

test('a failure with a marked value counts against the file that has that value', async () => {
  const contest = contestWith();
  const { behaviour } = contest.executor;
  contest.executor.behaviour = () => null;
  await contest.api.run({ solution: 'a.js', param: { X: 7 }, only: ['3'] }).result;
  contest.executor.behaviour = behaviour;
  expect((await contest.api.validate({ solution: 'a.js' }).result).submit).toBe(SOURCE);
  expect((await contest.save(marked(7), 'a.js').api.validate({ solution: 'a.js' }).result).submit).toBeNull();
});

test('a parameter that changes nothing stops the tuning early, and one that matters at a single value does not', async () => {
  const contest = contestWith('p.IDLE, 1000 + n + 9 * (p.X == 4)');
  await expect(contest.api.tune({ ...TUNE, param: ['X=1..9', 'IDLE=1..9'] }).result).rejects.toThrow(
    /^IDLE changes nothing/,
  );
  expect(contest.takeCalls().length).toBeLessThan(40);
  expect((await contest.api.tune({ ...TUNE, param: ['X=1..9'] }).result).tuning?.winner).toEqual({ X: '4' });
});

test('no build overlaps a run, and slow builds still leave time to confirm a gain', async () => {
  const contest = new FakeContest(3000).save(marked().replace('0..20', '0.0..20'), 'a.js');
  const { executor } = contest;
  const build = executor.build.bind(executor);
  const { behaviour } = executor;
  let [now, building, builtMs] = [0, 0, 0];
  const clock = vi.spyOn(process, 'uptime').mockImplementation(() => now / 1000);
  const built = new Set<string>();
  executor.build = async (spec, ...rest) => {
    building++;
    const result = await build(spec, ...rest);
    const costMs = built.has(spec.files[0]!.hash) ? 0 : 3000;
    built.add(spec.files[0]!.hash);
    [now, builtMs] = [now + costMs, builtMs + costMs];
    building--;
    return result;
  };
  executor.behaviour = (call) => ((now += 100), building === 0 ? behaviour(call) : null);
  const { tuning } = await contest.api
    .tune({ solution: 'a.js', budget: '5m' })
    .result.finally(() => clock.mockRestore());
  expect(tuning?.confirmation?.decision).toBe('better');
  expect(tuning?.candidates.filter(({ failures }) => failures > 0)).toEqual([]);
  expect(now).toBeGreaterThan(200_000);
  // The budget begins after the defaults' build.
  expect(now - 3000).toBeLessThan(301_000);
  expect(builtMs / now).toBeLessThan(0.5);
});
