import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cProgram, Folder, SUM, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { ECHO_SCORER, scoredProblem, scoring } from '../support/scored.ts';

const FILE = 'reports/baselines/p/a.c.json';
const SOLUTION = 'solutions/p/a.c';

/** As in a fresh clone: a baseline, and no history. */
async function withBaseline(score: string) {
  const folder = new Folder({ ...scoredProblem(5), [SOLUTION]: scoring(score) });
  expect((await folder.arbiter('baseline')).exitCode).toBe(0);
  rmSync(folder.path('.arbiter'), { recursive: true });
  const check = (newScore: string, flags = '') => {
    folder.write({ [SOLUTION]: scoring(newScore) });
    return folder.json(`check${flags}`);
  };
  return { folder, check };
}

describeWith(['gcc'], 'baseline and check', () => {
  test('the file has a line for each case, and is the same when saved again', async () => {
    const { folder } = await withBaseline('100 * a');
    const saved = folder.read(FILE);
    expect(saved).toMatch(/^ {4}\{"name":"2","hash":"\w+","results":\[200,200\]\},$/m);
    await folder.arbiter('baseline a.c');
    expect(folder.read(FILE)).toBe(saved);
    expect((await folder.arbiter('baseline a.c --only 1')).stderr).toContain('no longer covers 4 cases');
  });

  test('for a deterministic solution any net drop fails, unless a margin allows it', async () => {
    const { check } = await withBaseline('100000');
    expect(await check('100000')).toMatchObject({
      exitCode: 0,
      comparisons: [{ decision: 'same', exact: true, pairs: 5 }],
    });
    const drop = 'a == 2 ? 99999 : 100000';
    expect(await check(drop)).toMatchObject({
      exitCode: 1,
      comparisons: [{ decision: 'worse', dropped: [{ case: '2', base: 100000, candidate: 99999 }] }],
    });
    expect((await check(drop, ' --margin 0.1%')).exitCode).toBe(0);
    const netGain = 'a == 2 ? 99999 : 100500';
    expect([(await check(netGain)).exitCode, (await check(netGain, ' --strict')).exitCode]).toEqual([0, 1]);
  });

  test('a case that passed and now fails is a regression, whatever else is gained', async () => {
    const { check } = await withBaseline('1');
    expect(await check('a == 3 ? -1 : 1000', ' --margin 50%')).toMatchObject({
      exitCode: 1,
      comparisons: [{ newFailures: ['3'] }],
    });
  });

  test('a noisy solution must drop by more than its noise', async () => {
    const { check } = await withBaseline('1020 + 20 * (repeat % 2 ? 1 : -1)');
    expect(await check('1015 - 20 * (repeat % 2 ? 1 : -1)')).toMatchObject({
      exitCode: 0,
      comparisons: [{ decision: 'undecided', exact: false }],
    });
    expect((await check('1015 - 20 * (repeat % 2 ? 1 : -1)', ' --fail-on undecided')).exitCode).toBe(1);
    expect((await check('920 - 20 * (repeat % 2 ? 1 : -1)')).exitCode).toBe(1);
  });

  test.each([
    ['a changed case', { 'cases/p/2.in': '9 9' }, '1 case changed since the baseline of a.c: 2'],
    ['a new case', { 'cases/p/6.in': '6 0' }, '1 case added'],
    ['a changed scorer', { 'cases/p/scorer.mjs': `${ECHO_SCORER} ` }, 'scorer of p has changed'],
    ['a merge conflict', { [FILE]: '<<<<<<< HEAD' }, 'a.c.json: it is not valid JSON'],
    ['a newer format', { [FILE]: '{"schema": 3}' }, 'from a newer arbiter'],
  ])('%s is an error, and no pass', async (_what, files, message) => {
    const { folder } = await withBaseline('1');
    folder.write(files);
    expect(await folder.arbiter('check')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(message),
    });
  });

  test('a removed case or a missing baseline is an error, and another machine is a warning', async () => {
    const { folder } = await withBaseline('1');
    folder.write({
      [FILE]: folder.read(FILE).replace(/"machine": ".*"/, '"machine": "an abacus"'),
      'solutions/p/b.c': SUM,
    });
    expect(await folder.arbiter('check a.c')).toMatchObject({
      exitCode: 0,
      stderr: expect.stringContaining('another machine (an abacus)'),
    });
    expect(await folder.arbiter('check b.c')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('has no baseline'),
    });
    rmSync(folder.path('cases/p/5.in'));
    expect(await folder.arbiter('check a.c')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('1 case removed'),
    });
  });

  test('a pass/fail problem is gated on verdicts and never on time, with the flags that it was saved with', async () => {
    const folder = new Folder({ ...sumCases(2, 'tests'), 'a.c': SUM });
    await folder.arbiter('baseline a.c --cases tests');
    folder.write({
      'a.c': cProgram('for (volatile int i = 0; i < 30000000; i++) {}\n  printf("%ld\\n", a + b);'),
    });
    expect((await folder.arbiter('check a.c')).exitCode).toBe(0);
    folder.write({ 'a.c': cProgram('puts("3");') });
    expect(await folder.arbiter('check')).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining('1 case that passed now fails'),
    });
  });
});
