import * as path from 'node:path';
import { sum } from '../../common/collections.ts';
import { optionError, UserError } from '../../common/errors/user-error.ts';
import { shortenPaths } from '../../common/text/paths.ts';
import { plural } from '../../common/text/wording.ts';
import { importBests } from '../../import/bests.ts';
import { applyChoices, chooseName, type ImportChoices } from '../../import/choices.ts';
import { type Contest, findPackages } from '../../import/contest.ts';
import { type Draft, solutionsOf } from '../../import/draft.ts';
import { checkProblemName } from '../../import/names.ts';
import { withDraft } from '../../import/recognise.ts';
import { filesOf, withAdditions, withStaged } from '../../import/write/additions.ts';
import {
  problemImportedFrom,
  readRecord,
  recordedScorer,
  recordOf,
  writeRecord,
} from '../../import/write/import-record.ts';
import { applyUpdate } from '../../import/write/update.ts';
import { errorJson } from '../../reports/json/errors.ts';
import type { ImportDocument } from '../../reports/json/types/documents.ts';
import type { ErrorJson } from '../../reports/json/types/parts.ts';
import { isFolder, isTaken, makeFolder } from '../../runner/system/files.ts';
import { loadProblem } from '../../runner/workspace/problems.ts';
import type { Checked } from '../options/index.ts';
import { prepare } from '../plan/import/prepare.ts';
import { forCaller, type Scope } from '../scope/scope.ts';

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
  options: Checked<'import'>,
): Promise<ImportDocument> {
  const { workspace } = scope;
  const name = chooseName(found, source, workspace.root, options);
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

async function importOne(scope: Scope, options: Checked<'import'>): Promise<ImportDocument> {
  const source = scope.resolve(options.path);
  const { workspace, signal } = scope;
  try {
    const updated = options.update ? (options.problem ?? problemImportedFrom(workspace, source)) : undefined;
    const scorer = options.scorer
      ? scope.resolve(options.scorer)
      : updated && recordedScorer(workspace, updated);
    const chosen = { ...options, problem: options.problem ?? updated, scorer };
    return await withDraft(source, workspace, (found) => importDraft(scope, source, found, chosen), scorer);
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof UserError) || error.option !== undefined) throw error;
    throw new UserError('import', `cannot import ${options.path}: ${error.message}`, error.hint);
  }
}

/** A package that cannot be imported does not keep the others out. */
async function importContest(
  scope: Scope,
  { packages, notes }: Contest,
  options: Checked<'import'>,
): Promise<ImportDocument> {
  if (options.problem !== undefined)
    throw optionError(
      'problem',
      `${options.path} holds ${plural(packages.length, 'package')}`,
      'Name one of them, or leave it out.',
    );
  const problems: ImportDocument[] = [];
  const errors: ErrorJson[] = [];
  for (const [done, source] of packages.entries()) {
    const shown = scope.display(source);
    scope.emit({ type: 'package-started', path: shown, done, total: packages.length });
    try {
      problems.push(await importOne(scope, { ...options, path: shown }));
    } catch (error) {
      if (scope.signal.aborted && problems.length > 0) break;
      if (!(error instanceof UserError)) throw error;
      errors.push(errorJson(forCaller(error, scope.cwd)));
    }
  }
  return {
    schema: 1,
    problem: problems.map(({ problem }) => problem).join(' '),
    from: `a contest of ${plural(packages.length, 'package')}`,
    folder: scope.display(scope.workspace.casesFolder),
    cases: sum(problems.map(({ cases }) => cases)),
    solutions: problems.flatMap(({ problem, solutions }) => solutions.map((name) => `${problem}/${name}`)),
    notes,
    contest: { problems, errors },
  };
}

export async function perform(scope: Scope, options: Checked<'import'>): Promise<ImportDocument> {
  scope.distrustTools([]);
  // A source that cannot be read is refused in the usual words.
  const contest = await findPackages(scope.resolve(options.path)).catch((error: unknown) => {
    if (isFolder(scope.resolve(options.path))) throw error;
  });
  return contest && contest.packages.length + contest.notes.length > 1
    ? importContest(scope, contest, options)
    : importOne(scope, options);
}
