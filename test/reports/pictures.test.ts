import * as fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { folderSize } from '../../runner/history/prune.ts';
import { type Files, Folder } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';

const HEAD =
  'objective = "max"\ntime_limit = "30s"\n[generator]\ncommand = ["echo"]\n[scorer]\nkind = "score-line"\n';
const CHECKER = `${HEAD}command = ["sh", "check.sh", "{output}"]\n`;
const TESTER = `${HEAD}command = ["sh", "tester.sh", "{solution}"]\n`;
const VISUALISER = '[visualiser]\ncommand = ["sh", "draw.sh"]\n';

function drawing(word: string) {
  return `echo "<p>${word} $(cat "$1") $(cat "$2")" > vis.html`;
}

async function ran(config: string, files: Files = {}, seeds = '1..2') {
  const folder = new Folder({
    'cases/p/problem.toml': config,
    'cases/p/check.sh': 'echo "Score = $(cat "$1")"; echo "<p>judged $(cat "$1")" > vis.html',
    'cases/p/tester.sh': 'score=$("$1"); echo "Score = $score"; echo "<p>talked $score" > vis.html',
    'cases/p/draw.sh': drawing('drawn'),
    'a.py': 'print(int(input()) * 10)',
    ...files,
  });
  expect((await folder.arbiter(`run a.py -j 1 --seeds ${seeds}`)).exitCode).toBe(0);
  return folder;
}

async function pictureIn(folder: Folder, args = 'seed-2') {
  return (await folder.arbiter(`show ${args} --print picture`)).all;
}

async function reportData(folder: Folder) {
  const { stdout, stderr } = await folder.arbiter('report --out -');
  const blocks = [...stdout.matchAll(/application\/gzip" id="[^"]*">([^<]*)/g)];
  return { stderr, data: blocks.map(([, packed]) => gunzipSync(Buffer.from(packed!, 'base64'))).join('\n') };
}

describeWith(['gcc', 'python3'], 'a picture', () => {
  test('takes no room, and comes back whole', async () => {
    const check = 'echo "Score = 1"; { cat "$1"; yes | head -c 3000000; } > vis.html';
    const folder = await ran(CHECKER, { 'cases/p/check.sh': check });
    expect(folderSize(folder.path('.arbiter'))).toBeLessThan(2_000_000);
    expect(await pictureIn(folder)).toBe(`20\n${'y\n'.repeat(1_500_000)}`.trimEnd());
  });

  test('of a checker is drawn as it was judged, after an edit, a rescore, a removal and a move', async () => {
    const folder = await ran(CHECKER);
    folder.write({ 'cases/p/check.sh': 'echo "Score = 1"' });
    expect(await pictureIn(folder)).toBe('<p>judged 20');
    expect((await folder.json('rescore')).runs).toHaveLength(1);
    fs.rmSync(folder.path('cases/p'), { recursive: true });
    expect(await pictureIn(folder, 'seed-2 --run 2')).toBe('<p>judged 20');
    expect((await reportData(folder)).data).toContain('<p>judged 10');
    const cwd = `${folder.root}-moved`;
    fs.renameSync(folder.root, cwd);
    expect((await folder.arbiter('show 1 --print picture', { cwd })).all).toBe('<p>judged 10');
  });

  test("of an interactive run is drawn by today's visualiser, or else by the run's own", async () => {
    const folder = await ran(TESTER + VISUALISER);
    expect(await pictureIn(folder)).toBe('<p>drawn 2 20');
    folder.write({ 'cases/p/draw.sh': drawing('edited') });
    expect((await reportData(folder)).data).toContain('<p>edited 2 20');
    fs.rmSync(folder.path('cases/p/draw.sh'));
    expect(await pictureIn(folder)).toBe('<p>drawn 2 20');
    folder.write({ 'cases/p/problem.toml': TESTER });
    expect(await pictureIn(folder)).toBe('<p>drawn 2 20');
    await folder.arbiter('clean');
    expect(await pictureIn(folder)).toContain('removed by arbiter clean');
  });

  test('that only a conversation can draw is stored, and a visualiser changes no hash', async () => {
    const folder = await ran(TESTER);
    folder.write({ 'cases/p/problem.toml': TESTER + VISUALISER });
    expect(await pictureIn(folder)).toBe('<p>talked 20');
    await folder.arbiter('run a.py -j 1 --seeds 1..2');
    const { runs } = await folder.json('history');
    expect(runs).toHaveLength(2);
    expect(runs[0]!.scorer).toBe(runs[1]!.scorer);
  });

  test('that cannot be drawn is an error with the reason, and a warning in a report', async () => {
    const folder = await ran(CHECKER + VISUALISER, { 'cases/p/draw.sh': 'echo "out of ink" >&2; exit 3' });
    const reason = 'the visualiser failed with exit code 3: out of ink';
    expect(await pictureIn(folder)).toContain(reason);
    const { stderr, data } = await reportData(folder);
    expect(stderr.split(reason)).toHaveLength(2);
    expect(data).toContain(`It has no picture: ${reason}`);
  });
});
