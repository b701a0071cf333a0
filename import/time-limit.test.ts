import { expect, test } from 'vitest';
import { deriveTimeLimit } from './time-limit.ts';

/** Each submission's time on its first run and on its second, the limit, and the submissions that run twice. */
test.each<[Record<string, [number, number]>, string, string[]]>([
  [{ a: [400, 100] }, '1s', []],
  [{ a: [600, 400], b: [300, 300] }, '1s', ['a']],
  [{ a: [600, 400], b: [550, 450] }, '1s', ['a', 'b']],
  [{ a: [600, 400], b: [550, 550] }, '2s', ['a', 'b']],
  [{ a: [900, 5000], b: [800, 100] }, '2s', ['a']],
])('times of %j give a limit of %s', async (times, limit, timedTwice) => {
  const lower = Object.keys(times).map((solution) => ({
    solution,
    cases: ['1'],
    permitted: ['AC' as const],
  }));
  const again: string[] = [];
  const { timeLimit } = await deriveTimeLimit(
    { lower, upper: [], multiplier: 2, margin: 1.5, resolutionMs: 1000 },
    {
      slowestMs: async ({ solution }) => times[solution]![0],
      async slowestWithin({ solution }, limitMs) {
        again.push(solution);
        return times[solution]![1] <= limitMs ? times[solution]![1] : null;
      },
    },
  );
  expect([timeLimit, again]).toEqual([limit, timedTwice]);
});
