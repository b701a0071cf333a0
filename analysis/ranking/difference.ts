// Measures one contender against another on the cases that they share.
import { largest, smallest, sum } from '../../common/collections.ts';
import { memoise } from '../../common/memoise.ts';
import type { Side } from '../comparison/pairing.ts';
import { mean } from '../statistics/numbers.ts';
import { type CaseMatch, sharedCount } from './selection.ts';
import type { ScoreTable, SeriesColumns } from './table.ts';

/** What each result is worth in a ranking. No value is negative. */
export interface RankingMeasure {
  valuesOf(series: SeriesColumns): number[];
  failureValue: number;
  /** The factor that makes a higher value the better one. */
  sign: 1 | -1;
  /** The amount added to every score to keep the values from being negative. */
  offset: number;
}

export const RELATIVE: RankingMeasure = {
  valuesOf: ({ relatives }) => relatives,
  failureValue: 0,
  sign: 1,
  offset: 0,
};

/** The measure for `ranking = "sum"`. */
export function rawScores({ rows, objective }: ScoreTable): RankingMeasure {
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

/** The standard deviation of a case that is assumed while too few cases are shared to measure it. */
export const UNKNOWN_DEVIATION = 0.1;

export interface Difference {
  cases: number;
  /** The candidate's expected mean divided by the base's. Not finite if the base's is 0. */
  ratio: number;
  /** The standard deviation of one case from that ratio, as a fraction of the base's mean. */
  deviation: number;
}

const passesOf = memoise(({ passRates }: SeriesColumns) => ({ passes: sum(passRates) }));

/** Adjusts a side's mean on the shared cases to its failure rate over all its cases, including unshared ones. */
function withAllFailures(
  caseMatches: CaseMatch[],
  side: Side,
  shared: number,
  { failureValue }: RankingMeasure,
): number {
  const all = [...new Set(caseMatches.map((caseMatch) => caseMatch[side]))];
  const passRate =
    sum(all.map((series) => passesOf(series).passes)) / sum(all.map(({ cases }) => cases.length));
  if (passRate === 1) return shared;
  const sharedRate = mean(
    caseMatches.map((caseMatch) => caseMatch[side].passRates[caseMatch[`${side}At`]] ?? 0),
  );
  return sharedRate === 0
    ? shared
    : Math.max(0, failureValue + ((shared - failureValue) * passRate) / sharedRate);
}

/** Each side's value on each shared case. Several conditions are weighed by how many results both have there. */
export function valuesByCase(
  caseMatches: CaseMatch[],
  measure: RankingMeasure,
): [base: number[], candidate: number[]] {
  const [before, after]: [number[], number[]] = [[], []];
  let [previous, total] = [-1, 0];
  for (const caseMatch of caseMatches) {
    const { case: index, base, baseAt, candidate, candidateAt } = caseMatch;
    const weight = sharedCount(caseMatch);
    const isNew = index !== previous;
    [previous, total] = [index, isNew ? weight : total + weight];
    const blend = (values: number[], value = 0): number =>
      values.push(isNew ? value : (values.pop() ?? 0) * (1 - weight / total) + (value * weight) / total);
    blend(before, measure.valuesOf(base)[baseAt]);
    blend(after, measure.valuesOf(candidate)[candidateAt]);
  }
  return [before, after];
}

/** The difference is a ratio, so that twice as good and then half as good comes back to where it began. */
export function differenceOf(caseMatches: CaseMatch[], measure: RankingMeasure): Difference {
  const [before, after] = valuesByCase(caseMatches, measure);
  const [base, candidate] = [mean(before), mean(after)];
  const squares = before.reduce(
    (total, value, at) => total + ((after[at] ?? 0) - (value * candidate) / base) ** 2,
    0,
  );
  return {
    cases: before.length,
    ratio:
      withAllFailures(caseMatches, 'candidate', candidate, measure) /
      withAllFailures(caseMatches, 'base', base, measure),
    deviation: Math.sqrt(squares / Math.max(1, before.length - 1)) / base,
  };
}
