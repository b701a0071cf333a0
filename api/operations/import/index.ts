import * as path from 'node:path';
import { forOption, UserError } from '../../../common/errors/user-error.ts';
import { shortenPaths } from '../../../common/text/paths.ts';
import { parseDuration, parseSize } from '../../../common/text/units.ts';
import { importBests } from '../../../import/bests.ts';
import { applyChoices, chooseName, type ImportChoices } from '../../../import/choices.ts';
import {
  type Draft,
  joinValidators,
  renderConfig,
  solutionsOf,
  type Validator,
} from '../../../import/draft.ts';
import { checkProblemName } from '../../../import/names.ts';
import { withDraft } from '../../../import/recognise.ts';
import { deriveTimeLimit } from '../../../import/time-limit.ts';
import { tryTools } from '../../../import/try/tools.ts';
import { validatorFault } from '../../../import/try/validator.ts';
import { filesOf, type StagedProblem, withAdditions, withStaged } from '../../../import/write/additions.ts';
import {
  problemImportedFrom,
  readRecord,
  recordOf,
  writeRecord,
} from '../../../import/write/import-record.ts';
import { applyUpdate } from '../../../import/write/update.ts';
import { isTaken, makeFolder, writeFile } from '../../../runner/system/files.ts';
import { scanCaseFolder } from '../../../runner/workspace/cases/folder.ts';
import { validatorName } from '../../../runner/workspace/config/overrides.ts';
import type { Generated } from '../../../runner/workspace/packages.ts';
import { loadProblem, type ProblemSetup } from '../../../runner/workspace/problems.ts';
import { type Checked, required } from '../../options/check-options.ts';
import type { Scope } from '../../session/scope.ts';
import type { ImportDocument } from '../../types/documents.ts';
import type { ImportOptions } from '../../types/options.ts';
import { generateMissingCases, type Reusable } from './generation.ts';
import { BatchStopwatch, type TimingMemory } from './timing.ts';

interface Importing extends StagedProblem {
  scope: Scope;
  name: string;
  draft: Draft;
  /** Submissions are timed in the sandbox. */
  sandbox?: boolean | undefined;
  memory?: TimingMemory;
  reusable?: Reusable | undefined;
}

/** Only ever replaces the problem.toml that this command has just written. */
function saveConfig({ scope, cases, draft }: Importing): void {
  writeFile(path.join(cases.path, 'problem.toml'), shortenPaths(scope.workspace.root, renderConfig(draft)));
}

async function buildTools(importing: Importing): Promise<void> {
  const { scope, name, draft, cases } = importing;
  scope.emit({ type: 'import-progress', stage: 'building-tools' });
  const { host, toolbox } = await scope.localMachine();
  const load = (): ProblemSetup => loadProblem(scope.workspace, name, cases.path);
  const notes = [];
  const { also = [], ...first } = draft.config.validator ?? {};
  const [working, kept]: [Validator[], Validator[]] = [[], []];
  for (const validator of draft.config.validator ? [first, ...also] : []) {
    draft.config.validator = validator;
    saveConfig(importing);
    const fault = await validatorFault(load, { host, toolbox }, scope.signal);
    const subject = `the input validator ${validatorName(validator)}`;
    if (!fault) working.push(validator);
    else if (fault.lacksTool) notes.push(`${subject} is not used: ${fault.message}`);
    else notes.push(`${subject} stops every run until it is mended or removed: ${fault.message}`);
    if (!fault?.lacksTool) kept.push(validator);
  }
  draft.config.validator = joinValidators(working);
  saveConfig(importing);
  notes.push(...(await tryTools(load(), draft, { host, toolbox }, scope.signal)));
  draft.config.validator = joinValidators(kept);
  draft.notes.push(...notes.map((note) => cases.asPublished(note)));
}

