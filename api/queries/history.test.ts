import { describe, expect, onTestFinished, test } from 'vitest';
import { trendView } from '../../reports/view/trend.ts';
import { Database } from '../../runner/history/database.ts';
import { evaluateSource, eventsOf, FakeContest, SCORED } from '../../test/support/fake-contest.ts';
import { TYPO } from '../../test/support/fake-executor.ts';
import type { Operation } from '../arbiter.ts';

async function withVersions(cases: number, sources: string[], config = '') {
  const contest = new FakeContest(cases, { config });
  for (const source of sources) await contest.save(source).api.run().result;
  return contest;
}

const bestRun = async ({ api }: FakeContest) =>
  (await api.history.rankings()).rankings[0]?.leaderboard[0]?.run;
const lastRow = async ({ api }: FakeContest) => (await api.history.runs()).runs.at(-1)!;
const warningsOf = async (operation: Operation<unknown>) =>
  (await eventsOf(operation)).flatMap((event) => (event.type === 'warning' ? event.message : []));

describe('under other limits', () => {
  test.each([
    [1000, 2],
    [3000, 1],
  ])('a higher score that took %i ms of a looser limit makes run %i the best', async (cpuMs, best) => {
    const contest = await withVersions(5, ['100']);
    await contest.save(`{ score: 200, cpuMs: ${cpuMs} }`).api.run({ timeLimit: '10s' }).result;
    expect(await bestRun(contest)).toBe(best);
    expect((await contest.api.history.results({ run: 1 })).runs[0]?.summary.relative).toBe(
      best === 1 ? 1 : 0.5,
    );
  });

  test('the slow half of the cases is not simply dropped', async () => {
    const contest = await withVersions(10, ['100']);
    await contest.save('{ score: 110, cpuMs: n % 2 ? 9000 : 1 }').api.run({ timeLimit: '10s' }).result;
    expect(await bestRun(contest)).toBe(1);
  });

  test('a TLE under a tighter limit takes nothing away', async () => {
    const contest = await withVersions(5, ['100', '200']);
    contest.executor.behaviour = () => ({ verdict: 'TLE' });
    await contest.api.run({ timeLimit: '1ms' }).result;
    expect((await contest.api.history.rankings()).rankings[0]?.leaderboard).toMatchObject([
      { total: 1000 },
      { total: 500 },
    ]);
  });

  test("a solution that paces itself is ranked by its runs at the problem's own limit", async () => {
    const contest = await withVersions(5, ['100', '200 /* ARBITER_TIME_LIMIT_MS */']);
    contest.executor.behaviour = () => 50;
    await contest.api.run({ timeLimit: '100ms' }).result;
    expect((await contest.api.history.rankings()).rankings[0]?.leaderboard).toMatchObject([
      { total: 1000 },
      { total: 500 },
    ]);
  });
});

describe('a step', () => {
  test('passes over a version that did not compile, and names its base', async () => {
    const contest = await withVersions(5, ['1000', TYPO, '900']);
    expect(await lastRow(contest)).toMatchObject({
      regression: true,
      againstPrevious: { baseRun: { run: 1 }, gain: expect.closeTo(-0.1) },
    });
  });

  test('is the same in every row of the edit, once it has been measured side by side', async () => {
    const contest = new FakeContest(20);
    let speed = 1000;
    contest.executor.behaviour = (call) => speed + Number(evaluateSource(call));
    await contest.save('n % 5').api.run().result;
    speed = 1020;
    await contest.save('n * 2 % 5').api.run().result;
    await contest.api.compare({ solution: 'a.py', fresh: true, earlyStop: false }).result;
    const steps = (await contest.api.history.runs()).runs.flatMap(
      ({ againstPrevious }) => againstPrevious ?? [],
    );
    expect(steps).toMatchObject([{ decision: 'same', baseRun: { run: 3 } }, { decision: 'same' }]);
  });

  test("shows a failure that a comparison's early stop missed", async () => {
    const contest = await withVersions(100, ['100']);
    await contest.save('n === 50 ? null : 200').api.compare({ solution: 'a.py', only: ['1?', '2?'] }).result;
    await contest.api.run().result;
    expect(await lastRow(contest)).toMatchObject({
      regression: true,
      againstPrevious: { newFailures: ['50'] },
    });
  });
});

