// From what the user typed to solution files.
import * as path from 'node:path';
import { uniqueBy } from '../../../common/collections.ts';
import { optionError, UserError } from '../../../common/errors/user-error.ts';
import { suggest } from '../../../common/text/suggest.ts';
import { languageOf } from '../../programs/languages/index.ts';
import { isFile, isFolder, isWithin, listFolder, listPaths, statOf } from '../../system/files.ts';
import { isPackageFolder } from '../package-marks.ts';
import { hasProblem, loadProblem, problemNames, unknownProblem } from '../problems.ts';
import type { Workspace } from '../workspace.ts';
import { problemOfFile } from './file-names.ts';
import { type LooseSource, looseSources, sourcesIn } from './loose-sources.ts';
import { libraryTest, nonSolutionTest } from './non-solutions.ts';
import { homeProblemOf, impliedPackage } from './problem-choice.ts';
import { SAMPLED_DEPTH, sampledSources } from './sampled.ts';

export interface FoundSolution {
  file: string;
  /** Whether the user named this file itself, and not its problem or folder. */
  named: boolean;
  /** The X of NAME@X. */
  revision?: string | undefined;
}

export interface SolutionLookup {
  /** The problem to prefer when several have a solution of that name. */
  problem?: string | undefined;
  /** Files that the history knows, which may be gone from the disk. */
  remembered?: string[] | undefined;
}

function solutionsIn(workspace: Workspace, folder: string): string[] {
  const problem = homeProblemOf(workspace, path.join(folder, 'file'));
  const { languages, solutions } =
    problem === undefined ? { ...workspace, solutions: {} } : loadProblem(workspace, problem);

  // A subfolder may hold anything, so a solution there counts only if problem.toml names it.
  const nested = Object.keys(solutions)
    .filter((name) => name.includes('/'))
    .map((name) => path.join(workspace.solutionsFolder, problem ?? '', name))
    .filter((file) => isWithin(folder, file) && isFile(file));
  const own = sourcesIn(folder, languages);
  return nested.some((file) => path.dirname(file) === folder) ? nested : [...own, ...nested];
}

function problemFolders({ solutionsFolder }: Workspace, only?: string): string[] {
  return listPaths(solutionsFolder, isFolder).filter(
    (folder) => only === undefined || path.basename(folder) === only,
  );
}

/** The files under solutions/. It reads no config, so that one problem's broken file cannot block another problem. */
export function everyFile(workspace: Workspace): string[] {
  return problemFolders(workspace).flatMap((folder) => listPaths(folder, isFile));
}

function withoutExtension(file: string): string {
  return file.slice(0, file.length - path.extname(file).length);
}

function otherTest(workspace: Workspace): (file: string) => boolean {
  const isOther = nonSolutionTest(workspace);
  return (file) =>
    isFile(file) &&
    isOther(
      file,
      homeProblemOf(workspace, file) ?? problemOfFile(workspace.root, file, problemNames(workspace)),
    );
}

function findFile(workspace: Workspace, name: string, lookup: SolutionLookup): string | undefined {
  const typed = path.resolve(workspace.cwd, name);
  if (isFile(typed) || lookup.remembered?.includes(typed)) return typed;
  const here = sourcesIn(path.resolve(workspace.cwd), workspace.languages);
  const candidates = new Set([...everyFile(workspace), ...here, ...(lookup.remembered ?? [])]);
  let matches = [...candidates].filter((file) =>
    [file, withoutExtension(file)].some((form) => form.endsWith(`/${name}`)),
  );
  const isOther = otherTest(workspace);
  const preferences = [
    (file: string): boolean =>
      homeProblemOf(workspace, file) === lookup.problem && lookup.problem !== undefined,
    (file: string): boolean => languageOf(file, workspace.languages) !== undefined,
    isFile,
    (file: string): boolean => !isOther(file),
  ];
  for (const isPreferred of preferences)
    if (matches.length > 1 && matches.some(isPreferred)) matches = matches.filter(isPreferred);
  if (matches.length <= 1) return matches[0];
  throw new UserError(
    'solution',
    `"${name}" could be ${matches.join(' or ')}`,
    'Add its folder or its extension.',
  );
}

function findGroup(workspace: Workspace, name: string): FoundSolution[] | undefined {
  if (isFile(path.resolve(workspace.cwd, name))) return undefined;
  if (path.resolve(workspace.cwd, name) === workspace.solutionsFolder)
    return allSolutions(workspace, undefined);
  const isOther = otherTest(workspace);
  for (const folder of [path.join(workspace.solutionsFolder, name), path.resolve(workspace.cwd, name)]) {
    const files = isFolder(folder) ? solutionsIn(workspace, folder).filter((file) => !isOther(file)) : [];
    if (files.length > 0) return files.map((file) => ({ file, named: false }));
  }
  return undefined;
}

function notFound(workspace: Workspace, name: string): UserError {
  if (isFolder(path.resolve(workspace.cwd, name)))
    return new UserError(
      'solution',
      `the folder ${name} holds no solution`,
      'A folder of cases goes after --cases.',
    );
  if (hasProblem(workspace, name))
    return new UserError('solution', `problem ${name} has no solution in solutions/${name}`);
  const known = [...everyFile(workspace), ...problemFolders(workspace)].map((file) => path.basename(file));
  return new UserError(
    'solution',
    `cannot find the solution ${name}: no such file, here or under solutions/`,
    suggest(path.basename(name), known, 'solutions and problems'),
  );
}