/** Settles what only trying the problem can, while it is still hidden. */
export async function prepare(
  importing: Importing,
): Promise<{ count: number; generated: Generated | undefined }> {
  const { scope, name, draft, cases, solutions } = importing;
  const warn = (message: string): void => scope.warn(solutions.asPublished(cases.asPublished(message)));
  const generated = await generateMissingCases(importing, () => saveConfig(importing));
  const count = scanCaseFolder(cases.path, warn).length;
  const { scorer, validator } = draft.config;
  if (scorer?.source ?? scorer?.command ?? validator) await buildTools(importing);
  if (draft.timing) {
    const problem = loadProblem(scope.workspace, name, cases.path);
    const stopwatch = new BatchStopwatch(scope, { ...importing, problem, folder: solutions.path, warn });
    const { timeLimit, notes } = await deriveTimeLimit(draft.timing, stopwatch);
    draft.config.time_limit = timeLimit ?? draft.config.time_limit;
    draft.notes.unshift(...notes);
  }
  saveConfig(importing);
  return { count, generated };
}

type Installed = Pick<ImportDocument, 'cases' | 'updated'> & { draft: Draft };

async function install(
  scope: Scope,
  source: string,
  name: string,
  found: Draft,
  choices: ImportChoices,
): Promise<Installed> {
  const draft = applyChoices(found, choices);
  const hint = 'Choose another name with --problem, or refresh an imported problem with --update.';
  let cases = 0;
  await withAdditions(
    scope.workspace.root,
    (additions) =>
      additions.addProblem({ name, ...filesOf(draft) }, hint, async (staged) => {
        cases = (await prepare({ scope, name, draft, ...staged })).count;
        writeRecord(staged.cases.path, recordOf(scope.workspace, source, choices, staged));
      }),
    scope.signal,
  );
  return { draft, cases };
}

/** The flags of the first import still hold, unless they are given anew. */
async function update(
  scope: Scope,
  source: string,
  name: string,
  found: Draft,
  given: ImportChoices,
): Promise<Installed> {
  const { workspace, signal } = scope;
  checkProblemName(name);
  const casesFolder = path.join(workspace.casesFolder, name);
  const solutionsFolder = path.join(workspace.solutionsFolder, name);
  const base = readRecord(casesFolder);
  const choices = { ...base.choices, ...given };
  const draft = applyChoices(found, choices);
  makeFolder(workspace.solutionsFolder);
  return withStaged(filesOf(draft), { casesFolder, solutionsFolder }, { signal }, async (staged) => {
    const { count: cases } = await prepare({ scope, name, draft, ...staged });
    signal.throwIfAborted();
    const { notes, ...changes } = applyUpdate(
      staged,
      base,
      recordOf(workspace, source, choices, staged),
      given,
    );
    draft.notes.push(...notes);
    const shown = (files: string[]): string[] => files.map((file) => scope.display(file));
    const { added, changed, removed, kept } = changes;
    const updated = {
      added: shown(added),
      changed: shown(changed),
      removed: shown(removed),
      kept: shown(kept),
    };
    return { draft, cases, updated };
  });
}

async function importDraft(
  scope: Scope,
  source: string,
  found: Draft,
  options: Checked<ImportOptions>,
): Promise<ImportDocument> {
  const { workspace } = scope;
  const known =
    options.update && options.problem === undefined ? problemImportedFrom(workspace, source) : undefined;
  const name = known ?? chooseName(found, source, workspace.root, options);
  const folder = path.join(workspace.casesFolder, name);
  const write = options.update && isTaken(folder) ? update : install;
  const { draft, cases, updated } = await write(scope, source, name, found, options);
  if (draft.bests?.size)
    await importBests(scope.writableHistory(), loadProblem(workspace, name), draft.bests, scope);
  return {
    schema: 1,
    problem: name,
    from: draft.origin,
    folder: scope.display(folder),
    cases,
    solutions: solutionsOf(draft),
    notes: draft.notes.map((note) => shortenPaths(scope.cwd, note)),
    ...(updated && { updated }),
  };
}

export async function importProblem(scope: Scope, options: Checked<ImportOptions>): Promise<ImportDocument> {
  const { timeLimit, memoryLimit } = options;
  if (timeLimit !== undefined) forOption('timeLimit', () => parseDuration(timeLimit));
  if (memoryLimit !== undefined) forOption('memoryLimit', () => parseSize(memoryLimit));
  const source = scope.resolve(required('path', options.path));
  scope.distrustTools([]);
  const { workspace, signal } = scope;
  try {
    return await withDraft(source, workspace, (found) => importDraft(scope, source, found, options));
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof UserError) || error.option !== undefined) throw error;
    throw new UserError('import', `cannot import ${options.path}: ${error.message}`, error.hint);
  }
}
