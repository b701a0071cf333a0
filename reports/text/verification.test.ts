import { expect, test } from 'vitest';
import { describeTimeLimit } from './verification.ts';

test.each([
  [900, []],
  [1480, ['accepted/a.py was faster when the limit was derived: its time varies here']],
])('a derived limit of 2 s beside a time of %i ms is explained by %j', (timeMs, remarks) => {
  const lines = describeTimeLimit({
    limitMs: 2000,
    derived: true,
    timeScale: 1,
    acceptedFactor: 2,
    tooSlowFactor: 1.5,
    slowestAccepted: { name: 'accepted/a.py', timeMs, stopped: false },
    fastestTooSlow: null,
    range: { fromMs: 2 * timeMs, toMs: null },
  });
  expect(lines.slice(2)).toEqual(remarks);
});
