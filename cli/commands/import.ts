import * as path from 'node:path';
import { plural, printable } from '../../common/printable.ts';
import { parseDuration, parseSize } from '../../common/units.ts';
import { inContext, UserError } from '../../common/user-error.ts';
import { scanCaseFolder } from '../../runner/cases/folder.ts';
import { displayPath, writeFile } from '../../runner/files.ts';
import type { RunRecord } from '../../runner/history/records.ts';
import { type Additions, withAdditions } from '../../runner/setup/additions.ts';
import { type Draft, renderConfig } from '../../runner/setup/draft.ts';
import { withDraft } from '../../runner/setup/recognise.ts';
import { chooseName, type ImportChoices, settle } from '../../runner/setup/settle.ts';
import { textFile } from '../../runner/setup/sources/tree.ts';
import { deriveTimeLimit, TIMING_LIMIT } from '../../runner/setup/time-limit.ts';
import { tryTools, validatorFault } from '../../runner/setup/try-tools.ts';
import { loadProblem, type ProblemSetup } from '../../runner/workspace/problems.ts';
import { type Context, withContext } from '../context.ts';
import { ExitCode } from '../exit-code.ts';
import { watchForInterrupt } from '../interrupt.ts';
import { invocation } from '../invocation.ts';
import { judgeAll } from '../judging.ts';
import { print, printJson, warn } from '../output.ts';
import { planRun } from '../run-plans.ts';

interface ImportOptions extends ImportChoices {
  json?: boolean;
}

interface Importing {
  context: Context;
  name: string;
  draft: Draft;
  signal: AbortSignal;
}

function folderOf({ context, name }: Importing): string {
  return path.join(context.workspace.casesFolder, name);
}

/** Only ever replaces the problem.toml that this command has just written. */
function saveConfig(importing: Importing): void {
  writeFile(path.join(folderOf(importing), 'problem.toml'), renderConfig(importing.draft));
}

async function buildTools(importing: Importing): Promise<void> {
  const { context, name, draft, signal } = importing;
  print('Building and trying its programs…', process.stderr);
  const { toolbox } = await context.localMachine();
  const load = (): ProblemSetup => loadProblem(context.workspace, name);
  const fault = draft.config.validator && (await validatorFault(load, draft, toolbox, signal));
  if (fault !== undefined) {
    draft.config.validator = undefined;
    saveConfig(importing);
  }
  draft.notes.push(...(await tryTools(context.workspace, name, draft, toolbox, signal)));
  if (fault !== undefined) draft.notes.push(`the input validator is not used: ${fault}`);
}

async function timeSolutions(
  { context, name, signal }: Importing,
  solutions: string[],
): Promise<RunRecord[]> {
  if (solutions.length === 0) return [];
  print('Timing the accepted submissions, which --time-limit would skip…', process.stderr);
  const files = solutions.map((solution) => path.join(context.workspace.solutionsFolder, name, solution));
  const planned = await planRun(context, files, { timeLimit: TIMING_LIMIT });
  // One whose compiler is missing is passed over.
  const entries = planned.entries.map((entry) => ({ ...entry, required: false }));
  try {
    const { runs } = await judgeAll(context, {
      purpose: 'run',
      options: { ...planned.options, queue: false },
      entries,
      quiet: true,
    });
    signal.throwIfAborted();
    return runs;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    warn(error.message);
    return [];
  }
}

async function install(importing: Importing, additions: Additions): Promise<void> {
  const { name, draft } = importing;
  const cases = new Map(draft.files).set('problem.toml', textFile(renderConfig(draft)));
  const solutions = draft.solutions ?? new Map();
  await additions.addProblem({ name, cases, solutions }, 'Choose another name with --problem.');
  const { scorer, validator } = draft.config;
  if (scorer?.source ?? scorer?.command ?? validator) await buildTools(importing);
  if (draft.timing) {
    const { timeLimit, notes } = deriveTimeLimit(
      draft.timing,
      await timeSolutions(importing, draft.timing.solutions),
    );
    draft.config.time_limit = timeLimit ?? draft.config.time_limit;
    draft.notes.unshift(...notes);
  }
  importing.signal.throwIfAborted();
  saveConfig(importing);
}

function report(importing: Importing, json: boolean | undefined): void {
  const { name, draft } = importing;
  const folder = displayPath(folderOf(importing));
  const cases = scanCaseFolder(folderOf(importing), warn).length;
  const solutions = [...(draft.solutions?.keys() ?? [])];
  if (json) {
    printJson({ problem: name, from: draft.origin, folder, cases, solutions, notes: draft.notes });
    return;
  }
  const contents = [cases > 0 ? plural(cases, 'case') : 'cases from seeds'];
  if (solutions.length > 0) contents.push(plural(solutions.length, 'solution'));
  const next = solutions.length > 0 ? name : `YOUR_SOLUTION --problem ${name}`;
  const lines = [
    `Imported ${draft.origin} as ${folder}: ${contents.join(', ')}`,
    ...draft.notes.map((note) => `note: ${note}`),
    `Next: ${invocation.join(' ')} run ${next}`,
  ];
  print(lines.map(printable).join('\n'));
}

async function bringIn(
  context: Context,
  source: string,
  options: ImportOptions,
  signal: AbortSignal,
): Promise<void> {
  const { root } = context.workspace;
  await withDraft(source, context.workspace, async (found) => {
    const name = chooseName(found, source, root, options);
    const importing = { context, name, draft: settle(found, options), signal };
    await withAdditions(root, (additions) => install(importing, additions), signal);
    report(importing, options.json);
  });
}

export async function main(source: string, options: ImportOptions): Promise<ExitCode> {
  const { timeLimit, memoryLimit } = options;
  if (timeLimit !== undefined) inContext('--time-limit', () => parseDuration(timeLimit));
  if (memoryLimit !== undefined) inContext('--memory-limit', () => parseSize(memoryLimit));
  const stop = watchForInterrupt();
  try {
    await withContext((context) => bringIn(context, path.resolve(source), options, stop.signal));
    return ExitCode.ok;
  } catch (error) {
    if (stop.signal.aborted) {
      warn('interrupted, so nothing was imported');
      return ExitCode.interrupted;
    }
    throw error instanceof UserError
      ? new UserError(`cannot import ${source}: ${error.message}`, error.hint)
      : error;
  }
}
