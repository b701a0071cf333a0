// Puts contenders that ran different cases on one scale, from the top down.
//
// The leaders are those that no other has significantly beaten. The leader with the most cases is the anchor, and keeps
// its own mean. Each further contender is placed by its differences from those before it. The leaders go first, and the
// rest strongest first, so a weak version moves none above it. Where all ran the same cases under the same conditions,
// each estimate is exactly that version's mean.
import { sum } from '../../common/collections.ts';
import { contenderKey } from '../../model/identity.ts';
import type { Limits } from '../../model/problem/rules.ts';
import type { ConditionsMismatch } from '../../model/runs/conditions.ts';
import { DEFAULT_ALPHA } from '../comparison/comparison.ts';
import { MIN_SAMPLES } from '../statistics/confidence-sequence.ts';
import { mean, variance } from '../statistics/numbers.ts';
import { criticalT } from '../statistics/student-t.ts';
import {
  type Difference,
  differenceOf,
  type RankingMeasure,
  UNKNOWN_DEVIATION,
  valuesByCase,
} from './difference.ts';
import { ranTogether, type SelectionRules, selectMatches } from './selection.ts';
import { hasSameLimits } from './series.ts';
import type { SeriesColumns, StoredDecision, TableRow } from './table.ts';

/** The most shared cases that are used to test whether a contender is significantly beaten. */
const CASES_SCREENED = 60;
/** The most others that each contender is tested against, which keeps the work linear in the number of versions. */
const CHALLENGERS = 64;
const SCREENING_ALPHA = 0.001;
/** How many of the contenders placed before it one is compared with. As many again may be those that it ran beside. */
const REFERENCES = 8;

const LEAST_VARIANCE = 1e-12;

export interface MeanEstimate {
  value: number;
  /** How far `value` has been lowered because it rests on few cases. */
  markdown?: number;
  /** The standard error of `value`. */
  error: number;
  /** How many cases the estimate rests on. */
  cases: number;
  /** Equal for contenders that a chain of equal conditions connects. */
  group: number;
  /** False if no shared case at all connects the contender with the leaders. */
  isPlaced: boolean;
  /** How the conditions of the contender's group differ from those that it was placed against. */
  mismatch?: ConditionsMismatch | undefined;
}

interface PlacedRow extends MeanEstimate {
  row: TableRow;
  /** The variance of the ratio of this value to the anchor's. */
  relativeVariance: number;
}

type OwnMean = Pick<PlacedRow, 'row' | 'value' | 'error' | 'cases'>;

interface Link extends Difference {
  to: PlacedRow;
  mismatch?: ConditionsMismatch | undefined;
}

interface UnplacedRow {
  row: TableRow;
  links: Link[];
  /** How many of the placed contenders have been tried for a link. */
  tried: number;
  /** How many of the links are to contenders that this one ran beside. */
  partners: number;
}

/** A contender's most typical series: at the problem's own limits if it has any, and not on a slowed machine. */
function typicalSeries({ series }: TableRow, limits: Limits): SeriesColumns[] {
  const usable = series.filter(({ isSlowed, cases }) => !isSlowed && cases.length > 0);
  const atOwn = usable.filter((own) => hasSameLimits(own.limits, limits));
  return [atOwn, usable, series].find(({ length }) => length > 0) ?? [];
}

function sizeOf({ series, cases }: TableRow): number {
  return series.some(({ isSlowed }) => isSlowed)
    ? new Set(series.flatMap((own) => (own.isSlowed ? [] : own.cases))).size
    : cases.length;
}

/** A row's mean on its own cases, with no regard to the other rows. */
function ownMean(row: TableRow, measure: RankingMeasure, limits: Limits): OwnMean {
  const totals = new Float64Array((row.cases.at(-1) ?? 0) + 1);
  const counts = new Float64Array(totals.length);
  for (const series of typicalSeries(row, limits)) {
    const own = measure.valuesOf(series);
    series.cases.forEach((index, at) => {
      totals[index] = (totals[index] ?? 0) + (own[at] ?? 0);
      counts[index] = (counts[index] ?? 0) + 1;
    });
  }
  const values = row.cases
    .filter((index) => counts[index])
    .map((index) => (totals[index] ?? 0) / (counts[index] ?? 1));
  return {
    row,
    value: mean(values),
    error: Math.sqrt(variance(values) / values.length),
    cases: values.length,
  };
}

/** The standard error of a difference's ratio. */
function errorOf({ cases, deviation }: Difference): number {
  return Math.max(deviation, cases < 3 ? UNKNOWN_DEVIATION : 0) / Math.sqrt(cases);
}