describe('figures', () => {
  test.each([
    ['max', 100, 200, 'better', '100.0%'],
    ['max', 200, 100, 'worse', '50.0%'],
    ['min', 100, 300, 'worse', '200.0%'],
    ['min', 200, 100, 'better', '50.0%'],
    ['max', -10, -5, 'better', '50.0%'],
  ])('under %s, %i to %i is %s by %s', async (objective, before, after, word, percent) => {
    const { api } = new FakeContest(10, { problem: SCORED.replace('max', objective) })
      .save(`${before}`)
      .save(`${after}`, 'b.py');
    const { comparisons } = await api.compare({ solutions: ['a.py', 'b.py'] }).result;
    expect(comparisons[0]?.sentence).toContain(`b.py is ${word} than a.py by ${percent}`);
    expect(Math.abs(comparisons[0]!.change!)).toBeCloseTo(
      Math.abs(after - before) / Math.max(Math.abs(before), Math.abs(after)),
    );
  });

  test.each([3, 100])(
    'two versions that do not compile have nothing to settle, on %i cases',
    async (cases) => {
      const { api } = new FakeContest(cases).save(TYPO).save(`${TYPO}!`, 'b.py');
      expect((await api.compare({ solutions: ['a.py', 'b.py'] }).result).comparisons).toMatchObject([
        {
          decision: 'undecided',
          moreNeeded: null,
          sentence: 'Neither b.py nor a.py compiles, so there is nothing to compare.',
        },
      ]);
    },
  );
});

test('run sets itself against the previous and the best version', async () => {
  const contest = await withVersions(5, ['300', '100']);
  const { runs, progress } = await contest.save('150').api.run().result;
  expect(runs[0]?.results[0]?.relative).toBe(0.5);
  expect(progress).toMatchObject([
    {
      rank: 2,
      ranked: 3,
      againstPrevious: { gain: expect.closeTo(0.5) },
      againstBest: { gain: -0.5, baseRun: { run: 1 } },
    },
  ]);
});

test('restore gives a command for a close call, which runs each side with its own parameters', async () => {
  const contest = new FakeContest(12).save('1000 + n * p.K % 9');
  await contest.api.run({ param: { K: 2 } }).result;
  await contest.save('1000 + (n * p.K) % 9').api.run({ param: { K: 4 } }).result;
  const { best } = await contest.api.restore({ solution: 'a.py@best' }).result;
  expect(best?.settle).toBe('arbiter best solutions/p/a.py');
  contest.takeCalls();
  contest.write(
    Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`cases/p/${n + 13}.in`, `${n + 13}\n`])),
  );
  await contest.api.best({ solution: 'a.py', margin: 0 }).result;
  expect(new Set(contest.takeCalls().map(({ source, params }) => `${source} ${params.K}`))).toEqual(
    new Set(['1000 + n * p.K % 9 2', '1000 + (n * p.K) % 9 4']),
  );
});

test('the grid ranks within each bin of an expression, from features, [DATA] and names given later', async () => {
  const contest = await withVersions(20, ['{ score: n <= 10 ? 200 : 100, data: { T: 20 } }', '150']);
  contest.takeCalls();
  contest.write({ 'cases/p/problem.toml': SCORED.replace('"N"', '"SIZE"') });
  const {
    rankings: [ranking],
  } = await contest.api.history.rankings({ groupBy: 'T/SIZE', where: 'N > 0' });
  expect(ranking?.leaderboard.map(({ run }) => run)).toEqual([2, 1]);
  expect(ranking?.groups).toMatchObject([
    { label: 'T/SIZE < 2', cases: 10, cells: [{ rank: 1 }, { relative: expect.closeTo(2 / 3) }] },
    { label: 'T/SIZE >= 2', cases: 10, cells: [{ relative: expect.closeTo(0.75) }, { rank: 1 }] },
  ]);
  expect(contest.takeCalls()).toEqual([]);
  await expect(contest.api.history.rankings({ groupBy: 'T/M' })).rejects.toMatchObject({ option: 'groupBy' });
});

