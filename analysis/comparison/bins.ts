// Splits cases by the value of a feature or of an expression.
import { groupBy } from '../../common/collections.ts';
import type { Facts, Grouping } from '../../common/expression.ts';
import { sortNaturally } from '../../common/text/natural-order.ts';
import type { CaseRange } from '../../model/problem/case-ref.ts';
import type { Interval } from '../statistics/decision.ts';
import { clamp } from '../statistics/numbers.ts';

const MAX_CATEGORIES = 8;
const MAX_BINS = 5;
const CASES_PER_BIN = 10;

export interface Bin<Item> extends CaseRange {
  items: Item[];
}

export interface Valued<Item> {
  item: Item;
  value: number | string | boolean;
}

/** The items for which the grouping has a value, each with that value. */
export function valuesOf<Item>(
  items: Item[],
  grouping: Grouping,
  factsOf: (item: Item) => Facts,
): Valued<Item>[] {
  return items.flatMap((item) => {
    const value = grouping.valueIn(factsOf(item));
    return value === undefined ? [] : [{ item, value }];
  });
}

/** The shortest decimal above `below` and no higher than `value`. */
function roundEdge(below: number, value: number): number {
  for (let digits = 1; digits < 17; digits++) {
    const rounded = [(below + value) / 2, value].map((near) => Number(near.toPrecision(digits)));
    const edge = rounded.find((candidate) => candidate > below && candidate <= value);
    if (edge !== undefined) return edge;
  }
  return value;
}

/** A bin for each range of quantiles, such as [0, 0.25]. */
export function quantileBins<Item>(
  valued: Valued<Item>[],
  name: string,
  ranges: Interval[],
): (Bin<Item> & { high: number | undefined })[] {
  const sorted = valued
    .flatMap(({ value }) => (typeof value === 'number' ? value : []))
    .toSorted((left, right) => left - right);
  const edgeAt = (fraction: number): number | undefined => {
    const index = Math.round(fraction * sorted.length);
    const value = sorted[index];
    const below = value === undefined ? undefined : sorted.findLast((other) => other < value);
    if (value === undefined || below === undefined) return undefined;
    // For fractional values, a few cases may change bins for the sake of a round edge.
    const slack = Number.isInteger(value) ? 0 : Math.floor(sorted.length / 40);
    return roundEdge(Math.min(below, sorted[index - 1 - slack] ?? below), sorted[index + slack] ?? value);
  };
  return ranges.map(([from, to]) => {
    const low = edgeAt(from);
    // An upper edge among the smallest values leaves nothing below it.
    const high = to === 1 ? undefined : (edgeAt(to) ?? sorted[0]);
    const tests = [
      low !== undefined && `${name} >= ${low}`,
      high !== undefined && `${name} < ${high}`,
    ].filter(Boolean);
    const where = tests.join(' && ') || `${name} >= ${sorted[0]}`;
    const inside = valued.filter(
      ({ value }) => typeof value === 'number' && value >= (low ?? -Infinity) && value < (high ?? Infinity),
    );
    return {
      label: tests.length === 2 ? `${low} <= ${name} < ${high}` : where,
      where,
      high,
      items: inside.map(({ item }) => item),
    };
  });
}

function categoryBin<Item>(name: string, members: [Valued<Item>, ...Valued<Item>[]]): Bin<Item> {
  const [{ value }] = members;
  const items = members.map(({ item }) => item);
  if (typeof value === 'boolean')
    return { label: value ? name : `!(${name})`, where: value ? name : `!(${name})`, items };
  const shown = typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(6)) : value;
  return { label: `${name} == ${shown}`, where: `${name} == ${value}`, items };
}

/** Bins with equal numbers of items, or one for each value if there are few. */
export function binsOf<Item>(items: Item[], grouping: Grouping, factsOf: (item: Item) => Facts): Bin<Item>[] {
  const valued = valuesOf(items, grouping, factsOf);
  const categories = groupBy(valued, ({ value }) => String(value));
  if (categories.size <= MAX_CATEGORIES || valued.some(({ value }) => typeof value !== 'number')) {
    return sortNaturally(categories, ([value]) => value)
      .toSorted(([left], [right]) => Number(left) - Number(right) || 0)
      .map(([, members]) => categoryBin(grouping.text, members));
  }
  const count = clamp(Math.floor(valued.length / CASES_PER_BIN), 2, MAX_BINS);
  const ranges = Array.from({ length: count }, (_, bin): Interval => [bin / count, (bin + 1) / count]);
  return quantileBins(valued, grouping.text, ranges).filter((bin) => bin.items.length > 0);
}
