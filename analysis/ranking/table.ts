// Versions by cases, in columns of numbers, so that a million results fit in memory.
import { uniqueBy } from '../../common/collections.ts';
import { caseKey } from '../../model/identity.ts';
import type { Limits } from '../../model/problem/rules.ts';
import type { BriefResult, RunRecord } from '../../model/runs/records.ts';
import { isFailure } from '../../scorer/problem.ts';
import { Objective } from '../objective.ts';
import type { Points } from '../points.ts';
import { isJudged } from '../summary.ts';
import type { Contender } from './contenders.ts';
import {
  asOneSeries,
  hasSameLimits,
  type Series,
  type SeriesFacts,
  sourceOf,
  SPEED_TOLERANCE,
} from './series.ts';

const SERIES_COLUMNS = ['cases', 'scores', 'relatives', 'passRates', 'counts', 'latestBatches'] as const;
const ROW_COLUMNS = [
  'cases',
  'scores',
  'relatives',
  'times',
  'longestTimes',
  'memories',
  'failureRates',
  'passes',
] as const;

/** Each column has an entry for each case, in the order of `cases`. `scores` are means over passes, or NaN. */
export type SeriesColumns = SeriesFacts & {
  /** Whether the contender has also run on a much faster machine, under the same limits. */
  isSlowed: boolean;
} & Record<(typeof SERIES_COLUMNS)[number], number[]>;

export type RowColumns = Record<(typeof ROW_COLUMNS)[number], number[]>;

/** One contender, with columns that sum up each case. `scores` has NaN where a failure leaves no total. */
export type TableRow = Omit<Contender, 'series'> & {
  points: Points | null;
  /** The contender's series, in their original order. */
  series: SeriesColumns[];
} & RowColumns;

/** A side-by-side command's finding that one contender is better than another. Both are given by `contenderKey`. */
export interface StoredDecision {
  winner: string;
  loser: string;
  batch: number;
}

export interface ScoreTable {
  objective: Objective;
  /** The problem's own limits. */
  limits: Limits;
  /** One result of each case, the newest version's. */
  cases: BriefResult[];
  rows: TableRow[];
  /** The stored decisions, the newest first. */
  decided: StoredDecision[];
}

export function contenderOfRun(run: RunRecord): Contender {
  const unjudged = new Set(run.results.filter((result) => !isJudged(result)).map(caseKey));
  const results = run.results.filter(
    (result) => result.verdict !== 'CE' && !result.starved && !unjudged.has(caseKey(result)),
  );
  return { run, firstRun: run.id, needsLooserLimits: false, ...asOneSeries(run, results) };
}

/** Whether a result is a failure that no limit or machine explains, so that it counts in every series. */
export function isFault({ verdict }: Pick<BriefResult, 'verdict'>): boolean {
  return isFailure(verdict) && verdict !== 'TLE' && verdict !== 'MLE';
}

/** The results on a case in all of a contender's series. A reused one counts once. */
export function resultsOn<Result extends BriefResult>(all: Series<Result>[], key: string): Result[] {
  if (all.length === 1) return all[0]?.cells.get(key)?.results ?? [];
  return uniqueBy(
    all.flatMap(({ cells }) => cells.get(key)?.results ?? []),
    sourceOf,
  );
}

export function isSlowed(series: SeriesFacts, all: SeriesFacts[]): boolean {
  const { speed, limits, ignoresMachine } = series;
  return (
    speed !== null &&
    !ignoresMachine &&
    all.some((other) => hasSameLimits(other.limits, limits) && (other.speed ?? 0) > SPEED_TOLERANCE * speed)
  );
}

/** A contender's series, the most typical last: at the problem's own limits, and at full speed. */
export function typicalLast<S extends SeriesFacts>(all: S[], own: Limits): S[] {
  const standing = (series: S): number =>
    2 * Number(hasSameLimits(series.limits, own)) - Number(isSlowed(series, all));
  return all.toSorted((left, right) => standing(left) - standing(right));
}

/** The table cut down to some of its cases. Points and decisions are dropped, as they do not apply to a part. */
export function restrict(table: ScoreTable, kept: BriefResult[]): ScoreTable {
  const wanted = new Set(kept);
  const cases = table.cases.filter((result) => wanted.has(result));
  const places = new Map(cases.map((result, place) => [result, place]));
  const placeOf = table.cases.map((result) => places.get(result));
  const cut = <Name extends string>(
    columns: Record<Name | 'cases', number[]>,
    names: readonly Name[],
  ): Record<Name | 'cases', number[]> => {
    const isKept = (_: number, at: number): boolean => placeOf[columns.cases[at] ?? 0] !== undefined;
    const own = Object.fromEntries(names.map((name) => [name, columns[name].filter(isKept)])) as Record<
      Name,
      number[]
    >;
    return { ...own, cases: columns.cases.flatMap((index) => placeOf[index] ?? []) };
  };
  const rows = table.rows.map((row) => ({
    ...row,
    ...cut(row, ROW_COLUMNS),
    points: null,
    series: row.series.map((series) => ({ ...series, ...cut(series, SERIES_COLUMNS) })),
  }));
  return { ...table, cases, rows, decided: [] };
}

/** Whether a contender's scores are known not to depend on the machine or the moment. */
export function isSteady({ series }: TableRow): boolean {
  return series.every(({ ignoresMachine }) => ignoresMachine);
}
