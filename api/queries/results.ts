// The stored results of one command, down to the bytes of one case.
import type { Findings } from '../../analysis/findings.ts';
import { summarise } from '../../analysis/summary.ts';
import { optionError, UserError } from '../../common/errors/user-error.ts';
import { suggest } from '../../common/text/suggest.ts';
import { withoutGenArgs } from '../../model/problem/gen-args.ts';
import { STANDARD_ARTEFACTS } from '../../model/problem/kept-files.ts';
import { converses, passesOf } from '../../model/problem/tool-spec.ts';
import type { ResultRecord, RunRecord } from '../../model/runs/records.ts';
import { readStored } from '../../runner/history/read-results.ts';
import { withResults } from '../../runner/history/read-runs.ts';
import { caseName } from '../../runner/workspace/cases/layout/index.ts';
import { isFailure } from '../../scorer/problem.ts';
import { runJson } from '../json/runs.ts';
import { type Checked, required } from '../options/check-options.ts';
import { type Detailed, withDetails } from '../session/details.ts';
import type { Scope } from '../session/scope.ts';
import type { Artefact, ShowDocument } from '../types/documents.ts';
import type {
  ArtefactOptions,
  CaseOptions,
  ResultsOptions,
  SelectionOptions,
  ViewOptions,
} from '../types/options.ts';
import { withCurrentFeatures } from './features.ts';
import { commandFindings } from './findings.ts';
import { cleanedAway, RunPictures } from './pictures.ts';
import { selectResults } from './select-results.ts';
import { nothingRun, runsOf } from './stored-runs.ts';

/** All that the latest command ran, of the runs that match. */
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

async function chosenRuns(scope: Scope, options: ResultsOptions): Promise<RunRecord[]> {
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

/** In the latest runs, or else in the latest ones that have it. */
async function findCase(scope: Scope, name: string, options: ResultsOptions): Promise<RunRecord[]> {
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

export async function queryResults(
  scope: Scope,
  options: Checked<ResultsOptions & SelectionOptions>,
): Promise<Detailed<ShowDocument, Findings>> {
  const runs = selectResults(await chosenRuns(scope, options), options);
  const [first] = runs;
  const tuning = first?.purpose === 'tune' ? commandFindings(scope, first.id).tuning : undefined;
  return withDetails({ schema: 1, runs: runs.map(runJson) }, { runs, tuning });
}

export async function queryCase(
  scope: Scope,
  options: Checked<CaseOptions>,
): Promise<Detailed<ShowDocument, Findings>> {
  const runs = await findCase(scope, required('case', options.case), options);
  return withDetails({ schema: 1, runs: runs.map(runJson) }, { runs });
}

/** Of several runs, the last. With no case named: the first in the order asked for, or else the worst. */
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

/** Of several runs that have the case, the last. */
export async function queryArtefact(
  scope: Scope,
  options: Checked<ArtefactOptions>,
): Promise<Detailed<Artefact, { runs: number }>> {
  const name = required('artefact', options.artefact);
  const runs = await (options.case === undefined
    ? chosenRuns(scope, options)
    : findCase(scope, options.case, options));
  const run = runs.at(-1);
  const [only, another] = run ? summarise(run).cases.values() : [];
  if (!run || !only || another)
    throw new UserError(
      'history',
      '--print needs a case',
      `For example: arbiter show ${only?.name ?? '1'} --print ${name}`,
    );
  const known = [...STANDARD_ARTEFACTS, ...(run.setup.rules.keepFiles ?? [])];
  if (!known.includes(name))
    throw new UserError(
      'invalid-value',
      `run ${run.id} keeps nothing named "${name}"`,
      `It has ${known.join(', ')}. keep_files in problem.toml adds a solution's files.`,
    );
  if (name === 'answer' && only.shown.answer === null)
    throw new UserError('history', `case ${only.name} has no answer file`);
  const bytes =
    name === 'picture'
      ? await new RunPictures(scope, run).pictureOf(only.shown)
      : readStored(scope.history, run, only.shown, name);
  const { scorer } = run.setup.rules;
  // A case that was played by hand has one all the same.
  if (name === 'transcript' && !bytes?.length && !converses(scorer) && passesOf(scorer) === 1)
    throw new UserError('history', `case ${only.name} has no transcript: its problem is not interactive`);
  if (!bytes) throw cleanedAway(run, name);
  return withDetails({ run: run.id, solution: run.solution, case: only.name, bytes }, { runs: runs.length });
}
