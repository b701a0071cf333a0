// The one ranking: of a comparison's runs, of a report's, and of all stored versions.
import { largest, sum } from '../../common/collections.ts';
import type { RankingMethod } from '../../model/problem/rules.ts';
import type { ConditionsMismatch } from '../../model/runs/conditions.ts';
import type { BriefResult, RunHeader, RunRecord } from '../../model/runs/records.ts';
import { DEFAULT_ALPHA, DEFAULT_MARGINS } from '../comparison/comparison.ts';
import { type Objective, objectiveOf } from '../objective.ts';
import { MIN_SAMPLES, sequentialRadius } from '../statistics/confidence-sequence.ts';
import type { Interval } from '../statistics/decision.ts';
import { clamp, mean } from '../statistics/numbers.ts';
import { criticalT } from '../statistics/student-t.ts';
import type { RunSummary } from '../summary.ts';
import { measureOfScores, type RankingMeasure, RELATIVE } from './difference.ts';
import { estimateMeans } from './estimates.ts';
import { type Rival, rivalsOf } from './lead.ts';
import { selectMatches } from './selection.ts';
import { contenderOfRun, type ScoreTable, type TableRow } from './table.ts';
import { tabulate } from './tabulate.ts';

const DIGITS_COMPARED = 10;
const FEWEST_FOR_AN_INTERVAL = 3;

/** The counts, and the fields taken from `RunSummary`, cover the cases that the row ran. */
export interface RankingRow extends Pick<RunSummary, 'total' | 'points' | 'mean' | 'longestMs' | 'peakKiB'> {
  run: RunHeader;
  /** The row's place, which rows that tie share. */
  rank: number;
  /** The mean relative or rank score, estimated for all cases; or the relative speed; or the share of the points. */
  relative: number;
  interval: Interval | null;
  /** Under `sum`, the mean score, and under `log` the geometric mean; estimated likewise. */
  estimatedMean: number | null;
  /** False if no case under equal conditions connects the row with the leader, so that its place is a guess. */
  isLinked: boolean;
  /** How the row's conditions differ from the leader's, where that is why it is not linked. */
  mismatch: ConditionsMismatch | undefined;
  /** Whether the row needs looser limits than the problem's own. Such rows are ranked below all others. */
  needsLooserLimits: boolean;
  cases: number;
  passed: number;
  /** How many cases the row has failed, even once. */
  failures: number;
  /** Of the cases that all rows have run, those on which no other row did better. */
  bests: number;
  /** Of those, the cases on which every other row did worse. */
  uniqueBests: number;
  totalTimeMs: number;
}

export interface Ranking {
  /** What the rows are ranked by. `passed` is for a pass/fail problem whose times were not measured side by side. */
  measure: 'score' | 'speed' | 'passed' | 'points';
  method: RankingMethod;
  /** The ranked contenders, the best first. */
  rows: RankingRow[];
  /** The contenders with no result that counts. */
  leftOut: RunHeader[];
  /** The contenders that did not compile. */
  broken: RunHeader[];
  /** The contenders that could still be better than the first. None if the lead is settled. */
  rivals: Rival[];
  /** How many cases any row has run. */
  cases: number;
  /** How many cases every row has run. */
  sharedCases: number;
  /** Whether every row has run every case, so that nothing is estimated. */
  isComplete: boolean;
}

export interface RankingRules {
  /** Whether the runs are one comparison's: their times were measured side by side, and it may have stopped early. */
  isSequential?: boolean;
  /** The largest difference that leaves the lead settled. */
  margin?: number | undefined;
  /** How many cases there are to settle the lead on, if more than have been run. */
  cases?: number;
}

/** A row's merit on each case: more is better, and −∞ is a failure. */
function meritsOf({ scores, times, failureRates }: TableRow, objective: Objective): number[] {
  if (!objective.isScored) return times.map((time, at) => (failureRates[at] ? -Infinity : -time));
  return scores.map((score) => (Number.isNaN(score) ? -Infinity : score * objective.sign));
}

interface TopTwo {
  first: number;
  second: number;
  /** How many rows ran the case. */
  rows: number;
}

/** The two highest merits on each case. */
function topTwosOf({ rows, cases, objective }: ScoreTable): TopTwo[] {
  const topTwos = cases.map(() => ({ first: -Infinity, second: -Infinity, rows: 0 }));
  for (const row of rows) {
    meritsOf(row, objective).forEach((merit, at) => {
      const topTwo = topTwos[row.cases[at] ?? 0];
      if (!topTwo) return;
      topTwo.rows++;
      topTwo.second = Math.max(topTwo.second, Math.min(merit, topTwo.first));
      topTwo.first = Math.max(topTwo.first, merit);
    });
  }
  return topTwos;
}

