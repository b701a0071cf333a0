import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { knightsAndPawns } from './index.ts';

const judge = async (input: string, output: string | Buffer) =>
  knightsAndPawns.score({ input: Buffer.from(input), output: Buffer.from(output), answer: null });
const asText = (rows: string[]) => `${rows.length}\n${rows.join('\n')}\n`;

/** The rules again, written differently: every pair of pieces is tested for a knight's move. */
function naive(rows: string[]) {
  const pieces = rows.flatMap((row, y) =>
    row.split('').flatMap((piece, x) => (piece === '.' ? [] : [{ piece, x, y }])),
  );
  const knights = pieces.filter(({ piece }) => piece === 'K');
  const invalid = knights.filter(
    (knight) => pieces.filter(({ x, y }) => Math.abs((x - knight.x) * (y - knight.y)) === 2).length !== 2,
  );
  return { knights: knights.length, invalid: invalid.length };
}

const positions = fc
  .tuple(
    fc.integer({ min: 1, max: 9 }),
    fc.integer({ min: 1, max: 9 }),
    fc.constantFrom('....PPK', '.PK', '......PPPPPPPPK', 'K'),
  )
  .chain(([height, width, pieces]) =>
    fc.array(fc.string({ unit: fc.constantFrom(...pieces.split('')), minLength: width, maxLength: width }), {
      minLength: height,
      maxLength: height,
    }),
  );

test('agrees with a naive scorer', async () => {
  const legalWithKnights: string[][] = [];
  await fc.assert(
    fc.asyncProperty(positions, async (rows) => {
      const { knights, invalid } = naive(rows);
      if (knights > 0 && invalid === 0) legalWithKnights.push(rows);
      const text = asText(rows);
      expect(await judge(text.replaceAll('K', '.'), text.replaceAll('P', '.'))).toMatchObject({
        verdict: invalid === 0 ? 'AC' : 'WA',
        score: knights - 2 * invalid,
        metrics: { knights, invalid, contestScore: invalid === 0 ? knights : -1 },
      });
    }),
    { numRuns: 2000 },
  );
  expect(legalWithKnights.length).toBeGreaterThan(5);
});

test.each([
  ['', 'line 1, column 1'],
  ['3\n...\n...\n...\n', 'line 1, column 1'],
  ['2 \n...\n...\n', 'line 1, column 1'],
  ['2\n...\n', 'line 3, column 1'],
  ['2\n... \n...\n', 'line 2, column 4'],
  ['2\n...\n....\n', 'line 3, column 4'],
  ['2\n.k.\n...\n', 'line 2, column 2'],
])('%j is PE at %s', async (output, where) => {
  expect(await judge('2\n...\n...\n', output)).toMatchObject({
    verdict: 'PE',
    message: expect.stringContaining(where),
  });
});

test('text after the last row passes with a warning, and blank lines with none', async () => {
  expect(await judge('1\n..\n', '1\n..\ndebug')).toMatchObject({
    verdict: 'AC',
    warning: expect.any(String),
  });
  expect(await judge('1\n..\n', '1\n..\n\n')).not.toHaveProperty('warning');
});

test('every extreme is a valid board', () => {
  const faults = Object.values(knightsAndPawns.extremes!()).map((board) =>
    knightsAndPawns.validateInput!(Buffer.from(board)),
  );
  expect(new Set(faults)).toEqual(new Set([undefined]));
});
