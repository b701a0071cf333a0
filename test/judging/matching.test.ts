import { expect, test } from 'vitest';
import { FakeContest } from '../support/fake-contest.ts';
import { cProgram, Folder } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';

const LOOSE = { tolerance: 1e-6, ignoreCase: true };
const LOOSE_SCORER = { kind: 'tokens', caseSensitive: false, absTolerance: 1e-6, relTolerance: 1e-6 };

function passOrFail(cases: number, problem = '') {
  return new FakeContest(cases, {
    problem,
    behaviour: ({ source }) => ({ verdict: source.includes('wrong') ? 'WA' : 'AC' }),
  });
}

const scorersUsed = (contest: FakeContest) => contest.takeCalls().map(({ job }) => job.scorer);

test('--failed and check judge as the run that they follow did', async () => {
  const contest = passOrFail(1).save('wrong');
  await contest.api.baseline(LOOSE).result;
  await contest.api.run(LOOSE).result;
  contest.takeCalls();
  await contest.api.run({ failed: true }).result;
  await contest.api.check({ repeat: 1 }).result;
  expect(scorersUsed(contest)).toEqual([LOOSE_SCORER, LOOSE_SCORER]);
});

test('--resume keeps the comparison, and refuses another', async () => {
  const contest = passOrFail(3).save('wrong');
  await contest.api.run({ ...LOOSE, failFast: true }).result;
  contest.takeCalls();
  await expect(contest.api.run({ resume: true, tolerance: 0.1 }).result).rejects.toThrow(
    'was started with --tolerance',
  );
  await contest.api.run({ resume: true }).result;
  expect(scorersUsed(contest)).toEqual([LOOSE_SCORER, LOOSE_SCORER]);
});

test("a pass under a flag does not rank under the problem's own scorer", async () => {
  const contest = passOrFail(1).save('wrong');
  await contest.api.run({}).result;
  await contest.save('right').api.run(LOOSE).result;
  const [ranking] = (await contest.api.history.rankings()).rankings;
  expect([ranking!.leaderboard.length, ranking!.outdated]).toEqual([1, []]);
});

test('an exact problem is compared by words, and one with a checker refuses', async () => {
  const exact = passOrFail(1, '[scorer]\nkind = "exact"').save('right');
  await exact.api.run(LOOSE).result;
  expect(scorersUsed(exact)).toEqual([LOOSE_SCORER]);
  await expect(new FakeContest(1).save('n').api.run({ tolerance: 0 }).result).rejects.toMatchObject({
    option: 'tolerance',
  });
});

describeWith(['gcc'], 'a wrong answer', () => {
  const files = {
    'a.c': cProgram('printf("Yes %.7f\\n", 1.0 / a);'),
    'cases/p/1.in': '3\n',
    'cases/p/1.out': 'YES 0.333333333\n',
    'cases/p/2.in': '2\n',
    'cases/p/2.out': 'NO\u00A0\n',
  };

  test('names the flags under which it passes, and the rerun command keeps them', async () => {
    const folder = new Folder(files);
    const [near, far] = await folder.results('run a.c');
    expect(far!.hint).toBeUndefined();
    const flags = /with (.*) \(/.exec(near!.hint!)![1]!;
    const { stdout } = await folder.arbiter(`run a.c ${flags}`);
    expect(stdout).toContain('Failed: 1 AC, 1 WA');
    expect(stdout).toContain('$ arbiter run a.c --tolerance 1e-6 --ignore-case --only 2');
    folder.write({ output: 'yes 0.3333333' });
    expect((await folder.json(`score p cases/p/1.in output cases/p/1.out ${flags}`)).verdict).toBe('AC');
  });

  test('shows the output and the answer under a checker', async () => {
    const folder = new Folder({
      ...files,
      'cases/p/problem.toml': '[scorer]\nkind = "exit-code"\ncommand = ["false"]',
    });
    expect((await folder.arbiter('run a.c --only 2')).stdout).toMatch(
      /answer +NO\\u\{A0\}\n +output +Yes 0.5000000\n/,
    );
  });
});
