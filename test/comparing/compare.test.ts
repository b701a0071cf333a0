import { expect, test } from 'vitest';
import { cProgram, type Folder, SUM, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { ECHO_SCORER, scoredProblem, scoring } from '../support/scored.ts';
import { WarmFolder } from '../support/warm-folder.ts';

const BASE = scoring('1000');
const AHEAD = scoring('1010 + a * 7 % 5');

async function compare(folder: Folder, args: string) {
  const { comparisons, exitCode, error } = await folder.json(`compare ${args}`);
  expect([exitCode, error]).toEqual([0, undefined]);
  return comparisons[0];
}

describeWith(['gcc'], 'compare by score', () => {
  test('stops once it is clear, and says what that cannot exclude', async () => {
    const folder = new WarmFolder({ ...scoredProblem(200), 'a.c': BASE, 'b.c': scoring('1500 + a * 7 % 5') });
    const comparison = await compare(folder, 'a.c b.c');
    expect(comparison).toMatchObject({
      problem: 'p',
      base: 'a.c',
      candidate: 'b.c',
      metric: 'score',
      decision: 'better',
    });
    expect(comparison).toMatchObject({
      pairs: 11,
      wins: 11,
      ties: 0,
      losses: 0,
      newFailures: [],
      stoppedEarly: true,
    });
    expect(comparison.interval[0]).toBeLessThan(502 / 1502);
    expect(comparison.interval[1]).toBeGreaterThan(502 / 1502);
    expect(comparison.ratio).toBeCloseTo(1.502, 2);

    const { stdout } = await folder.arbiter('compare b.c a.c');
    expect(stdout).toMatch(
      /^a.c is worse than b.c by 33\.\d% \(95% interval [\d.]+% to [\d.]+%\); 0 wins, 0 ties, 11 losses\./,
    );
    expect(stdout).toContain(
      'Stopped after 11 of 200 cases, which cannot exclude that it fails on up to 23.8%',
    );
    expect((await compare(folder, 'a.c b.c --no-early-stop')).pairs).toBe(200);
  });

  test('repeats of a few cases decide nothing', async () => {
    const folder = new WarmFolder({ ...scoredProblem(3), 'a.c': BASE, 'b.c': AHEAD });
    expect(await compare(folder, 'a.c b.c --repeat 10')).toMatchObject({
      decision: 'undecided',
      pairs: 3,
      interval: null,
      moreNeeded: 7,
    });
  });

  test('ties alone make it the same, but only after many', async () => {
    const folder = new WarmFolder({ ...scoredProblem(100), 'a.c': BASE });
    expect(await compare(folder, 'a.c a.c')).toMatchObject({ decision: 'same', change: 0, ties: 60 });
  });

  test('100 and 10000 against 120 and 9500 is a gain by relative score and a loss by sum', async () => {
    const solutions = { 'a.c': scoring('a == 1 ? 100 : 10000'), 'b.c': scoring('a == 1 ? 120 : 9500') };
    const relative = await compare(new WarmFolder({ ...scoredProblem(2), ...solutions }), 'a.c b.c');
    const bySum = await compare(
      new WarmFolder({ ...scoredProblem(2, 'objective = "max"\nranking = "sum"'), ...solutions }),
      'a.c b.c',
    );
    expect(relative.change).toBeCloseTo((20 / 120 - 500 / 10000) / 2, 10);
    expect(bySum.change).toBeCloseTo(-480 / 10100, 10);
  });

  test.each([
    ['log', /geometric mean +100 +200\n/],
    ['rank', /rank score +75\.00% +75\.00%\n/],
  ])('run shows the figure that ranking = "%s" orders by', async (ranking, row) => {
    const folder = new WarmFolder({
      ...scoredProblem(2, `objective = "max"\nranking = "${ranking}"`),
      'a.c': scoring('a == 1 ? 10 : 1000'),
      'b.c': scoring('200'),
    });
    expect((await folder.arbiter('run a.c b.c')).stdout).toMatch(row);
  });

  test.each(['relative', 'sum'])('when minimising by %s, a failure never helps', async (ranking) => {
    const folder = new WarmFolder({
      ...scoredProblem(3, `objective = "min"\nranking = "${ranking}"`),
      'a.c': scoring('a == 1 ? 5000 : 100'),
      'b.c': scoring('a == 1 ? -1 : 99'),
      'c.c': scoring('a == 1 ? 6000 : 101'),
    });
    const { comparisons, leaderboard, exitCode } = await folder.json('compare a.c b.c c.c');
    expect(comparisons[0]).toMatchObject({ newFailures: ['1'], ratio: null, wins: 2, losses: 1 });
    expect(comparisons[0].change).toBeLessThan(comparisons[1].change);
    expect(leaderboard).toMatchObject([
      { solution: 'a.c', bests: 1, uniqueBests: 1, failures: 0 },
      { solution: 'c.c', bests: 0 },
      { solution: 'b.c', bests: 2, failures: 1, total: null, mean: null },
    ]);
    expect(exitCode).toBe(0);
  });

  test('a list of values is swept, and the allowed error is shared', async () => {
    const folder = new WarmFolder({ ...scoredProblem(30), 'a.c': scoring('atol(getenv("T")) + a % 2') });
    const { comparisons, leaderboard } = await folder.json('compare a.c --param T=100,50,200');
    expect(comparisons).toMatchObject([
      { base: 'a.c T=100', candidate: 'a.c T=50', decision: 'worse', alpha: 0.025 },
      { candidate: 'a.c T=200', decision: 'better' },
    ]);
    expect(leaderboard.map(({ params }) => params.T)).toEqual(['200', '100', '50']);
  });

  test('shows where it differs, and points out where a winner loses', async () => {
    const folder = new WarmFolder({
      ...scoredProblem(100),
      'a.c': BASE,
      'b.c': scoring('(a <= 25 ? 980 : 1050) + a % 3'),
    });
    const { decision, groups, losingRegion } = await compare(folder, 'a.c b.c --no-early-stop --group-by A');
    expect(decision).toBe('better');
    expect(groups.map(({ cases }) => cases)).toEqual([20, 20, 20, 20, 20]);
    expect([groups[0], groups[4]]).toMatchObject([
      { label: 'A < 21', decision: 'worse' },
      { label: 'A >= 81', decision: 'better' },
    ]);
    expect(losingRegion).toMatchObject({ where: 'A < 26', cases: 25 });
    expect(
      (await folder.json(['compare', 'a.c', 'b.c', '--where', losingRegion.where])).comparisons[0].decision,
    ).toBe('worse');
  });
});

describeWith(['gcc'], 'reuse', () => {
  const files = { ...scoredProblem(7), 'a.c': BASE, 'b.c': AHEAD };

  test('all but three cases are reused until anything that they depend on changes', async () => {
    const folder = new WarmFolder(files);
    const reused = async (flags = '') => (await compare(folder, `a.c b.c -j 1${flags}`)).reused;
    expect([await reused(), await reused()]).toEqual([0, 8]);
    expect((await folder.arbiter('compare a.c b.c -j 1')).stdout).toMatch(
      /8 of 14 results were reused from the history, the oldest .* old/,
    );
    expect((await folder.arbiter('show 1 --solution a.c --print output')).stdout).toBe('1000');
    for (const flags of [' --fresh', ' --time-limit 19s', ' --param X=1', ' -j 7'])
      expect(await reused(flags)).toBe(0);
    folder.write({ 'cases/p/1.in': '9 9\n' });
    expect(await reused()).toBe(6);
    folder.write({ 'cases/p/scorer.mjs': `${ECHO_SCORER} // changed` });
    expect(await reused()).toBe(0);
  });

  test("a solution's scores are not reused once a variable that it reads has changed", async () => {
    const folder = new WarmFolder({ ...files, 'b.c': scoring('getenv("BOOST") ? 2000 : 500') });
    await compare(folder, 'a.c b.c');
    const { comparisons } = await folder.json('compare a.c b.c', { env: { BOOST: '1' } });
    expect(comparisons[0]).toMatchObject({ candidateRun: { params: { BOOST: '1' } }, change: 0.5 });
  });

  test('a file that a solution reads is noticed, however the solution names it', async () => {
    const folder = new WarmFolder({ ...files, weight: '2000' });
    folder.write({
      'b.c': cProgram(`int w; fscanf(fopen("${folder.root}" "/wei" "ght", "r"), "%d", &w); printf("%d", w);`),
    });
    await folder.arbiter('run a.c b.c -j 1');
    expect(await compare(folder, 'a.c b.c -j 1')).toMatchObject({ reused: 8, change: 0.5 });
    folder.write({ weight: '500' });
    expect(await compare(folder, 'a.c b.c -j 1')).toMatchObject({ reused: 4, change: -0.5 });
  });

  test('who runs first in a pair is drawn at random', async () => {
    const folder = new WarmFolder(scoredProblem(40));
    const logging = (name: string) =>
      cProgram(`fputs("${name}", fopen("${folder.path('log')}", "a")); puts("1");`);
    folder.write({ 'a.c': logging('a'), 'b.c': logging('b') });
    await compare(folder, 'a.c b.c -j 1');
    expect(new Set(folder.read('log').match(/../g))).toEqual(new Set(['ab', 'ba']));
  });
});

describeWith(['gcc'], 'compare on a pass/fail problem', () => {
  const SLOW = cProgram('for (volatile int i = 0; i < 100000000; i++) {}\n  printf("%ld\\n", a + b);');

  test('goes by CPU time over rounds, and gives a factor', async () => {
    const folder = new WarmFolder({ ...sumCases(1), 'slow.c': SLOW, 'fast.c': SUM });
    const comparison = await compare(folder, 'slow.c fast.c');
    expect(comparison).toMatchObject({ metric: 'time', decision: 'better', reused: 0 });
    expect(comparison.sentence).toMatch(/^fast.c is better than slow.c: [\d.]+× as fast/);
    expect(comparison.ratio).toBeLessThan(1);
  });

  test('gives a factor while it is undecided too, and for each case', async () => {
    const folder = new WarmFolder({ ...sumCases(1), 'slow.c': SLOW, 'fast.c': SUM });
    const { stdout } = await folder.arbiter('compare fast.c slow.c --repeat 2');
    expect(stdout).toMatch(/^It is undecided whether slow.c is better than fast.c: [\d.]+× as slow/m);
    expect(stdout).toMatch(/^1 .* [\d.]+× as slow$/m);
  });

  test('says when outputs went unchecked', async () => {
    const folder = new WarmFolder({ 'cases/sum/1.in': '1 2', 'a.c': SUM });
    expect((await folder.arbiter('compare a.c a.c --repeat 2')).stdout).toContain(
      '1 case with no answer went UNCHECKED',
    );
  });

  test('goes by verdicts first', async () => {
    const folder = new WarmFolder({ ...sumCases(2), 'slow.c': SLOW, 'fast.c': cProgram('puts("3");') });
    expect(await compare(folder, 'slow.c fast.c')).toMatchObject({
      decision: 'worse',
      newFailures: ['2'],
      change: -0.5,
    });
  });

  test('says so when there is nothing to compare', async () => {
    const folder = new WarmFolder({
      ...sumCases(),
      'a.c': 'no',
      'b.c': 'nor this',
      'solutions/other/c.c': SUM,
    });
    expect((await folder.arbiter('compare a.c b.c')).stdout).toContain('pass no case in common');
    expect(await folder.arbiter('compare a.c c.c')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('no case in common'),
    });
    expect((await folder.arbiter('compare a.c b.c --margin 5')).stderr).toContain('with its % sign');
  });
});
