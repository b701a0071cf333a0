import * as path from 'node:path';
import { UserError } from '../../common/errors/user-error.ts';
import { shortenPaths } from '../../common/text/paths.ts';
import { importBests } from '../../import/bests.ts';
import { applyChoices, chooseName, type ImportChoices } from '../../import/choices.ts';
import { type Draft, solutionsOf } from '../../import/draft.ts';
import { checkProblemName } from '../../import/names.ts';
import { withDraft } from '../../import/recognise.ts';
import { filesOf, withAdditions, withStaged } from '../../import/write/additions.ts';
import { problemImportedFrom, readRecord, recordOf, writeRecord } from '../../import/write/import-record.ts';
import { applyUpdate } from '../../import/write/update.ts';
import type { ImportDocument } from '../../reports/json/types/documents.ts';
import { isTaken, makeFolder } from '../../runner/system/files.ts';
import { loadProblem } from '../../runner/workspace/problems.ts';
import type { Checked } from '../options/index.ts';
import { prepare } from '../plan/import/prepare.ts';
import type { Scope } from '../scope/scope.ts';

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

export async function perform(scope: Scope, options: Checked<'import'>): Promise<ImportDocument> {
  const source = scope.resolve(options.path);
  scope.distrustTools([]);
  const { workspace, signal } = scope;
  try {
    return await withDraft(
      source,
      workspace,
      (found) => importDraft(scope, source, found, options),
      options.scorer && scope.resolve(options.scorer),
    );
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof UserError) || error.option !== undefined) throw error;
    throw new UserError('import', `cannot import ${options.path}: ${error.message}`, error.hint);
  }
}