export function findSolutions(workspace: Workspace, name: string, lookup: SolutionLookup): FoundSolution[] {
  const group = name === '' ? undefined : findGroup(workspace, name);
  if (group) return group;
  const current = findFile(workspace, name, lookup);
  if (current !== undefined) return [{ file: current, named: true }];
  // A file's name and a git revision may both hold an @.
  for (const { index } of name.matchAll(/(?<=.)@(?=.)/g)) {
    const file = findFile(workspace, name.slice(0, index), lookup);
    if (file !== undefined) return [{ file, named: true, revision: name.slice(index + 1) }];
  }
  const loose = hasProblem(workspace, name) ? looseSolutions(workspace, name, []) : [];
  if (loose.length > 0) return loose.map((file) => ({ file, named: false }));
  throw notFound(workspace, name);
}

/**
 * The solutions outside solutions/, for one problem or for all, skipping problems that have a `placed` one inside. A
 * workspace's only problem takes any source if none is named after it.
 */
function looseSolutions(workspace: Workspace, problem: string | undefined, placed: string[]): string[] {
  const isOther = nonSolutionTest(workspace);
  const settled = new Set(placed.map((file) => homeProblemOf(workspace, file)));
  const problems = problemNames(workspace);
  const wanted = problems.filter((name) => name === (problem ?? name) && !settled.has(name));
  if (wanted.length === 0) return [];
  const sources = looseSources(workspace);
  const solutionsOf = (name: string, among: LooseSource[]): string[] =>
    among.map(({ file }) => file).filter((file) => !isOther(file, name));
  return wanted.flatMap((name) => {
    const own = solutionsOf(
      name,
      sources.filter((source) => source.problem === name),
    );
    return own.length === 0 && placed.length === 0 && problems.length === 1
      ? solutionsOf(name, sources)
      : own;
  });
}

/** Adds the solutions outside solutions/. In a subfolder whose solutions have their samples, only those count. */
function withSampled(workspace: Workspace, problem: string | undefined, placed: string[]): string[] {
  const isOther = nonSolutionTest(workspace);
  const sampled =
    problem === undefined ? sampledSources(workspace, placed.length > 0 ? 0 : SAMPLED_DEPTH) : [];
  const own = sampled.filter((source) => !isOther(source.file, source.problem)).map(({ file }) => file);
  if (workspace.cwd !== workspace.root && own.length > 0) return own;
  return [...new Set([...placed, ...looseSolutions(workspace, problem, placed), ...own])];
}

export function allSolutions(workspace: Workspace, problem: string | undefined): FoundSolution[] {
  const isOther = otherTest(workspace);
  const placed = problemFolders(workspace, problem)
    .flatMap((folder) => solutionsIn(workspace, folder))
    .filter((file) => !isOther(file));
  const files = withSampled(workspace, problem, placed);
  if (files.length > 0) return files.map((file) => ({ file, named: false }));
  if (problem !== undefined)
    throw hasProblem(workspace, problem) ? notFound(workspace, problem) : unknownProblem(workspace, problem);
  const [example] = problemNames(workspace);
  const [inner] = example === undefined ? listFolder(workspace.cwd, isPackageFolder) : [];
  if (inner !== undefined)
    throw new UserError(
      'solution',
      'this folder holds problem packages',
      `Check them all with arbiter verify, or run one: arbiter run --cases ${inner}`,
    );
  throw new UserError(
    'solution',
    `there are no solutions in ${workspace.solutionsFolder}/<problem>/`,
    example === undefined
      ? 'A file here counts if its samples lie beside it, as in test/. To judge one file: arbiter run a.cpp --cases DIR'
      : `A file here counts too if it is named like ${example}.cpp, and is not an unedited copy of your template.`,
  );
}

function submissionsAround(workspace: Workspace): LooseSource[] {
  const source = impliedPackage(workspace, workspace.cwd);
  const folders = source === undefined ? [] : listPaths(path.join(source, 'submissions'), isFolder);
  return folders
    .flatMap((folder) => sourcesIn(folder, workspace.languages))
    .map((file) => ({ file, problem: undefined }));
}

/** The most recently edited solution under solutions/, in the current folder, or wherever a bare `run` finds one. */
export function editedLast(workspace: Workspace, problem: string | undefined): FoundSolution {
  const placed = [...problemFolders(workspace, problem), workspace.cwd]
    .filter((folder) => isWithin(workspace.solutionsFolder, folder))
    .flatMap((folder) => solutionsIn(workspace, folder))
    .map((file) => ({ file, problem: homeProblemOf(workspace, file) }));
  const loose = looseSources(workspace).filter((source) =>
    source.problem === undefined
      ? path.dirname(source.file) === workspace.cwd
      : source.problem === (problem ?? source.problem),
  );
  const inPackage = problem === undefined ? submissionsAround(workspace) : [];
  const sampled = problem === undefined ? sampledSources(workspace, SAMPLED_DEPTH) : [];
  const sources = [...placed, ...uniqueBy([...sampled, ...loose, ...inPackage], ({ file }) => file)].map(
    (source) => ({
      ...source,
      at: statOf(source.file)?.mtimeMs ?? 0,
    }),
  );
  const isLibrary = libraryTest(
    workspace,
    sources.map(({ file }) => file),
  );
  const isOther = nonSolutionTest(workspace);
  const [only, another] = problemNames(workspace);
  const assumed = problem ?? (another === undefined ? only : undefined);
  const latest = sources
    .toSorted((left, right) => right.at - left.at)
    .find(({ file, problem: own = assumed }) => !isOther(file, own) && !isLibrary(file));
  if (!latest) throw optionError('latest', 'there is no solution here or under solutions/');
  return { file: latest.file, named: true };
}
