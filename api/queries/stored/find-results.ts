// Finds the stored results of one command, or of one case.
import { summarise } from '../../../analysis/summary.ts';
import { optionError, UserError } from '../../../common/errors/user-error.ts';
import { suggest } from '../../../common/text/suggest.ts';
import { withoutGenArgs } from '../../../model/problem/gen-args.ts';
import type { ResultRecord, RunRecord } from '../../../model/runs/records.ts';
import { withResults } from '../../../runner/history/read-runs.ts';
import { caseName } from '../../../runner/workspace/cases/layout/index.ts';
import { isFailure } from '../../../scorer/problem.ts';
import type { ResultsOptions, ViewOptions } from '../../options/names.ts';
import { Scope } from '../../scope/scope.ts';
import { withCurrentFeatures } from '../../versions/features.ts';
import { selectResults } from './select-results.ts';
import { nothingRun, runsOf } from './stored-runs.ts';

/** The runs that match, of the latest command that has any. */
async function latestRuns(
  scope: Scope,
  { run, solution, problem }: ResultsOptions,
  withCase?: string,
): Promise<RunRecord[]> {
  const filter = { id: run, problem, withCase };
  const [latest] = await runsOf(scope, solution, { ...filter, limit: 1 });
  const headers = latest ? await runsOf(scope, solution, { ...filter, batch: latest.batch }) : [];
  return headers.toReversed().map((header) => withCurrentFeatures(scope, withResults(scope.history, header)));
}

export async function chosenRuns(scope: Scope, options: ResultsOptions): Promise<RunRecord[]> {
  const runs = await latestRuns(scope, options);
  if (runs.length > 0) return runs;
  throw options.run === undefined
    ? nothingRun(options.solution ?? options.problem)
    : optionError('run', `there is no run ${options.run}`);
}

function onlyCase(runs: RunRecord[], name: string): RunRecord[] {
  const isExact = runs.some(({ results }) => results.some((result) => result.case === name));
  const isNamed = (result: ResultRecord): boolean =>
    (isExact ? result.case : withoutGenArgs(result.case)) === name;
  return runs
    .map((run) => ({ ...run, results: run.results.filter(isNamed) }))
    .filter(({ results }) => results.length > 0);
}

/** Finds a case in the latest runs, or else in the latest runs that have it. */
export async function findCase(scope: Scope, name: string, options: ResultsOptions): Promise<RunRecord[]> {
  const latest = await chosenRuns(scope, options);
  const spellings = [name, caseName(name), `seed-${name}`];
  const found = spellings.map((spelling) => onlyCase(latest, spelling)).find((runs) => runs.length > 0);
  if (found) return found;
  for (const spelling of new Set(spellings)) {
    const runs = onlyCase(await latestRuns(scope, options, spelling), spelling);
    if (runs.length > 0) return runs;
  }
  const known = [...new Set(latest.flatMap(({ results }) => results.map((result) => result.case)))];
  throw new UserError(
    'history',
    `no case "${name}" has been run${options.run === undefined ? '' : ` in run ${options.run}`}`,
    suggest(name, known, 'cases'),
  );
}

/**
 * Chooses a result of the last run that matches: the named case, or the first in the order asked for, or else the
 * worst.
 */
export async function chooseResult(
  scope: Scope,
  options: ViewOptions,
): Promise<{ run: RunRecord; result: ResultRecord }> {
  const { where, sort, reverse } = options;
  if (options.case !== undefined && (where ?? sort ?? reverse) !== undefined)
    throw optionError(where === undefined ? 'sort' : 'where', 'it chooses a case, and one is named already');
  const runs =
    options.case === undefined
      ? selectResults(await chosenRuns(scope, options), { where, sort: sort ?? 'relative', reverse })
      : await findCase(scope, options.case, options);
  const run = runs.findLast(({ results }) => results.length > 0);
  const shown = run ? [...summarise(run).cases.values()].map((summary) => summary.shown) : [];
  const failure =
    sort === undefined && !reverse ? shown.find(({ verdict }) => isFailure(verdict)) : undefined;
  const result = failure ?? shown[0];
  if (!run || !result) throw new UserError('history', 'that run has no results');
  if (runs.length > 1)
    scope.warn(`this is ${run.solution} (run ${run.id}); choose another with --solution or --run`);
  return { run, result };
}