/** The rows that another beats significantly. Only those with the highest means are tried as the winner. */
function findBeaten(means: OwnMean[], measure: RankingMeasure, limits: Limits): Set<TableRow> {
  const strongestFirst = means
    .toSorted((left, right) => measure.sign * (right.value - left.value))
    .slice(0, CHALLENGERS)
    .map(({ row }) => row);
  const beats = (winner: TableRow, loser: TableRow): boolean => {
    const { caseMatches } = selectMatches(winner, loser, { limits, mostCases: CASES_SCREENED });
    const [high, low] = valuesByCase(caseMatches, measure);
    const gaps = [...high].map((value, at) => measure.sign * (value - (low[at] ?? 0)));
    const lead = gaps.length < 3 ? 0 : mean(gaps);
    return (
      lead > 0 && lead > criticalT(SCREENING_ALPHA, gaps.length - 1) * Math.sqrt(variance(gaps) / gaps.length)
    );
  };
  const rows = means.map(({ row }) => row);
  return new Set(rows.filter((row) => strongestFirst.some((other) => other !== row && beats(other, row))));
}

function linkTo(to: PlacedRow, row: TableRow, measure: RankingMeasure, rules: SelectionRules): Link[] {
  const { caseMatches, mismatch } = selectMatches(to.row, row, rules);
  const difference = caseMatches.length > 0 ? differenceOf(caseMatches, measure) : undefined;
  return difference && Number.isFinite(difference.ratio) && to.value > 0
    ? [{ ...difference, to, mismatch }]
    : [];
}

/** Places a row at the mean of what its links imply, each weighted by its precision. */
function placeBy(row: TableRow, [first, ...others]: [Link, ...Link[]], newGroup: number): PlacedRow {
  const links = [first, ...others.filter(({ to }) => to.group === first.to.group)];
  const varianceOf = (link: Link): number =>
    (errorOf(link) / (link.ratio || 1)) ** 2 + link.to.relativeVariance + LEAST_VARIANCE;
  const weights = links.map((link) => 1 / varianceOf(link));
  return {
    row,
    value: sum(links.map(({ to, ratio }, at) => (weights[at] ?? 0) * to.value * ratio)) / sum(weights),
    error: 0,
    // The links share this contender's own noise, so together they are little more precise than the best one.
    relativeVariance: Math.min(...links.map(varianceOf)),
    cases: Math.max(...links.map(({ cases }) => cases)),
    group: first.mismatch ? newGroup : first.to.group,
    isPlaced: first.to.isPlaced,
    mismatch: first.mismatch ?? first.to.mismatch,
  };
}

/** Places the first waiting row with enough shared cases, or else with any, or else under other conditions. */
function placeNext(
  waiting: UnplacedRow[],
  placed: PlacedRow[],
  measure: RankingMeasure,
  limits: Limits,
): PlacedRow | undefined {
  const linksOf = (own: UnplacedRow): Link[] => {
    for (const to of placed.slice(own.tried)) {
      if (own.partners >= REFERENCES) break;
      const isPartner = to.row.series.some((left) =>
        own.row.series.some((right) => ranTogether(left, right)),
      );
      const links =
        own.links.length < REFERENCES || isPartner ? linkTo(to, own.row, measure, { limits }) : [];
      own.links.push(...links);
      if (isPartner) own.partners += links.length;
    }
    own.tried = placed.length;
    return own.links;
  };
  const nearestOf = ({ row }: UnplacedRow): Link[] => {
    for (const to of placed)
      for (const link of linkTo(to, row, measure, { limits, orNearest: true })) return [link];
    return [];
  };
  const wellLinked = (own: UnplacedRow): Link[] =>
    linksOf(own).some(({ cases }) => cases >= Math.min(MIN_SAMPLES, own.row.cases.length)) ? own.links : [];
  for (const find of [wellLinked, linksOf, nearestOf]) {
    for (const [index, own] of waiting.entries()) {
      const [first, ...others] = find(own);
      if (!first) continue;
      waiting.splice(index, 1);
      return placeBy(own.row, [first, ...others], placed.length);
    }
  }
  return undefined;
}

/**
 * The penalty for a contender with fewer cases than an answer needs and than the anchor has, as a few cases may be
 * lucky or chosen. It moves the estimate to the low end of its interval. Penalising the others too would pick the best
 * less often.
 */
function smallSamplePenalty({ cases, relativeVariance, row }: PlacedRow, anchorCases: number): number {
  const unseen = cases < MIN_SAMPLES ? Math.max(0, 1 - sizeOf(row) / anchorCases) : 0;
  return criticalT(DEFAULT_ALPHA, Math.max(cases - 1, 3)) * Math.sqrt(relativeVariance * unseen);
}

