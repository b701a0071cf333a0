import { expect, test } from 'vitest';
import { Folder } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { ECHO_SCORER, scoredProblem, scoring } from '../support/scored.ts';

/** Runs a.c once for each score. */
async function withVersions(...scores: string[]) {
  const folder = new Folder(scoredProblem(4));
  for (const [index, score] of scores.entries()) {
    folder.write({ 'a.c': scoring(score) });
    await folder.arbiter(`run a.c --tag v${index + 1}`);
  }
  return folder;
}

const scoreOf = async (folder: Folder, name: string) =>
  (await folder.results(`run ${name} --only 1`))[0].score;

describeWith(['gcc'], 'stored versions', () => {
  test('are named by tag, id, prev and best', async () => {
    const folder = await withVersions('10', '30', '20', '15');
    const { version } = (await folder.json('show --run 1')).runs[0];
    const scores: number[] = [];
    for (const name of ['a.c@v1', `a@${version}`, 'a.c@best', 'a.c@prev'])
      scores.push(await scoreOf(folder, name));
    expect(scores).toEqual([10, 10, 30, 20]);

    folder.write({ 'a.c': scoring('60') });
    expect((await folder.json('compare a.c')).comparisons).toMatchObject([
      { base: 'a.c@prev', candidate: 'a.c', change: 0.75 },
    ]);
  });

  test('history marks regressions, and ranks versions', async () => {
    const folder = await withVersions('100', '200', '150', 'a == 1 ? -1 : 300');
    const { runs } = await folder.json('history a.c');
    expect(runs.map(({ regression }) => regression)).toEqual([false, false, true, true]);
    expect((await folder.arbiter('history')).stdout).toMatch(/v3 .* -25.0% regression/);
    const [{ leaderboard, cases }] = (await folder.json('history --rank')).rankings;
    expect([cases, leaderboard.map(({ tags }) => tags[0])]).toEqual([4, ['v2', 'v4', 'v3', 'v1']]);
  });

  test('relative scores use the best of all history, until the input or the scorer changes', async () => {
    const folder = await withVersions('200');
    folder.write({ 'b.c': scoring('100') });
    const relative = async () => (await folder.json('run b.c')).runs[0].summary.relative;
    expect(await relative()).toBe(0.5);
    folder.write({ 'cases/p/1.in': '7 7\n' });
    expect(await relative()).toBe((1 + 3 * 0.5) / 4);
    folder.write({ 'cases/p/scorer.mjs': `${ECHO_SCORER} // changed` });
    expect((await folder.arbiter('history --rank')).stdout).toContain('nothing to rank');
    expect(await relative()).toBe(1);
  });

  test('runs with no case in common are not compared', async () => {
    const folder = await withVersions();
    for (const only of ['1', '2']) {
      folder.write({ 'a.c': scoring(only) });
      await folder.arbiter(`run a.c --only ${only}`);
    }
    expect((await folder.arbiter('history a.c')).stdout).toContain('no case in common');
    expect((await folder.arbiter('history a.c --rank')).stdout).toMatch(/Not ranked, .* no case in common/);
  });

  test('diff shows the change, and restore never overwrites unrecorded work', async () => {
    const folder = await withVersions('10', '20');
    expect((await folder.arbiter('diff a.c@v1 a.c')).stdout).toMatch(/^-.*score = 10;\n\+.*score = 20;$/m);
    expect((await folder.arbiter('restore a.c@v1')).exitCode).toBe(0);
    expect(folder.read('a.c')).toBe(scoring('10'));

    folder.write({ 'a.c': 'an idea' });
    expect(await folder.arbiter('restore a.c@v2')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('no run has recorded'),
    });
    await folder.arbiter('restore a.c@v2 --out old.c');
    expect([folder.read('a.c'), folder.read('old.c')]).toEqual(['an idea', scoring('20')]);
    await folder.shell('rm a.c; arbiter restore a.c@v2');
    expect(folder.read('a.c')).toBe(scoring('20'));
  });
});

describeWith(['gcc', 'git'], 'git revisions', () => {
  test('bring their own headers, and a clash with a tag is an error', async () => {
    const folder = new Folder({
      ...scoredProblem(1),
      'src/a.c': `#include "../value.h"\n${scoring('VALUE')}`,
    });
    for (const value of [1, 2]) {
      folder.write({ 'value.h': `#define VALUE ${value}\n` });
      await folder.commit(`value ${value}`);
    }
    expect(await scoreOf(folder, 'src/a.c@HEAD~1')).toBe(1);
    await folder.shell('git tag old HEAD~1; arbiter run src/a.c --tag old');
    expect((await folder.arbiter('run src/a.c@old')).stderr).toContain('both a tag and a git revision');
    expect(await scoreOf(folder, 'src/a.c@git:old')).toBe(1);
  });
});
