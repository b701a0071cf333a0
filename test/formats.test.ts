// Each folder of test/fixtures/formats/ and tunings/ is a workspace as a released arbiter left it.
// They are never made again.
import { cpSync, readdirSync, renameSync } from 'node:fs';
import Sqlite from 'libsql';
import { expect, test } from 'vitest';
import { fixture, Folder } from './support/folder.ts';
import { describeWith } from './support/needs.ts';

function copyOf(workspace: string) {
  const folder = new Folder();
  cpSync(fixture(workspace), folder.root, { recursive: true });
  renameSync(folder.path('state'), folder.path('.arbiter'));
  return folder;
}

describeWith(['gcc'], 'a released format', () => {
  test.each(readdirSync(fixture('formats')))('%s opens whole', async (format) => {
    const folder = copyOf(`formats/${format}`);
    expect(await folder.json('history')).toMatchObject(JSON.parse(folder.read('history.json')));
    expect((await folder.arbiter('show 2 --run 1 --print output')).stdout).toBe('20');
    const [ranking] = (await folder.json('history a.c --rank')).rankings;
    expect(ranking?.leaderboard.map(({ version }) => version)).toEqual(['4c6d4a0e', '65d53eb4']);
    expect((await folder.arbiter('diff a.c@first a.c')).stdout).toContain('+#define FACTOR 11');
    expect((await folder.arbiter('report --run 3 --format md --out -')).stdout).toContain(
      'a.c is better than a.c@prev',
    );
    expect(await folder.json('run --resume')).toMatchObject({
      exitCode: 1,
      runs: [{ status: 'complete', results: { length: 12 } }],
    });
    expect(await folder.json('check')).toMatchObject({
      exitCode: 0,
      comparisons: [{ decision: 'better', pairs: 12 }],
    });
  });

  test("a hint that format 2 kept in a result's detail becomes its field", async () => {
    const folder = copyOf('formats/2');
    const database = new Sqlite(folder.path('.arbiter/history.db'));
    database
      .prepare("UPDATE results SET detail = ? WHERE case_name = '1'")
      .run('got       a\nhint      try this');
    database.close();
    const { runs } = await folder.json('show --run 1');
    expect(runs[0]!.results.slice(0, 2).map(({ hint }) => hint)).toEqual(['try this', undefined]);
  });

  test.each(readdirSync(fixture('tunings')))(
    '%s keeps a finished tuning, and resumes another',
    async (format) => {
      const folder = copyOf(`tunings/${format}`);
      expect((await folder.arbiter('report --run 1 --format md --out -')).stdout).toMatch(
        /Gain confirmed: X=7[^]*### Search/,
      );
      expect((await folder.json('tune --resume')).tuning).toMatchObject({
        budget: { amount: 200 },
        winner: { X: '7' },
        confirmation: { decision: 'better', pairs: 10 },
      });
    },
  );
});
