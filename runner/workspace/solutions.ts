// From what the user typed to solution files.
import * as path from 'node:path';
import { suggest } from '../../common/suggest.ts';
import { UserError } from '../../common/user-error.ts';
import { languageOf } from '../build/languages/index.ts';
import { displayPath, isFile, isFolder, statOf } from '../files.ts';
import { homeProblemOf } from './problem-choice.ts';
import { hasProblem, loadProblem, unknownProblem } from './problems.ts';
import { listFolder, type Workspace } from './workspace.ts';

export interface FoundSolution {
  file: string;
  /** Asked for by itself, and not as one of a problem's or a folder's. */
  named: boolean;
  /** The X of NAME@X. */
  revision?: string | undefined;
}

export interface Search {
  /** Settles a name that several problems share. */
  problem?: string | undefined;
  /** Files that the history knows, which may be gone from the disk. */
  remembered?: string[] | undefined;
}

function solutionsIn(workspace: Workspace, folder: string): string[] {
  const problem = homeProblemOf(workspace, path.join(folder, 'file'));
  const { languages } = problem === undefined ? workspace : loadProblem(workspace, problem);
  const isSolution = (file: string): boolean => isFile(file) && languageOf(file, languages) !== undefined;
  return listFolder(folder, isSolution).map((name) => path.join(folder, name));
}

function problemFolders({ solutionsFolder }: Workspace, only?: string): string[] {
  return listFolder(solutionsFolder, isFolder)
    .filter((name) => only === undefined || name === only)
    .map((name) => path.join(solutionsFolder, name));
}

/** Reads no config, so that one problem's broken file does not stand in the way of another problem. */
export function everyFile(workspace: Workspace): string[] {
  return problemFolders(workspace).flatMap((folder) =>
    listFolder(folder, isFile).map((name) => path.join(folder, name)),
  );
}

function withoutExtension(file: string): string {
  return file.slice(0, file.length - path.extname(file).length);
}

function findFile(workspace: Workspace, name: string, search: Search): string | undefined {
  const typed = path.resolve(name);
  if (isFile(typed) || search.remembered?.includes(typed)) return typed;
  const here = listFolder('.', (file) => isFile(file) && languageOf(file, workspace.languages) !== undefined);
  const candidates = new Set([
    ...everyFile(workspace),
    ...here.map((file) => path.resolve(file)),
    ...(search.remembered ?? []),
  ]);
  let matches = [...candidates].filter((file) =>
    [file, withoutExtension(file)].some((form) => form.endsWith(`/${name}`)),
  );
  const preferences = [
    (file: string): boolean =>
      homeProblemOf(workspace, file) === search.problem && search.problem !== undefined,
    (file: string): boolean => languageOf(file, workspace.languages) !== undefined,
    isFile,
  ];
  for (const isPreferred of preferences) if (matches.some(isPreferred)) matches = matches.filter(isPreferred);
  if (matches.length <= 1) return matches[0];
  throw new UserError(
    `"${name}" could be ${matches.map(displayPath).join(' or ')}`,
    'Add its folder or its extension.',
  );
}

function findGroup(workspace: Workspace, name: string): FoundSolution[] | undefined {
  if (isFile(name)) return undefined;
  if (path.resolve(name) === workspace.solutionsFolder) return allSolutions(workspace, undefined);
  const folder = [path.join(workspace.solutionsFolder, name), path.resolve(name)].find(isFolder);
  const files = folder === undefined ? [] : solutionsIn(workspace, folder);
  return files.length > 0 ? files.map((file) => ({ file, named: false })) : undefined;
}

function notFound(workspace: Workspace, name: string): UserError {
  if (isFolder(name))
    return new UserError(`the folder ${name} holds no solution`, 'A folder of cases goes after --cases.');
  if (hasProblem(workspace, name))
    return new UserError(`problem ${name} has no solution in solutions/${name}`);
  const known = [...everyFile(workspace), ...problemFolders(workspace)].map((file) => path.basename(file));
  return new UserError(
    `cannot find the solution ${name}: no such file, here or under solutions/`,
    suggest(path.basename(name), known, 'solutions and problems'),
  );
}

export function findSolutions(workspace: Workspace, name: string, search: Search): FoundSolution[] {
  const group = name === '' ? undefined : findGroup(workspace, name);
  if (group) return group;
  const current = findFile(workspace, name, search);
  if (current !== undefined) return [{ file: current, named: true }];
  // A file's name and a git revision may both hold an @.
  for (const { index } of name.matchAll(/(?<=.)@(?=.)/g)) {
    const file = findFile(workspace, name.slice(0, index), search);
    if (file !== undefined) return [{ file, named: true, revision: name.slice(index + 1) }];
  }
  throw notFound(workspace, name);
}

export function allSolutions(workspace: Workspace, problem: string | undefined): FoundSolution[] {
  const files = problemFolders(workspace, problem).flatMap((folder) => solutionsIn(workspace, folder));
  if (files.length > 0) return files.map((file) => ({ file, named: false }));
  if (problem !== undefined)
    throw hasProblem(workspace, problem) ? notFound(workspace, problem) : unknownProblem(workspace, problem);
  throw new UserError(
    `there are no solutions in ${displayPath(workspace.solutionsFolder)}/<problem>/`,
    'To judge one file: arbiter run a.cpp --cases tests/',
  );
}

/** Of the solutions under solutions/ and those in the current folder. */
export function editedLast(workspace: Workspace, problem: string | undefined): FoundSolution {
  const editedAt = (file: string): number => statOf(file)?.mtimeMs ?? 0;
  const files = [...problemFolders(workspace, problem), process.cwd()].flatMap((folder) =>
    solutionsIn(workspace, folder),
  );
  const [file] = files.toSorted((left, right) => editedAt(right) - editedAt(left));
  if (file === undefined) throw new UserError('--latest: there is no solution here or under solutions/');
  return { file, named: true };
}
