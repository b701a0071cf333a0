import { expect, test } from 'vitest';
import { FakeContest } from '../support/fake-contest.ts';
import { cProgram, Folder, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';

const limitsGiven = (contest: FakeContest) =>
  contest.takeCalls().map(({ job: { limits } }) => [limits.timeMs, limits.timeScale]);

test("a site's scale multiplies its limits, and --time-scale replaces it", async () => {
  const contest = new FakeContest(1, { config: 'site = "atcoder"' }).save('n');
  const run = async (options = {}) => (await contest.api.run(options).result, limitsGiven(contest));
  await contest.api.calibrate({ site: 'kattis', timeScale: 3 }).result;
  expect(await run()).toEqual([[2000, undefined]]);
  expect((await contest.api.calibrate({ timeScale: 1.1 }).result).set).toMatchObject({ site: 'AtCoder' });
  expect(await run()).toEqual([[2200, 1.1]]);
  expect(await run({ timeLimit: '1s' })).toEqual([[1100, 1.1]]);
  expect(await run({ timeScale: 0.5 })).toEqual([[1000, 0.5]]);
  expect(await run({ timeScale: 1 })).toEqual([[2000, undefined]]);
});

test('scores at different scales are not taken for a change in the solution', async () => {
  const contest = new FakeContest(20, {
    behaviour: ({ job }) => ({ score: job.limits.timeMs, cpuMs: 900, wallMs: 900 }),
  });
  await contest.save('first').api.run().result;
  await contest.api.calibrate({ timeScale: 2 }).result;
  const { stdout } = await contest
    .save('second')
    .api.run()
    .result.then(() => contest.arbiter('history --rank'));
  expect(stdout).toMatch(/never ran under the leader's conditions .*time scale/);
});

/** A solution that takes `ms`: either until a deadline, or as work that a pause delays. */
const taking = (ms: number, isDeadline: boolean) =>
  new FakeContest(2, {
    behaviour({ job: { pause, limits } }) {
      const verdict = ms > limits.timeMs ? 'TLE' : 'AC';
      return { verdict, score: 1, cpuMs: ms, wallMs: ms + (isDeadline ? 0 : (pause?.forMs ?? 0)) };
    },
  }).save('n');

test.each([
  [3000, false, 2, 'pass', /^1\.5 s of 2 s.*judge's time/],
  [1500, false, 0.5, 'fail', /^3 s of 2 s/],
  [3000, true, 2, 'fail', /^3 s of 2 s.*deadline/],
  [1500, true, 0.5, 'pass', /^1\.5 s of 2 s.*deadline/],
])('validate: %d ms, by a deadline: %s, at scale %d', async (ms, isDeadline, timeScale, status, message) => {
  const contest = taking(ms, isDeadline);
  await contest.api.calibrate({ timeScale }).result;
  await contest.api.run().result;
  const { checks, submit } = await contest.api.validate({ solution: 'a.py' }).result;
  expect(checks.find(({ name }) => name === 'time')).toMatchObject({
    status,
    message: expect.stringMatching(message),
  });
  expect(submit !== null).toBe(status === 'pass');
});

describeWith(['gcc'], 'with real programs', () => {
  test('a solution is told its case, the scale and the scaled limit', async () => {
    const folder = new Folder({
      ...sumCases(),
      'a.c': cProgram(
        'printf("%s %s %s", getenv("ARBITER_CASE"), getenv("ARBITER_TIME_SCALE"), getenv("ARBITER_TIME_LIMIT_MS"));',
      ),
    });
    await folder.arbiter('run a.c --time-scale 1.5');
    expect((await folder.arbiter('show 1 --print output')).stdout).toBe('1 1.5 3000');
  });

  test.each([
    ['for (double end = now() + 0.8; now() < end;) usleep(1000);', /deadline/],
    [
      'for (int step = 0; step < 400; step++) for (double end = now() + 0.002; now() < end;) usleep(500);',
      /divided by the scale/,
    ],
  ])('a pause shows whether %s has a deadline', async (work, reading) => {
    const now =
      '#include <time.h>\ndouble now(void) { struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t); return t.tv_sec + t.tv_nsec / 1e9; }\n';
    const folder = new Folder({ ...sumCases(), 'a.c': now + cProgram(`${work} printf("%ld", a + b);`) });
    const { checks } = await folder.json('validate a.c --time-scale 2 --time-limit 20s');
    expect(checks.find(({ name }) => name === 'time')?.message).toMatch(reading);
  });
});

describeWith(['python3'], 'calibrate', () => {
  test('prints a program, and sets the scale from what that printed on the judge', async () => {
    const folder = new Folder(sumCases());
    folder.write({ 'judge.py': (await folder.arbiter('calibrate --language python')).stdout });
    const { stdout: times } = await folder.exec('python3', ['judge.py']);
    const { set } = await folder.json(`calibrate --language python --judge-ms ${times}`);
    expect(set?.scale).toBeCloseTo(set!.hereMs! / set!.judgeMs!, 1);
    expect(set?.kinds).toHaveLength(4);
    expect((await folder.json('calibrate --judge-ms 1,250')).error?.message).toContain(
      'expected milliseconds',
    );
  });
});

test.each([
  ['a deadline', 'fail', /^2\.5 s of 2 s.*deadline/, { cpuMs: 400, wallMs: 2510 }],
  ['work', 'pass', /^800 ms of 2 s/, { cpuMs: 800, wallMs: 3750 }],
  ['work, as the load eases', 'pass', /^800 ms of 2 s/, { cpuMs: 810, wallMs: 2400 }],
])('validate on a busy machine, with no time scale: %s', async (_, status, message, paused) => {
  const contest = new FakeContest(2, {
    behaviour: ({ job }) => ({ score: 1, ...(job.pause ? paused : { cpuMs: 800, wallMs: 2500 }) }),
  }).save('n');
  const { checks } = await contest.api.validate({ solution: 'a.py' }).result;
  expect(checks.find(({ name }) => name === 'time')).toMatchObject({
    status,
    message: expect.stringMatching(message),
  });
});
