import type { Axis, Value } from '../../../view/page.ts';
import { filterWord } from '../cases/filter-terms.ts';
import { formatValue } from '../view.ts';

export interface Bins {
  /** The bins' labels, in rising order. */
  labels: string[];
  /** The label of a value's bin. Undefined for a value that is in no bin. */
  labelOf(value: Value | null | undefined): string | undefined;
  /** The filter that lists a bin's cases. */
  filterOf(label: string): string;
}

const MAX_CATEGORIES = 12;
const COMPACT = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 4 });

/** Stretches with about equal numbers of cases, or one bin for each value if there are few. */
export function binsOf(axis: Axis, wanted: number): Bins {
  const word = filterWord(axis.name);
  const values = axis.values.filter((value) => value !== null);
  const sorted = values.filter((value) => typeof value === 'number').toSorted((left, right) => left - right);
  const isNumeric = sorted.length === values.length;
  if (!isNumeric || new Set(sorted).size <= wanted) {
    const labels = [
      ...new Set(isNumeric ? sorted.map(formatValue) : values.map(formatValue).toSorted()),
    ].slice(0, MAX_CATEGORIES);
    return {
      labels,
      labelOf: (value) => labels.find((label) => label === formatValue(value)),
      filterOf: (label) => `${word} = ${filterWord(label)}`,
    };
  }
  const quantiles = Array.from(
    { length: wanted - 1 },
    (_, bin) => sorted[Math.floor(((bin + 1) * sorted.length) / wanted)] ?? 0,
  );
  const roundedTo = (digits: number): number[] => [
    ...new Set(quantiles.map((edge) => Number(edge.toPrecision(digits)))),
  ];
  const edges = roundedTo(2).length === new Set(quantiles).size ? roundedTo(2) : roundedTo(4);
  const names = edges.map((edge) => COMPACT.format(edge));
  const labels = [
    `< ${names[0]}`,
    ...names.map((name, bin) => (bin + 1 < names.length ? `${name}–${names[bin + 1]}` : `≥ ${name}`)),
  ];
  return {
    labels,
    labelOf: (value) =>
      typeof value === 'number' ? labels[edges.filter((edge) => edge <= value).length] : undefined,
    filterOf(label) {
      const bin = labels.indexOf(label);
      const [low, high] = [edges[bin - 1], edges[bin]];
      if (high === undefined) return `${word} >= ${low}`;
      return low === undefined ? `${word} < ${high}` : `${low} <= ${word} < ${high}`;
    },
  };
}
