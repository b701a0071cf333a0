import { expect, test } from 'vitest';
import { countQueens, LARGEST_COMPUTED } from './count.ts';
import { nQueens } from './index.ts';

test('the computed counts are the published ones', () => {
  const computed = Array.from({ length: LARGEST_COMPUTED }, (_, index) => Number(countQueens(index + 1)));
  expect(computed).toEqual([1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596]);
});

test.each([
  ['15', '2279184', 'AC'],
  ['27', '234907967154122528', 'AC'],
  ['27', '234907967154122529', 'WA'],
  ['8', '92 92', 'WA'],
])('N = %s with the output %s is %s', async (n, output, verdict) => {
  expect(
    await nQueens.score({ input: Buffer.from(n), output: Buffer.from(output), answer: null }),
  ).toMatchObject({ verdict });
});

test.each(['0', '28', '8 8', '', '1e1'])('%j is no valid input', (input) => {
  expect(nQueens.validateInput!(Buffer.from(input))).toContain('from 1 to 27');
});
