// The bins of `tune --group-by`. They are adjoining ranges, so any value, seen or not, falls into exactly one.
import type { TuningBin, TuningGrouping } from '../../model/runs/tuning.ts';
import { quantileBins } from '../comparison/bins.ts';
import { clamp } from '../statistics/numbers.ts';

export const FEWEST_BINS = 2;
export const FEWEST_CASES_IN_A_BIN = 5;
const MOST_BINS = 5;
/** The cases to run for each bin. With fewer, a bin's own noise costs more than its narrower range gains. */
const BUDGET_FOR_A_BIN = 300;

type Sample = Pick<TuningGrouping, 'by' | 'isCondition' | 'sample'>;

/** The ranks at which the sorted values are cut: where they change, as near to equal parts as that allows. */
function cutsOf(sorted: number[], count: number): number[] {
  const changes = [...sorted.keys()].filter(
    (rank) =>
      sorted[rank] !== sorted[rank - 1] && Math.min(rank, sorted.length - rank) >= FEWEST_CASES_IN_A_BIN,
  );
  const nearest = (ideal: number): number =>
    changes.reduce((best, rank) => (Math.abs(rank - ideal) < Math.abs(best - ideal) ? rank : best));
  const wanted =
    changes.length < count
      ? changes
      : Array.from({ length: count - 1 }, (_, cut) => nearest(((cut + 1) * sorted.length) / count));
  const cuts: number[] = [];
  for (const rank of wanted) if (rank - (cuts.at(-1) ?? 0) >= FEWEST_CASES_IN_A_BIN) cuts.push(rank);
  return cuts;
}

/** Cuts as many bins as `budget`, in cases run, can search. None if the values cannot be split. */
export function binsFor({ by, isCondition, sample }: Sample, budget: number): TuningBin[] {
  const sorted = sample.map(([, value]) => value).toSorted((left, right) => left - right);
  const cuts = cutsOf(sorted, clamp(Math.floor(budget / BUDGET_FOR_A_BIN), FEWEST_BINS, MOST_BINS));
  if (cuts.length === 0) return [];
  if (isCondition) {
    return [
      { label: `!(${by})`, where: `!(${by})`, below: 1 },
      { label: by, where: by, below: null },
    ];
  }
  const ends = [0, ...cuts, sorted.length].map((rank) => rank / sorted.length);
  return quantileBins(
    sorted.map((value) => ({ item: value, value })),
    by,
    ends.slice(1).map((to, bin) => [ends[bin] ?? 0, to]),
  )
    .filter(({ items }) => items.length > 0)
    .map(({ label, where, high }) => ({ label, where, below: high ?? null }));
}

/** The index of a value's bin, or -1 for a case that has no value. */
export function binOf(bins: TuningBin[], value: number | undefined): number {
  return value === undefined ? -1 : bins.findIndex(({ below }) => value < (below ?? Infinity));
}

/** The names of the cases that a bin is searched on. */
export function casesOfBin({ bins, sample }: TuningGrouping, bin: number): string[] {
  return sample.filter(([, value]) => binOf(bins, value) === bin).map(([name]) => name);
}
