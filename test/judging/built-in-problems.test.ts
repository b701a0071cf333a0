import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import * as path from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT, shipped } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { rowsOf, vector } from '../support/vectors.ts';
import { WarmFolder } from '../support/warm-folder.ts';

describe('gen', () => {
  test("reproduces the contest's boards", async () => {
    const boards = rowsOf('knights-boards.tsv');
    const folder = new WarmFolder({ 'seeds.txt': boards.map(([seed]) => seed).join('\r\n') });
    await folder.arbiter('gen knights-and-pawns --seeds @seeds.txt --out boards');
    const hashes = boards.map(([seed]) =>
      createHash('sha256')
        .update(folder.read(`boards/seed-${seed}.in`))
        .digest('hex'),
    );
    expect(hashes).toEqual(boards.map((row) => row[4]));
    expect(hashes).toHaveLength(103);
  });

  test('writes the shipped cases by default, and overwrites nothing', async () => {
    const folder = new WarmFolder();
    const { files } = await folder.json('gen knights-and-pawns');
    expect(files).toHaveLength(10);
    for (const file of files) expect(folder.read(file)).toBe(readFileSync(path.join(ROOT, file), 'utf8'));
    folder.write({ [files[0]]: 'mine' });
    expect((await folder.arbiter('gen knights-and-pawns')).exitCode).toBe(2);
    expect(folder.read(files[0])).toBe('mine');
  });
});

describe('score', () => {
  test.each(rowsOf('placements/expected.tsv'))(
    '%s is %s',
    async (file, verdict, knights, invalid, score, contestScore) => {
      const document = await new WarmFolder().json([
        'score',
        'knights-and-pawns',
        vector('placements/seed-1.in'),
        vector(`placements/${file}`),
      ]);
      expect(document).toMatchObject({
        schema: 1,
        verdict,
        score: score ? Number(score) : null,
        exitCode: verdict === 'AC' ? 0 : 1,
      });
      const counts = knights ? { knights: Number(knights), invalid: Number(invalid) } : {};
      expect(document.metrics).toEqual({ ...counts, contestScore: Number(contestScore) });
    },
  );
});

describeWith(['gcc', 'g++'], 'the shipped N-Queens solutions', () => {
  test('are right', async () => {
    const { runs, exitCode } = await new WarmFolder().json([
      'run',
      shipped('n-queens'),
      '--problem',
      'n-queens',
      '--seeds',
      '1..11',
    ]);
    expect(runs.length).toBeGreaterThanOrEqual(4);
    expect(exitCode).toBe(0);
  });

  test('include one that is right up to N = 15', async () => {
    const flags = '--problem n-queens --seeds 12..15'.split(' ');
    const verdicts = await new WarmFolder().verdicts(['run', shipped('n-queens/symmetric.cpp'), ...flags]);
    expect(Object.values(verdicts)).toEqual(['AC', 'AC', 'AC', 'AC']);
  });
});

describeWith(['gcc', 'g++', 'javac', 'python3'], 'the shipped Knights and Pawns solutions', () => {
  test('are legal under both acceptance rules', async () => {
    const flags =
      '--problem knights-and-pawns --seeds 1,8 --param BUDGET_MS=300 --param ACCEPT=table,metropolis'.split(
        ' ',
      );
    const { runs, exitCode } = await new WarmFolder().json(['run', shipped('knights-and-pawns'), ...flags]);
    expect(exitCode).toBe(0);
    const annealed = runs
      .filter(({ solution }) => /annealing/i.test(solution))
      .flatMap(({ results }) => results);
    expect(annealed.map(({ data }) => typeof data.iterations)).toEqual(Array(8).fill('number'));
    const greedy = runs.find(({ solution }) => solution === 'greedy.py');
    expect(greedy.results[0]).toMatchObject({
      seed: '1',
      score: 14,
      features: { height: 5, width: 10, pawns: 12, density: 0.24 },
    });
  });
});
