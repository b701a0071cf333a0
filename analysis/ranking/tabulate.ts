// Fills the table from stored results. It runs for every result of a history, so it makes few arrays.
import type { ProblemRules } from '../../model/problem/rules.ts';
import type { BriefResult } from '../../model/runs/records.ts';
import { isFailure } from '../../scorer/problem.ts';
import { Objective } from '../objective.ts';
import type { Contender } from './contenders.ts';
import type { SeriesFacts } from './series.ts';
import {
  isFault,
  isSlowed,
  resultsOn,
  type RowColumns,
  type ScoreTable,
  type SeriesColumns,
  type StoredDecision,
  type TableRow,
  typicalLast,
} from './table.ts';

interface Column {
  index: number;
  best: number | undefined;
}

/** A contender's results on one case, in all its series. */
interface OwnCase {
  key: string;
  name: string;
  results: BriefResult[];
  column: Column;
}

function isSound(result: BriefResult, objective: Objective): boolean {
  return !isFault(result) || objective.valueOf(result) !== null;
}

function countSound(results: BriefResult[], objective: Objective): number {
  let count = 0;
  for (const result of results) count += Number(isSound(result, objective));
  return count;
}

/** Adds a series' cell: the mean score of the results that have one, and how often there is one. Returns the relative score. */
function addCell(
  columns: SeriesColumns,
  cell: { results: BriefResult[]; batch: number },
  { results: everywhere, column }: OwnCase,
  objective: Objective,
): number {
  const counted = countSound(cell.results, objective) > 0 ? cell.results : everywhere;
  let [count, total, change] = [0, 0, 0];
  for (const result of counted) {
    const score = objective.valueOf(result);
    if (score === null) continue;
    count++;
    total += score;
    change += objective.change(column.best ?? 0, score);
  }
  const passRate =
    count &&
    (count / countSound(counted, objective)) * (countSound(everywhere, objective) / everywhere.length);
  // The relative score is above 1 for a result that exceeded the problem's own limits, and so set no record.
  const relative = count && passRate * (1 + change / count);
  columns.cases.push(column.index);
  columns.scores.push(total / count);
  columns.relatives.push(relative);
  columns.passRates.push(passRate);
  columns.counts.push(cell.results.length);
  columns.latestBatches.push(cell.batch);
  return relative;
}

/** Adds a case to a row. Scores and times are those of the `typical` results, and all results show failures. */
function addCase(
  row: RowColumns,
  { results, column }: OwnCase,
  typical: BriefResult[],
  objective: Objective,
): void {
  let [time, longest, memory, failures, passes] = [0, 0, 0, 0, 1];
  for (const result of typical) {
    time += objective.timeOf(result);
    longest = Math.max(longest, objective.timeOf(result));
  }
  for (const { verdict, memoryKiB } of results) {
    memory = Math.max(memory, memoryKiB ?? 0);
    if (isFailure(verdict)) failures++;
    if (verdict !== 'AC') passes = 0;
  }
  row.cases.push(column.index);
  const only = typical.length === 1 ? typical[0] : undefined;
  const score = only
    ? objective.scoreOf(only)
    : objective.total([typical.map((result) => objective.scoreOf(result))]);
  row.scores.push(score ?? Number.NaN);
  row.times.push(time / typical.length);
  row.longestTimes.push(longest);
  row.memories.push(memory);
  row.failureRates.push(failures / results.length);
  row.passes.push(passes);
}

// Written out, as objects that are made by spreading differ in shape, which slows every loop over them.
function emptySeries(
  { limits, machine, jobs, speed, ignoresMachine, batches }: SeriesFacts,
  slowed: boolean,
): SeriesColumns {
  return {
    limits,
    machine,
    jobs,
    speed,
    ignoresMachine,
    batches,
    isSlowed: slowed,
    cases: [],
    scores: [],
    relatives: [],
    passRates: [],
    counts: [],
    latestBatches: [],
  };
}

function rowOf(
  { series: all, ...contender }: Contender,
  cases: OwnCase[],
  { objective, limits }: ScoreTable,
): TableRow {
  const series = all.map(({ cells, ...facts }) => ({
    ...facts,
    cells,
    columns: emptySeries(facts, isSlowed(facts, all)),
  }));
  const ordered = typicalLast(series, limits);
  const row: RowColumns = {
    cases: [],
    scores: [],
    relatives: [],
    times: [],
    longestTimes: [],
    memories: [],
    failureRates: [],
    passes: [],
  };
  for (const own of cases) {
    let typical = own.results;
    let relative = 0;
    for (const { cells, columns } of ordered) {
      const cell = cells.get(own.key);
      if (!cell) continue;
      relative = addCell(columns, cell, own, objective);
      typical = cell.results;
    }
    row.relatives.push(relative);
    addCase(row, own, typical, objective);
  }
  return Object.assign(row, contender, { points: null, series: series.map(({ columns }) => columns) });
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
  const columns = new Map<string, Column>();
  const newestKeys = new Map<string, string>();
  for (const contender of contenders) {
    const { series } = contender;
    const keys =
      series.length > 1 ? new Set(series.flatMap(({ cells }) => [...cells.keys()])) : series[0]?.cells.keys();
    const cases: OwnCase[] = [];
    for (const key of keys ?? []) {
      const results = resultsOn(series, key);
      const first = results[0];
      if (!first) continue;
      let column = columns.get(key);
      if (!column) columns.set(key, (column = { index: table.cases.push(first) - 1, best: bestOf(first) }));
      column.best ??= objective.best(results.map((result) => objective.valueOf(result)));
      if (objective.hasGroups && !newestKeys.has(first.case)) newestKeys.set(first.case, key);
      cases.push({ key, name: first.case, results, column });
    }
    const row = rowOf(
      contender,
      cases.toSorted((left, right) => left.column.index - right.column.index),
      table,
    );
    // A result on a case that has been changed since earns no points.
    const current = objective.hasGroups ? cases.filter(({ name, key }) => newestKeys.get(name) === key) : [];
    row.points = objective.pointsOf(current.flatMap(({ results }) => results));
    table.rows.push(row);
  }
  return table;
}