/** Makes the estimates agree with stored decisions, unless later results or later decisions contradict them. */
function keepDecisions(
  placed: PlacedRow[],
  decided: StoredDecision[],
  measure: RankingMeasure,
  limits: Limits,
): void {
  const byKey = new Map(placed.map((own) => [contenderKey(own.row.run), own]));
  const beaten = new Map<PlacedRow, { loser: PlacedRow; ratio: number }[]>();
  const leadsTo = (from: PlacedRow, to: PlacedRow): boolean => {
    const reached = new Set([from]);
    for (const own of reached) for (const { loser } of beaten.get(own) ?? []) reached.add(loser);
    return reached.has(to);
  };
  for (const decision of decided) {
    const [winner, loser] = [byKey.get(decision.winner), byKey.get(decision.loser)];
    if (!winner || !loser || leadsTo(loser, winner)) continue;
    // Scores that never vary count as current, however old they are.
    const since = selectMatches(winner.row, loser.row, { limits }).caseMatches.filter(
      ({ base, baseAt, candidate, candidateAt }) =>
        (base.ignoresMachine && candidate.ignoresMachine && !winner.row.shiftedAt && !loser.row.shiftedAt) ||
        Math.max(base.latestBatches[baseAt] ?? 0, candidate.latestBatches[candidateAt] ?? 0) >=
          decision.batch,
    );
    const { ratio } = differenceOf(since, measure);
    if (measure.sign * (ratio - 1) < 0) beaten.set(winner, [...(beaten.get(winner) ?? []), { loser, ratio }]);
  }
  const edges = [...beaten].flatMap(([winner, own]) => own.map((edge) => ({ winner, ...edge })));
  const isBroken = ({ winner, loser }: (typeof edges)[number]): boolean =>
    measure.sign * (loser.value - winner.value) >= 0 && winner.value > 0;
  // The estimate that rests on fewer cases is the one that moves.
  for (const { winner, loser, ratio } of edges.filter(isBroken))
    if (winner.cases < loser.cases && ratio > 0 && measure.sign * (loser.value / ratio - winner.value) > 0)
      winner.value = loser.value / ratio;
  for (let edge = edges.find(isBroken); edge; edge = edges.find(isBroken))
    edge.loser.value = edge.winner.value * edge.ratio;
}

/** Estimates each row's mean on a common scale. Every row must have a case. */
export function estimateMeans(
  rows: TableRow[],
  measure: RankingMeasure,
  limits: Limits,
  decided: StoredDecision[],
): Map<TableRow, MeanEstimate> {
  const means = rows.map((row) => ownMean(row, measure, limits));
  const beaten = findBeaten(means, measure, limits);
  // A contender that only ever fails goes last, as no other can be placed by a ratio to it.
  const tierOf = ({ row, value }: OwnMean): number =>
    row.passes.includes(1) || value !== measure.failureValue ? Number(beaten.has(row)) : 2;
  const waiting = means
    .map((own) => ({
      ...own,
      links: [],
      tried: 0,
      partners: 0,
      tier: tierOf(own),
      size: sizeOf(own.row),
      strength: beaten.has(own.row) ? measure.sign * own.value : 0,
    }))
    .toSorted(
      (left, right) =>
        left.tier - right.tier ||
        right.strength - left.strength ||
        right.size - left.size ||
        left.row.firstRun - right.row.firstRun,
    );
  const placed: PlacedRow[] = [];
  const byItself = ({ row, value, error, cases }: OwnMean): PlacedRow => ({
    row,
    value,
    error,
    cases,
    relativeVariance: 0,
    group: placed.length,
    isPlaced: placed.length === 0,
  });
  for (let [first] = waiting; first; [first] = waiting) {
    const next = placeNext(waiting, placed, measure, limits);
    if (!next) waiting.shift();
    placed.push(next ?? byItself(first));
  }
  const ownErrors = new Map(means.map(({ row, error }) => [row, error]));
  const [anchor] = placed;
  const anchorCases = anchor ? sizeOf(anchor.row) : 0;
  const anchorVariance = anchor?.value ? (anchor.error / anchor.value) ** 2 : 0;

  for (const estimate of placed) {
    const isFull = sizeOf(estimate.row) >= anchorCases || !estimate.isPlaced;
    estimate.error = isFull
      ? (ownErrors.get(estimate.row) ?? 0)
      : estimate.value * Math.sqrt(anchorVariance + estimate.relativeVariance);
    const measured = estimate.value;
    estimate.value *= Math.exp(-measure.sign * smallSamplePenalty(estimate, anchorCases));
    estimate.markdown = measured - estimate.value;
  }
  keepDecisions(placed, decided, measure, limits);
  return new Map(placed.map((estimate) => [estimate.row, estimate]));
}
