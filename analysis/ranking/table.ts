// Versions by cases, in columns of numbers, so that a million results fit in memory.
import { largest, sum, uniqueBy } from '../../common/collections.ts';
import type { Limits, ProblemRules } from '../../model/problem/rules.ts';
import type { BriefResult, RunRecord } from '../../model/runs/records.ts';
import { isFailure } from '../../scorer/problem.ts';
import { Objective } from '../objective.ts';
import type { Points } from '../points.ts';
import { mean } from '../statistics/numbers.ts';
import { isJudged } from '../summary.ts';
import type { Contender } from './contenders.ts';
import {
  asOneSeries,
  hasSameLimits,
  keyOf,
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

/** One contender, with columns that sum up each case. `scores` has NaN where a failure leaves no total. */
export type TableRow = Omit<Contender, 'series'> & {
  points: Points | null;
  /** The contender's series, in their original order. */
  series: SeriesColumns[];
} & Record<(typeof ROW_COLUMNS)[number], number[]>;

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

function emptyColumns<Name extends string>(names: readonly Name[]): Record<Name, number[]> {
  return Object.fromEntries(names.map((name) => [name, []])) as unknown as Record<Name, number[]>;
}

export function contenderOfRun(run: RunRecord): Contender {
  const unjudged = new Set(run.results.filter((result) => !isJudged(result)).map(keyOf));
  const results = run.results.filter(
    (result) => result.verdict !== 'CE' && !result.starved && !unjudged.has(keyOf(result)),
  );
  return { run, firstRun: run.id, needsLooserLimits: false, ...asOneSeries(run, results) };
}

/** Whether a result is a failure that no limit or machine explains, so that it counts in every series. */
export function isFault({ verdict }: Pick<BriefResult, 'verdict'>): boolean {
  return isFailure(verdict) && verdict !== 'TLE' && verdict !== 'MLE';
}

/** The results on a case in all of a contender's series. A reused one counts once. */
export function resultsOn<Result extends BriefResult>(all: Series<Result>[], key: string): Result[] {
  const results = all.flatMap(({ cells }) => cells.get(key)?.results ?? []);
  return all.length === 1 ? results : uniqueBy(results, sourceOf);
}

function isSlowed(series: SeriesFacts, all: SeriesFacts[]): boolean {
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

/** The mean score of the results that have one, their mean relative score, and how often there is one. */
function averageOf(
  own: BriefResult[],
  everywhere: BriefResult[],
  bestScore: number,
  objective: Objective,
): [number, number, number] {
  const scoresOf = (results: BriefResult[]): number[] =>
    results.flatMap((result) => objective.valueOf(result) ?? []);
  const isSound = (result: BriefResult): boolean => !isFault(result) || objective.valueOf(result) !== null;
  const sound = own.some(isSound) ? own.filter(isSound) : everywhere.filter(isSound);
  const scores = scoresOf(sound);
  if (scores.length === 0) return [Number.NaN, 0, 0];
  const passRate = (scores.length / sound.length) * (everywhere.filter(isSound).length / everywhere.length);
  // The relative score is above 1 for a result that exceeded the problem's own limits, and so set no record.
  return [
    mean(scores),
    passRate * (1 + mean(scores.map((score) => objective.change(bestScore, score)))),
    passRate,
  ];
}

/** Builds the table one contender at a time. `bestOf` gives the best score in all history on a case. */
export function tabulate(
  contenders: Iterable<Contender>,
  rules: ProblemRules,
  bestOf: (result: BriefResult) => number | undefined,
  decided: StoredDecision[] = [],
): ScoreTable {
  const objective = new Objective(rules);
  const table: ScoreTable = { objective, limits: rules.limits, cases: [], rows: [], decided };
  const known = new Map<string, { index: number; best: number | undefined }>();
  const newestKeys = new Map<string, string>();
  for (const { series: all, ...contender } of contenders) {
    const series = all.map(({ cells, ...facts }) => ({
      ...facts,
      cells,
      columns: { ...facts, isSlowed: isSlowed(facts, all), ...emptyColumns(SERIES_COLUMNS) },
    }));
    const ordered = typicalLast(series, rules.limits);
    const row: TableRow = {
      ...contender,
      points: null,
      series: series.map(({ columns }) => columns),
      ...emptyColumns(ROW_COLUMNS),
    };
    const cases = [...new Set(all.flatMap(({ cells }) => [...cells.keys()]))].flatMap((key) => {
      const results = resultsOn(all, key);
      const [first] = results;
      if (!first) return [];
      const column = known.get(key) ?? { index: table.cases.push(first) - 1, best: bestOf(first) };
      column.best ??= objective.best(results.map((result) => objective.valueOf(result)));
      known.set(key, column);
      if (objective.hasGroups && !newestKeys.has(first.case)) newestKeys.set(first.case, key);
      return { key, name: first.case, results, column };
    });
    for (const { key, results, column } of cases.toSorted(
      (left, right) => left.column.index - right.column.index,
    )) {
      let typical = { results, relative: 0 };
      for (const { cells, columns } of ordered) {
        const cell = cells.get(key);
        if (!cell) continue;
        const [score, relative, passRate] = averageOf(cell.results, results, column.best ?? 0, objective);
        columns.cases.push(column.index);
        columns.scores.push(score);
        columns.relatives.push(relative);
        columns.passRates.push(passRate);
        columns.counts.push(cell.results.length);
        columns.latestBatches.push(cell.batch);
        typical = { results: cell.results, relative };
      }
      const times = typical.results.map((result) => objective.timeOf(result));
      row.cases.push(column.index);
      row.scores.push(
        objective.total([typical.results.map((result) => objective.scoreOf(result))]) ?? Number.NaN,
      );
      row.relatives.push(typical.relative);
      row.times.push(mean(times));
      row.longestTimes.push(largest(times) ?? 0);
      row.memories.push(largest(results.map(({ memoryKiB }) => memoryKiB)) ?? 0);
      row.failureRates.push(sum(results.map(({ verdict }) => Number(isFailure(verdict)))) / results.length);
      row.passes.push(Number(results.every(({ verdict }) => verdict === 'AC')));
    }
    // A result on a case that has been changed since earns no points.
    const current = cases.filter(({ name, key }) => newestKeys.get(name) === key);
    table.rows.push({ ...row, points: objective.pointsOf(current.flatMap(({ results }) => results)) });
  }
  return table;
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
    const own = emptyColumns(names);
    for (const name of names)
      own[name] = columns[name].filter((_, at) => placeOf[columns.cases[at] ?? 0] !== undefined);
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
