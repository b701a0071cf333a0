import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { Random } from '../../../common/random.ts';
import { FakeContest } from '../../../test/support/fake-contest.ts';

const BASELINE = 'reports/baselines/p/a.py.json';

/** Its score follows the machine's speed. */
async function withBaseline(noiseAt = (_speed: number): number => 10) {
  const random = new Random(1);
  const machine = { speed: 1 };
  const contest = new FakeContest(10, {
    behaviour: ({ source }) =>
      source === 'crash'
        ? null
        : Number.parseInt(source) * machine.speed + noiseAt(machine.speed) * random.normal(),
  });
  await contest.save('1000').api.baseline().result;
  const check = async (source: string, speed: number) => {
    machine.speed = speed;
    return (await contest.save(source).api.check().result).comparisons[0]!;
  };
  const dropHistory = () => fs.rmSync(contest.path('.arbiter'), { recursive: true });
  return { contest, check, dropHistory };
}

test.each([0.5, 1, 2])(
  'with no history, on a machine %d times as fast, only a real loss is a regression',
  async (speed) => {
    const { check, dropHistory } = await withBaseline();
    dropHistory();
    expect(await check('1000', speed)).toMatchObject({ regressed: false });
    expect(await check('1000 # a comment', speed)).toMatchObject({ regressed: false, sideBySide: true });
    expect(await check('750', speed)).toMatchObject({
      regressed: true,
      sideBySide: true,
      gain: expect.closeTo(-0.25, 1),
    });
    expect((await check('crash', speed)).newFailures).toHaveLength(10);
  },
);

test('a report of the check gives the same answer', async () => {
  const { contest, check } = await withBaseline();
  await check('750', 2);
  expect((await contest.api.report({ format: 'md', out: '-' }).result).text).toMatch(
    /Regression: .*measured side by side/,
  );
});

test('scores that were steady where they were saved are measured again where they are not', async () => {
  const { check } = await withBaseline((speed) => (speed < 1 ? 10 : 0));
  expect(await check('1000 # a comment', 0.5)).toMatchObject({ regressed: false, sideBySide: true });
  expect(await check('999', 1)).toMatchObject({ regressed: true, sideBySide: false, exact: true });
});

test('a failure that the saved version now has too is still a regression', async () => {
  const { contest, check } = await withBaseline();
  contest.executor.behaviour = () => null;
  expect((await check('1000 # a comment', 1)).regressed).toBe(true);
  expect((await check('1000', 1)).regressed).toBe(true);
});

test('a baseline of format 1 takes its source from the history', async () => {
  const { contest, check } = await withBaseline();
  contest.write({
    [BASELINE]: JSON.stringify({ ...JSON.parse(contest.read(BASELINE)), schema: 1, program: undefined }),
  });
  expect(await check('750', 2)).toMatchObject({ regressed: true, sideBySide: true });
});
