// Measures one contender against another on the cases that they share.
import { largest, smallest, sum } from '../../common/collections.ts';
import { memoise } from '../../common/memoise.ts';
import type { Side } from '../comparison/pairing.ts';
import type { Score } from '../objective.ts';
import { mean } from '../statistics/numbers.ts';
import { type CaseMatch, sharedCount } from './selection.ts';
import type { ScoreTable, SeriesColumns } from './table.ts';

/** What each result is worth in a ranking. No value is negative. */
export interface RankingMeasure {
  valuesOf(series: SeriesColumns): number[];
  failureValue: number;
  /** The factor that makes a higher value the better one. */
  sign: 1 | -1;
  /** Converts a mean value to a score, where the contest adds up scores or their logarithms. */
  toScore?(value: number): number;
  /** Multiplies a relative difference of values, to give one of scores. */
  unit: number;
}

export const RELATIVE: RankingMeasure = {
  valuesOf: ({ relatives }) => relatives,
  failureValue: 0,
  sign: 1,
  unit: 1,
};

function extremesOf({ rows }: ScoreTable): Score[] {
  return rows
    .flatMap(({ series }) => series)
    .flatMap(({ scores }) => {
      const passing = scores.filter((score) => !Number.isNaN(score));
      return passing.length === 0 ? [] : [largest(passing), smallest(passing)];
    });
}

function rawScores(table: ScoreTable): RankingMeasure {
  const { objective } = table;
  const extremes = extremesOf(table);
  const failure = objective.failureScore(extremes);
  // The offset keeps the values from being negative.
  const offset = largest([0, -failure, ...extremes.map((score) => -2 * (score ?? 0))]) ?? 0;
  const valuesOf = memoise(({ scores, passRates }: SeriesColumns) =>
    passRates.map((rate, at) => offset + (rate && rate * (scores[at] ?? 0)) + (1 - rate) * failure),
  );
  return {
    valuesOf,
    failureValue: failure + offset,
    sign: objective.sign,
    unit: 1,
    toScore: (value) => value - offset,
  };
}

/** Each row's score on each case, by the case's index. */
function scoresByCase({ cases, rows }: ScoreTable): Score[][] {
  const byCase = cases.map((): Score[] => []);
  for (const row of rows)
    row.scores.forEach((score, at) => byCase[row.cases[at] ?? 0]?.push(Number.isNaN(score) ? null : score));
  return byCase;
}

/** A value is the logarithm of a score over its case's best, so that the size of a case adds no noise. */
function logarithms(table: ScoreTable): RankingMeasure {
  const { objective } = table;
  const termOf = objective.termsFor(extremesOf(table));
  const bests = scoresByCase(table).map((scores) => largest(scores.map(termOf)) ?? 0);
  const lossesOf = memoise(({ cases, scores, passRates }: SeriesColumns) =>
    passRates.map(
      (rate, at) =>
        (bests[cases[at] ?? 0] ?? 0) - (rate && rate * termOf(scores[at] ?? 0)) - (1 - rate) * termOf(null),
    ),
  );
  const unit =
    1 +
    (largest([0, ...table.rows.flatMap(({ series }) => series.map((own) => largest(lossesOf(own))))]) ?? 0);
  return {
    valuesOf: memoise((series: SeriesColumns) => lossesOf(series).map((loss) => unit - loss)),
    failureValue: unit - mean(bests) + termOf(null),
    sign: 1,
    unit,
    toScore: (value) => Math.exp(objective.sign * (value - unit + mean(bests))),
  };
}

function rankScores(table: ScoreTable): RankingMeasure {
  const byCase = scoresByCase(table);
  const valuesOf = memoise(({ cases, scores, passRates }: SeriesColumns) =>
    passRates.map(
      (rate, at) => rate && rate * table.objective.rankScore(scores[at] ?? 0, byCase[cases[at] ?? 0] ?? []),
    ),
  );
  return { ...RELATIVE, valuesOf };
}

const MEASURES = { relative: () => RELATIVE, sum: rawScores, log: logarithms, rank: rankScores };

/** The measure of a scored problem. */
export function measureOfScores(table: ScoreTable): RankingMeasure {
  return MEASURES[table.objective.method](table);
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
  const all: SeriesColumns[] = [];
  for (const { base, candidate } of caseMatches) {
    const series = side === 'base' ? base : candidate;
    if (series !== all[0] && !all.includes(series)) all.push(series);
  }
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

/** Mixes a value into a mean, of whose weight it has this share. */
function blend(means: Float64Array, place: number, value: number, share: number): void {
  means[place] = (means[place] ?? 0) * (1 - share) + value * share;
}

/** Each side's value on each shared case. Several conditions are weighed by how many results both have there. */
export function valuesByCase(
  caseMatches: CaseMatch[],
  measure: RankingMeasure,
): [base: Float64Array, candidate: Float64Array] {
  const [before, after] = [new Float64Array(caseMatches.length), new Float64Array(caseMatches.length)];
  let [place, previous, total] = [-1, -1, 0];
  for (const caseMatch of caseMatches) {
    const { case: index, base, baseAt, candidate, candidateAt } = caseMatch;
    const weight = sharedCount(caseMatch);
    if (index !== previous) {
      place++;
      total = 0;
    }
    total += weight;
    blend(before, place, measure.valuesOf(base)[baseAt] ?? 0, weight / total);
    blend(after, place, measure.valuesOf(candidate)[candidateAt] ?? 0, weight / total);
    previous = index;
  }
  return [before.subarray(0, place + 1), after.subarray(0, place + 1)];
}

/** The difference is a ratio, so that twice as good and then half as good comes back to where it began. */
export function differenceOf(caseMatches: CaseMatch[], measure: RankingMeasure): Difference {
  const [before, after] = valuesByCase(caseMatches, measure);
  const [base, candidate] = [mean(before), mean(after)];
  let squares = 0;
  for (let at = 0; at < before.length; at++)
    squares += ((after[at] ?? 0) - ((before[at] ?? 0) * candidate) / base) ** 2;
  return {
    cases: before.length,
    ratio:
      withAllFailures(caseMatches, 'candidate', candidate, measure) /
      withAllFailures(caseMatches, 'base', base, measure),
    deviation: Math.sqrt(squares / Math.max(1, before.length - 1)) / base,
  };
}
