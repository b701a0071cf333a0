import { sum } from '../../common/collections.ts';

/** The mean, or NaN for no values. */
export function mean(values: ArrayLike<number>): number {
  return sum(values) / values.length;
}

/** The sample variance; 0 for fewer than two values. */
export function variance(values: readonly number[]): number {
  // Equal values must give exactly 0, which rounding in the mean would spoil.
  if (values.every((value) => value === values[0])) return 0;
  const centre = mean(values);
  return sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
}

/** The median, or NaN for no values. */
export function median(values: readonly number[]): number {
  const sorted = values.toSorted((left, right) => left - right);
  return mean(sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1));
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** The point from `low` to `high` at which `isPast` turns true. */
export function bisect(low: number, high: number, isPast: (value: number) => boolean): number {
  let [below, above] = [low, high];
  for (let step = 0; step < 60; step++) {
    const middle = (below + above) / 2;
    if (isPast(middle)) above = middle;
    else below = middle;
  }
  return above;
}