/** The measure for a pass/fail problem, whose rows have one series: the fastest time over the row's own. */
function relativeSpeeds({ rows, objective }: ScoreTable, topTwos: TopTwo[]): RankingMeasure {
  const speeds = new Map(
    rows.map((row) => [
      row.series[0],
      meritsOf(row, objective).map((merit, at) =>
        merit === -Infinity ? 0 : (topTwos[row.cases[at] ?? 0]?.first ?? 0) / merit || 1,
      ),
    ]),
  );
  return { ...RELATIVE, valuesOf: (series) => speeds.get(series) ?? [] };
}

/** Each row's expected failures. On a case that it has not run, it is expected to fail as often as the others did. */
function expectedFailures({ rows, cases }: ScoreTable): number[] {
  const tallies = cases.map(() => ({ failed: 0, ran: 0 }));
  for (const row of rows) {
    row.cases.forEach((index, at) => {
      const tally = tallies[index];
      if (!tally) return;
      tally.failed += row.failureRates[at] ?? 0;
      tally.ran++;
    });
  }
  const rates = tallies.map(({ failed, ran }) => failed / (ran || 1));
  const all = sum(rates);
  return rows.map(
    (row) =>
      sum(row.failureRates) +
      (row.cases.length === cases.length ? 0 : all - sum(row.cases.map((index) => rates[index] ?? 0))),
  );
}

function intervalOf(value: number, error: number, count: number, isSequential: boolean): Interval | null {
  if (count < (isSequential ? MIN_SAMPLES : FEWEST_FOR_AN_INTERVAL)) return null;
  const width = isSequential
    ? sequentialRadius(count, DEFAULT_ALPHA) * Math.sqrt(count)
    : criticalT(DEFAULT_ALPHA, count - 1);
  const reach = width * error;
  return [clamp(value - reach, 0, 1), clamp(value + reach, 0, 1)];
}

function countsOf(
  row: TableRow,
  { objective, rows }: ScoreTable,
  topTwos: TopTwo[],
): Omit<RankingRow, 'rank' | 'relative' | 'interval' | 'estimatedMean' | 'isLinked' | 'mismatch'> {
  const merits = meritsOf(row, objective);
  let [bests, uniqueBests] = [0, 0];
  row.cases.forEach((index, at) => {
    const top = topTwos[index];
    if (top?.rows !== rows.length || merits[at] !== top.first || top.first === -Infinity) return;
    bests++;
    if (top.first > top.second) uniqueBests++;
  });
  const total = objective.total(row.scores.map((score) => [Number.isNaN(score) ? null : score]));
  return {
    run: row.run,
    cases: row.cases.length,
    total: row.points?.earned ?? total,
    points: row.points,
    mean: total === null || row.points ? null : total / row.cases.length,
    passed: sum(row.passes),
    failures: row.failureRates.filter(Boolean).length,
    needsLooserLimits: row.needsLooserLimits,
    bests,
    uniqueBests,
    totalTimeMs: sum(row.times),
    longestMs: largest(row.longestTimes) || null,
    peakKiB: largest(row.memories) || null,
  };
}

/** Negative when `left` comes first. Keys that differ only by rounding are equal. */
function compareKeys(left: number[], right: number[]): number {
  const gaps = left.map(
    (key, at) => Number(key.toPrecision(DIGITS_COMPARED)) - Number(right[at]?.toPrecision(DIGITS_COMPARED)),
  );
  return gaps.find((gap) => gap !== 0) ?? 0;
}

