import { expect, test } from 'vitest';
import { type Folder, shipped } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { rowsOf } from '../support/vectors.ts';
import { WarmFolder } from '../support/warm-folder.ts';

const OPTIMA = Object.fromEntries(rowsOf('knights-optima.tsv').map(([seed, best]) => [seed, Number(best)]));

function judge(folder: Folder, flags: string) {
  const champion = shipped('knights-and-pawns/champion.cpp');
  return folder.results(['run', champion, '--problem', 'knights-and-pawns', ...flags.split(' ')]);
}

function folderOf(boards: string[][]): Folder {
  const files = boards.map((rows, index) => [
    `cases/knights-and-pawns/${index}.in`,
    `${rows.length}\n${rows.join('\n')}\n`,
  ]);
  const settings = 'objective = "max"\ntime_limit = "10s"\n[scorer]\nkind = "knights-and-pawns"\n';
  return new WarmFolder({ ...Object.fromEntries(files), 'cases/knights-and-pawns/problem.toml': settings });
}

function boardOf(height: number, width: number, isPawn: (cell: number) => boolean): string[] {
  return Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (__, column) => (isPawn(row * width + column) ? 'P' : '.')).join(''),
  );
}

/** Tries every set of knights. */
function bruteForce(rows: string[]): number {
  const cells = rows.flatMap((text, row) =>
    text.split('').map((piece, column) => ({ row, column, isPawn: piece === 'P' })),
  );
  const attacked = cells.map((from) =>
    cells.flatMap((to, index) =>
      Math.abs((from.row - to.row) * (from.column - to.column)) === 2 ? index : [],
    ),
  );
  const pawns = cells.reduce((mask, { isPawn }, index) => mask | (Number(isPawn) << index), 0);
  let best = 0;
  for (let knights = 0; knights < 1 << cells.length; knights++) {
    if (knights & pawns) continue;
    const placed = attacked.filter((_, cell) => (knights >> cell) & 1);
    const isValid = (targets: number[]) => targets.filter((to) => ((knights | pawns) >> to) & 1).length === 2;
    if (placed.every(isValid)) best = Math.max(best, placed.length);
  }
  return best;
}

describeWith(['gcc', 'g++'], 'champion.cpp', () => {
  test('proves the known optima of dense boards', async () => {
    const seeds = [1, 6, 9, 13, 21, 24, 48, 53, 83, 99];
    const results = await judge(new WarmFolder(), `--seeds ${seeds.join(',')} --param EXACT_SHARE=1`);
    expect(results).toMatchObject(
      seeds.map((seed) => ({ verdict: 'AC', score: OPTIMA[seed], data: { unprovenCells: 0 } })),
    );
  });

  test('agrees with brute force on tiny boards', async () => {
    const boards = [3, 4, 5, 6, 7, 9, 11, 17].flatMap((period) => [
      boardOf(4, 4, (cell) => cell % period === period - 1),
      boardOf(3, 6, (cell) => cell % period === 1),
    ]);
    const results = await judge(folderOf(boards), '--param EXACT_SHARE=1');
    expect(results).toMatchObject(boards.map((rows) => ({ verdict: 'AC', score: bruteForce(rows) })));
  });

  test('finds the optima of small boards by annealing alone', async () => {
    const seeds = [1, 14, 58];
    const flags = `--seeds ${seeds.join(',')} --param EXACT_SHARE=0 --param BUDGET_MS=1000`;
    expect(await judge(new WarmFolder(), flags)).toMatchObject(
      seeds.map((seed) => ({ verdict: 'AC', score: OPTIMA[seed], data: { sweeps: expect.any(Number) } })),
    );
  });

  test('is legal on extreme boards, wherever its time runs out', async () => {
    const shapes = [
      [1, 1],
      [1, 100],
      [100, 1],
      [2, 100],
      [100, 2],
      [100, 3],
      [100, 100],
    ] as const;
    const patterns = [() => false, () => true, (cell: number) => cell % 7 === 0];
    const boards = shapes.flatMap(([height, width]) =>
      patterns.map((isPawn) => boardOf(height, width, isPawn)),
    );
    const folder = folderOf(boards);
    for (const budget of [0, 10, 100]) {
      const results = await judge(folder, `--param BUDGET_MS=${budget} --param EXACT_SHARE=0`);
      expect(results.map(({ verdict }) => verdict)).toEqual(boards.map(() => 'AC'));
    }
  });

  test('names a parameter that is out of range', async () => {
    const folder = new WarmFolder();
    expect(await judge(folder, '--seeds 1 --param FIRST_SHARE=2')).toMatchObject([{ verdict: 'RE' }]);
    const { stdout } = await folder.arbiter('show seed-1 --print stderr');
    expect(stdout).toContain('FIRST_SHARE must be a number from 0 to 1, not "2"');
  });
});
