// How one contender stands to another, from the cases that they share.
import { largest, smallest, sum } from '../../common/collections.ts';
import { memoise } from '../../common/memoise.ts';
import { mean } from '../statistics/numbers.ts';
import type { Meeting } from './selection.ts';
import type { ScoreTable, SeriesColumns } from './table.ts';

/** What each result is worth in a ranking. No value is negative. */
export interface Measure {
  valuesOf(series: SeriesColumns): number[];
  failureValue: number;
  /** Multiplies a value so that more is better. */
  sign: 1 | -1;
  /** Has been added to every score. */
  offset: number;
}

export const RELATIVE: Measure = {
  valuesOf: ({ relatives }) => relatives,
  failureValue: 0,
  sign: 1,
  offset: 0,
};

/** For `ranking = "sum"`. */
export function rawScores({ rows, objective }: ScoreTable): Measure {
  const extremes = rows
    .flatMap(({ series }) => series)
    .flatMap(({ scores }) => {
      const passing = scores.filter((score) => !Number.isNaN(score));
      return passing.length === 0 ? [] : [largest(passing), smallest(passing)];
    });
  const failure = objective.failureScore(extremes);
  const offset = largest([0, -failure, ...extremes.map((score) => -2 * (score ?? 0))]) ?? 0;
  const valuesOf = memoise(({ scores, passRates }: SeriesColumns) =>
    passRates.map((rate, at) => offset + (rate && rate * (scores[at] ?? 0)) + (1 - rate) * failure),
  );
  return { valuesOf, failureValue: failure + offset, sign: objective.sign, offset };
}

export interface Difference {
  cases: number;
  /** The candidate's expected mean over the base's. Not finite if the base's is 0. */
  ratio: number;
  /** How far one case strays from that ratio, as a part of the base's mean. */
  deviation: number;
}

const passesOf = memoise(({ passRates }: SeriesColumns) => ({ passes: sum(passRates) }));

/** A failure counts at its rate over all of a side's cases, also those that the other side has not run. */
function withAllFailures(
  meetings: Meeting[],
  side: 'base' | 'candidate',
  shared: number,
  { failureValue }: Measure,
): number {
  const all = [...new Set(meetings.map((meeting) => meeting[side]))];
  const passRate =
    sum(all.map((series) => passesOf(series).passes)) / sum(all.map(({ cases }) => cases.length));
  if (passRate === 1) return shared;
  const sharedRate = mean(meetings.map((meeting) => meeting[side].passRates[meeting[`${side}At`]] ?? 0));
  return sharedRate === 0
    ? shared
    : Math.max(0, failureValue + ((shared - failureValue) * passRate) / sharedRate);
}

/** Each side's value on each shared case. Several conditions are weighed by how many results both have there. */
export function valuesByCase(meetings: Meeting[], measure: Measure): [base: number[], candidate: number[]] {
  const [before, after]: [number[], number[]] = [[], []];
  let [previous, total] = [-1, 0];
  for (const { case: index, base, baseAt, candidate, candidateAt } of meetings) {
    const weight = Math.min(base.counts[baseAt] ?? 1, candidate.counts[candidateAt] ?? 1);
    const isNew = index !== previous;
    [previous, total] = [index, isNew ? weight : total + weight];
    const blend = (values: number[], value = 0): number =>
      values.push(isNew ? value : (values.pop() ?? 0) * (1 - weight / total) + (value * weight) / total);
    blend(before, measure.valuesOf(base)[baseAt]);
    blend(after, measure.valuesOf(candidate)[candidateAt]);
  }
  return [before, after];
}

/** A ratio and not a gap, so that a chain of edits (twice as good, then half as good) comes back to where it began. */
export function differenceOf(meetings: Meeting[], measure: Measure): Difference {
  const [before, after] = valuesByCase(meetings, measure);
  const [base, candidate] = [mean(before), mean(after)];
  const squares = before.reduce(
    (total, value, at) => total + ((after[at] ?? 0) - (value * candidate) / base) ** 2,
    0,
  );
  return {
    cases: before.length,
    ratio:
      withAllFailures(meetings, 'candidate', candidate, measure) /
      withAllFailures(meetings, 'base', base, measure),
    deviation: Math.sqrt(squares / Math.max(1, before.length - 1)) / base,
  };
}