test('compare groups by an expression too', async () => {
  const { api } = new FakeContest(20).save('100').save('n % 2 ? 90 : 110', 'b.py');
  const { comparisons } = await api.compare({
    solutions: ['a.py', 'b.py'],
    groupBy: 'N % 2',
    earlyStop: false,
  }).result;
  expect(comparisons[0]?.groups).toMatchObject([
    { where: 'N % 2 == 0', decision: 'better' },
    { where: 'N % 2 == 1', decision: 'worse' },
  ]);
});

test('results can be filtered and sorted', async () => {
  const { api } = await withVersions(6, ['100', '100 - n * n % 7']);
  const { runs } = await api.history.results({
    where: 'N > 1 && relative < 0.99',
    sort: 'score * 10 + N',
    reverse: true,
  });
  expect(runs[0]?.results.map((result) => result.case).slice(0, 4)).toEqual(['4', '3', '5', '2']);
});

test('a forgotten run leaves bests, rankings and steps, and can come back', async () => {
  const contest = await withVersions(5, ['100', '400', '110']);
  await contest.api.forget({ run: 2 }).result;
  expect(await lastRow(contest)).toMatchObject({ regression: false, summary: { relative: 1 } });
  expect(await bestRun(contest)).toBe(3);
  await contest.api.forget({ run: 2, undo: true }).result;
  expect([await bestRun(contest), (await lastRow(contest)).summary.relative]).toEqual([2, 0.275]);
});

test("a note belongs to a comparison's candidate, and labels can be added later", async () => {
  const contest = await withVersions(3, ['1']);
  await contest.save('2').api.compare({ solution: 'a.py', note: 'faster' }).result;
  await contest.api.annotate({ run: 1, tag: 'first', note: 'plain' }).result;
  expect((await contest.api.history.runs()).runs.map(({ note, tags }) => [note, ...tags])).toEqual([
    ['plain', 'first'],
    [null, 'first'],
    ['faster'],
  ]);
});

describe('when the scorer changes', () => {
  const scorer = (factor: number) => ({
    'cases/p/problem.toml': 'objective = "max"\n[scorer]\nkind = "module"\npath = "s.mjs"',
    'cases/p/s.mjs': `export default { score: ({ output }) => ({ verdict: 'AC', score: 1000 + ${factor} * (Number(output) - 1000) }) };`,
  });

  async function updated() {
    const contest = new FakeContest(3);
    contest.write(scorer(1));
    for (const source of ['900', '800']) await contest.save(source).api.run().result;
    contest.write(scorer(-1));
    return contest;
  }

  test('run says so, and rescore keeps both judgements and the order of versions', async () => {
    const contest = await updated();
    expect(await warningsOf(contest.save('1050').api.run())).toEqual([
      expect.stringMatching(/2 earlier versions .* arbiter rescore p$/),
    ]);
    expect((await contest.api.rescore().result).runs).toMatchObject([
      { rescoreOf: 1, changed: 3 },
      { rescoreOf: 2 },
    ]);
    expect(
      (await contest.api.history.runs()).runs.map(({ summary, regression }) => [summary.mean, regression]),
    ).toEqual([
      [1100, false],
      [1200, false],
      [1050, true],
    ]);
    expect(
      (await contest.api.history.artefact({ run: 4, case: '1', artefact: 'output' })).bytes.toString(),
    ).toBe('900');
    expect((await contest.api.rescore().result).runs).toEqual([]);

    contest.write(scorer(1));
    expect(await bestRun(contest)).toBe(1);
  });

  test("history shows no other scorer's means beside the last one's", async () => {
    const contest = await updated();
    await contest.save('1050').api.run().result;
    const [points] = await contest.session.start('history.runs', {}).findings;
    expect(trendView(points!)).toMatchObject({
      note: expect.stringContaining('arbiter rescore'),
      rows: [null, null, 1050].map((mean) => ({ shared: { mean }, remarks: mean ? '' : 'another scorer' })),
    });
  });

  test('what was cleaned away is named, and not guessed', async () => {
    const contest = await updated();
    await contest.api.clean().result;
    expect(await contest.api.rescore().result).toMatchObject({
      runs: [],
      skipped: [{ run: 1, reason: 'cleaned' }, { run: 2 }],
    });
    await expect(contest.api.restore({ solution: 'a.py@best' }).result).rejects.toMatchObject({
      hint: expect.stringContaining('cleaned away'),
    });
  });
});