/** Ranks rows that agree in `needsLooserLimits`. Ties go to the row with more cases, and then to the earlier one. */
function rankTier(
  table: ScoreTable,
  tier: TableRow[],
  topTwos: TopTwo[],
  measure: RankingMeasure,
  isSequential: boolean,
): { own: TableRow; row: RankingRow }[] {
  const { objective, cases, limits, decided } = table;
  const { isScored } = objective;
  const estimates = estimateMeans(tier, measure, limits, isScored ? decided : []);
  const relatives = measure.toScore ? estimateMeans(tier, RELATIVE, limits, []) : estimates;
  // On cases that only weak versions ran, a strong one is expected to beat the best on record.
  const top = largest([1, ...[...relatives.values()].map(({ value }) => value)]) ?? 1;
  const failures = isScored ? undefined : expectedFailures({ ...table, rows: tier });
  const mostPoints = largest(table.rows.map(({ points }) => points && (points.max ?? points.earned)));
  const keyed = tier.map((own, index) => {
    const { value = 0, isPlaced = true } = estimates.get(own) ?? {};
    const { value: unscaled = 0, error = 0, cases: count = 0, markdown = 0 } = relatives.get(own) ?? {};
    const earned = own.points?.earned ?? 0;
    const relative = mostPoints === null ? unscaled / top : earned / (mostPoints || 1);
    const measured = isScored
      ? intervalOf(relative + markdown / top, error / top, count, isSequential)
      : null;
    const row = {
      ...countsOf(own, table, topTwos),
      relative,
      interval: measured && ([Math.min(measured[0], relative), measured[1]] satisfies Interval),
      estimatedMean: measure.toScore?.(value) ?? null,
    };
    const standing =
      own.failureRates.every((rate) => rate === 1) && row.total === null ? 2 : Number(!isPlaced);
    const time = row.cases === cases.length ? row.totalTimeMs : -value;
    const decisive = failures
      ? [-earned, failures[index] ?? 0, ...(isSequential ? [time] : [])]
      : [standing, -measure.sign * value, mean(own.failureRates)];
    return { own, row, decisive, order: [...decisive, -row.cases, isScored ? 0 : time] };
  });
  const sorted = keyed.toSorted((left, right) => compareKeys(left.order, right.order));
  const leader = sorted[0] && estimates.get(sorted[0].own);
  let place = 1;
  return sorted.map(({ own, row, decisive }, index) => {
    const { group, mismatch } = estimates.get(own) ?? {};
    const isLinked = !isScored || group === leader?.group || own.failureRates.every((rate) => rate === 1);
    const nearest = (): ConditionsMismatch | undefined =>
      sorted[0] && selectMatches(sorted[0].own, own, { limits, orNearest: true }).mismatch;
    if (compareKeys(decisive, sorted[index - 1]?.decisive ?? []) !== 0) place = index + 1;
    return {
      own,
      row: { ...row, rank: place, isLinked, mismatch: isLinked ? undefined : (nearest() ?? mismatch) },
    };
  });
}

export function rank(
  all: ScoreTable,
  { isSequential = false, margin = DEFAULT_MARGINS.score, cases }: RankingRules = {},
): Ranking {
  const table = { ...all, rows: all.rows.filter((row) => row.cases.length > 0) };
  const { isScored, method } = table.objective;
  const topTwos = topTwosOf(table);
  const measure = isScored ? measureOfScores(table) : relativeSpeeds(table, topTwos);
  const [first = [], second = []] = [false, true]
    .map((needs) => table.rows.filter(({ needsLooserLimits }) => needsLooserLimits === needs))
    .filter(({ length }) => length > 0)
    .map((tier) => rankTier(table, tier, topTwos, measure, isSequential));
  const rows = [
    ...first.map(({ row }) => row),
    ...second.map(({ row }) => ({ ...row, rank: row.rank + first.length })),
  ];
  const leading = first.map(({ own }) => own);
  const unranked = all.rows.filter((row) => row.cases.length === 0).map(({ run }) => run);
  return {
    measure: isScored
      ? 'score'
      : rows.some(({ points }) => points)
        ? 'points'
        : isSequential
          ? 'speed'
          : 'passed',
    method,
    rows,
    leftOut: unranked.filter(({ compiled }) => compiled),
    broken: unranked.filter(({ compiled }) => !compiled),
    rivals: rivalsOf(leading, table, measure, { margin, cases: cases ?? table.cases.length }),
    cases: table.cases.length,
    sharedCases: topTwos.filter((topTwo) => topTwo.rows === rows.length).length,
    isComplete: rows.every((row) => row.cases === table.cases.length),
  };
}

/** Ranks runs of one problem. */
export function rankRuns(runs: RunRecord[], rules?: RankingRules): Ranking {
  const [first] = runs;
  if (!first) throw new Error('a ranking needs a run');
  const bestOf = (result: BriefResult): number | undefined =>
    objectiveOf(first).best(runs.map(({ bests }) => bests.get(result.case) ?? null));
  return rank(tabulate(runs.map(contenderOfRun), first.setup.rules, bestOf), rules);
}
