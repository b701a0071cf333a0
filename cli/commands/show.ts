import chalk from 'chalk';
import { suggest } from '../../common/suggest.ts';
import { UserError } from '../../common/user-error.ts';
import { summarise } from '../../reports/analysis/summary.ts';
import { runJson } from '../../reports/export/json.ts';
import { renderCase } from '../../reports/terminal/case.ts';
import { renderOrigin, renderRuns } from '../../reports/terminal/runs.ts';
import { paragraphs } from '../../reports/terminal/style.ts';
import { renderTuning } from '../../reports/terminal/tuning.ts';
import { caseName } from '../../runner/cases/layout.ts';
import { readStored } from '../../runner/history/read-results.ts';
import { withResults } from '../../runner/history/read-runs.ts';
import type { RunRecord } from '../../runner/history/records.ts';
import { converses } from '../../runner/tools/spec.ts';
import { type Context, withContext } from '../context.ts';
import { ExitCode } from '../exit-code.ts';
import { print, printJson, warn } from '../output.ts';
import { commandFindings } from '../report-findings.ts';
import { nothingRun, runsOf } from '../stored-runs.ts';

interface ShowOptions {
  run?: number;
  solution?: string;
  problem?: string;
  print?: string;
  all?: boolean;
  json?: boolean;
}

/** All that the latest command ran, of those that match. */
async function latestRuns(
  context: Context,
  { run, solution, problem }: ShowOptions,
  withCase?: string,
): Promise<RunRecord[]> {
  const filter = { id: run, problem, withCase };
  const [latest] = await runsOf(context, solution, { ...filter, limit: 1 });
  const headers = latest ? await runsOf(context, solution, { ...filter, batch: latest.batch }) : [];
  return headers.toReversed().map((header) => withResults(context.history, header));
}

function onlyCase(runs: RunRecord[], name: string): RunRecord[] {
  return runs
    .map((run) => ({ ...run, results: run.results.filter((result) => result.case === name) }))
    .filter(({ results }) => results.length > 0);
}

/** In the latest runs, or else in the latest ones that have it. */
async function findCase(
  context: Context,
  latest: RunRecord[],
  name: string,
  options: ShowOptions,
): Promise<RunRecord[]> {
  const spellings = [name, caseName(name), `seed-${name}`];
  const found = spellings.map((spelling) => onlyCase(latest, spelling)).find((runs) => runs.length > 0);
  const runs = found ?? onlyCase(await latestRuns(context, options, name), name);
  if (runs.length > 0) return runs;
  const known = [...new Set(latest.flatMap(({ results }) => results.map((result) => result.case)))];
  throw new UserError(
    `no case "${name}" has been run${options.run === undefined ? '' : ` in run ${options.run}`}`,
    suggest(name, known, 'cases'),
  );
}

function printRaw(context: Context, runs: RunRecord[], what: string): void {
  const run = runs.at(-1);
  const [only, another] = run ? summarise(run).cases.values() : [];
  if (!run || !only || another)
    throw new UserError(
      '--print needs a case',
      `For example: arbiter show ${only?.name ?? '1'} --print ${what}`,
    );
  if (what === 'answer' && only.shown.answer === null)
    throw new UserError(`case ${only.name} has no answer file`);
  if (what === 'transcript' && !converses(run.setup.rules.scorer))
    throw new UserError(`case ${only.name} has no transcript: its problem is not interactive`);
  const bytes = readStored(context.history, run, only.shown, what);
  if (!bytes)
    throw new UserError(`the ${what} of run ${run.id} was removed by arbiter clean`, 'Run the case again.');
  if (runs.length > 1 && what !== 'input' && what !== 'answer') {
    warn(`this is the ${what} of ${run.solution} (run ${run.id}); choose another with --solution or --run`);
  }
  process.stdout.write(bytes);
}

/** A tuning is told as it ended, unless its runs are asked for. */
function renderWhole(context: Context, runs: RunRecord[], { run, all }: ShowOptions): string {
  const [first] = runs;
  const tuning =
    first?.purpose === 'tune' && run === undefined && !all && commandFindings(context, first.id).tuning;
  return tuning ? renderTuning(tuning, context.screen()) : renderRuns(runs, context.screen(), all);
}

async function show(context: Context, name: string | undefined, options: ShowOptions): Promise<ExitCode> {
  const latest = await latestRuns(context, options);
  const [first] = latest;
  if (!first)
    throw options.run === undefined
      ? nothingRun(options.solution ?? options.problem)
      : new UserError(`--run: there is no run ${options.run}`);
  const runs = name === undefined ? latest : await findCase(context, latest, name, options);

  const screen = context.screen();
  if (options.print !== undefined) printRaw(context, runs, options.print);
  else if (options.json) printJson({ runs: runs.map(runJson) });
  else if (name === undefined)
    print(paragraphs([chalk.dim(renderOrigin(first)), renderWhole(context, runs, options)]));
  else
    print(
      paragraphs(
        runs.flatMap((run) =>
          [...summarise(run).cases.values()].map(({ shown }) => renderCase(run, shown, screen)),
        ),
      ),
    );
  return ExitCode.ok;
}

export function main(name: string | undefined, options: ShowOptions): Promise<ExitCode> {
  return withContext((context) => show(context, name, options));
}