describe('the gate', () => {
  test.each([
    ['a failure', 'null'],
    ['a stray low score', '10'],
    ['a stray high score', '9000'],
  ])('is not blinded by %s in one repeat of the baseline', async (_what, stray) => {
    const contest = new FakeContest(20).save(`n === 7 && repeat === 1 ? ${stray} : 1000 + (n + repeat) % 3`);
    await contest.api.baseline().result;
    const check = async (source: string) =>
      (await contest.save(source).api.check().result).comparisons[0]?.regressed;
    expect([await check('970 + (n + repeat) % 3'), await check('1000 + (n + repeat + 1) % 3')]).toEqual([
      true,
      false,
    ]);
  });

  test('fails when a case that was flaky now always fails', async () => {
    const contest = new FakeContest(3, { problem: '' }).save('n === 2 && repeat ? null : {}');
    await contest.api.baseline().result;
    expect((await contest.api.check().result).comparisons[0]?.regressed).toBe(false);
    expect(
      (await contest.save('n === 2 ? null : {}').api.check().result).comparisons[0]?.newFailures,
    ).toEqual(['2']);
  });
});

test("a version that was tried on one case does not hide the next one's regression", async () => {
  const contest = await withVersions(20, ['100']);
  await contest.save('90').api.run({ only: ['1'] }).result;
  const { progress } = await contest.save('n === 10 ? null : 91').api.run().result;
  const expected = { regression: true, againstPrevious: { baseRun: { run: 1 }, pairs: 20 } };
  expect(await lastRow(contest)).toMatchObject(expected);
  expect(progress[0]).toMatchObject(expected);
  expect(progress[0]?.againstPrevious?.base).not.toContain('@prev');
});

test('a report weighs an edit on all the cases that it is ranked by', async () => {
  const contest = await withVersions(20, ['100']);
  await contest.save('n < 20 ? 130 : 70').api.run({ where: 'N < 4' }).result;
  await contest.api.run({ only: ['20'] }).result;
  const { text } = await contest.api.report({ solutions: ['a.py'], format: 'md', out: '-' }).result;
  expect(text).toContain('3 wins, 0 ties, 1 loss');
  expect(text).toContain('Bests are counted on the 4 of 20 cases that all have run');
});

test('the kept form of a run is there once it is complete, and never outlives a change of its results', async () => {
  const contest = await withVersions(5, ['100', '200']);
  const database = new Database(contest.path('.arbiter/history.db'));
  onTestFinished(() => database.close());
  const kept = () => database.all('SELECT * FROM kept_run_columns');
  expect(kept()).toHaveLength(2);
  expect(kept()).toEqual(database.all('SELECT * FROM run_columns'));
  database.run('UPDATE results SET score = 50 WHERE run = 2');
  expect(kept()).toHaveLength(1);
  expect(await bestRun(contest)).toBe(1);
});

test('a version with few cases is marked down, but its interval is around what was measured', async () => {
  const contest = await withVersions(40, ['100']);
  await contest.save('n % 2 ? 80 : 90').api.run({ only: ['1', '2', '3', '4'] }).result;
  const { relative, interval } = (await contest.api.history.rankings()).rankings[0]!.leaderboard[1]!;
  expect((interval![0] + interval![1]) / 2).toBeCloseTo(0.85, 2);
  expect(relative).toBeLessThan(0.8);
  expect(relative).toBeGreaterThanOrEqual(interval![0]);
});
