// What a dashboard may run: only the workspace's own files.
import * as path from 'node:path';
import { uniqueBy } from '../../../common/collections.ts';
import { attempt, optionError, UserError } from '../../../common/errors/user-error.ts';
import type { RunHeader } from '../../../model/runs/records.ts';
import { findRuns, knownSolutions } from '../../../runner/history/read-runs.ts';
import { isFile, isWithin, realPath } from '../../../runner/system/files.ts';
import { problemNames } from '../../../runner/workspace/problems.ts';
import { mentions } from '../../../runner/workspace/solutions/entry.ts';
import { allSolutions } from '../../../runner/workspace/solutions/find.ts';
import { homeProblemOf } from '../../../runner/workspace/solutions/problem-choice.ts';
import type { Checked } from '../../options/index.ts';
import { conditionOn } from '../../plan/expressions.ts';
import type { Scope } from '../../scope/scope.ts';
import { placeOf } from '../../versions/problem-history.ts';
import { loadKnownSolution, storedRun } from '../stored/stored-runs.ts';
import { factNamesOf, historyOfProblem } from './versions.ts';

export interface OwnSolution {
  problem: string;
  /** The solution's path from the workspace's root. */
  path: string;
  /** False for a solution that only the history has. */
  exists: boolean;
}

/** A problem with no solution or a broken config must not hide the others. */
function solutionsOnDisk({ workspace }: Scope, problem: string): string[] {
  const found = attempt(() => allSolutions(workspace, problem));
  return found instanceof UserError ? [] : found.map(({ file }) => path.relative(workspace.root, file));
}

/**
 * The solutions under solutions/, and those elsewhere in the workspace that have been run. The one run last comes
 * first.
 */
function ownSolutions(scope: Scope): OwnSolution[] {
  const { root } = scope.workspace;
  const onDisk = problemNames(scope.workspace).flatMap((problem) =>
    solutionsOnDisk(scope, problem).map((file) => ({ problem, path: file })),
  );
  return uniqueBy([...knownSolutions(scope.history), ...onDisk], (own) => `${own.problem}\0${own.path}`)
    .filter((own) => isWithin(root, path.resolve(root, own.path)))
    .map((own) => ({ ...own, exists: isFile(path.resolve(root, own.path)) }));
}

/** The workspace's problems and solutions. Those that were run last come first. */
export function ownWorkspace(scope: Scope): { root: string; problems: string[]; solutions: OwnSolution[] } {
  const { workspace, history } = scope;
  const run = knownSolutions(history).map(({ problem }) => problem);
  return {
    root: workspace.root,
    problems: [...new Set([...run, ...problemNames(workspace)])],
    solutions: ownSolutions(scope),
  };
}

function checkOwnSolution(scope: Scope, file: string): void {
  if (!ownSolutions(scope).some((own) => own.path === file))
    throw new UserError('solution', `${file} is not one of this workspace's solutions`);
}

function checkOwnFile({ workspace: { root } }: Scope, option: string, name: string): void {
  const file = path.resolve(root, name);
  if (!isFile(file) || !isWithin(realPath(root), realPath(file)))
    throw optionError(option, `there is no file ${name} in this workspace`);
}

/** A parameter is an environment variable, and one such as LD_PRELOAD would bring in other code. */
async function checkOwnParams(scope: Scope, solutions: string[], settings: string[]): Promise<void> {
  let names = settings.map((setting) => setting.split('=', 1)[0] ?? '');
  for (const solution of names.length > 0 ? solutions : []) {
    const { version } = await loadKnownSolution(scope, solution);
    names = names.filter((name) => !mentions(version, name));
  }
  if (names.length > 0) throw optionError('param', `the source never mentions ${names.join(' or ')}`);
}

/** The options that put a solution with that problem, where its folder does not. */
function placeWith(scope: Scope, problem: string, file: string): { problem?: string; cases?: string } {
  const { workspace } = scope;
  if (homeProblemOf(workspace, path.resolve(workspace.root, file)) === problem) return {};
  const [latest] = findRuns(scope.history, { problem, path: file, limit: 1 });
  const place = latest && placeOf(scope, latest);
  return { problem: place?.problem, cases: place?.cases && scope.display(place.cases) };
}

/** A stored run, if it is of one of the workspace's solutions. */
export function ownRun(scope: Scope, id: number): RunHeader {
  const run = storedRun(scope, id);
  checkOwnSolution(scope, run.path);
  return run;
}

/** Generated cases have no features until it is their operation's turn, so a wrong name is caught by the stored ones. */
function checkFeatures(scope: Scope, name: string, where: string): void {
  if (findRuns(scope.history, { problem: name, purposes: ['run'], compiled: true, limit: 1 }).length > 0)
    conditionOn(new Set(factNamesOf(scope, historyOfProblem(scope, name))), where);
}

/** Refuses a request that would run anything but the workspace's own. Returns the options that name what it runs. */
export async function checkOwnRequest(
  scope: Scope,
  problem: string,
  chosen: { path: string; revision?: string | undefined }[],
  {
    reference,
    generator,
    checker,
    where,
    param = [],
  }: Pick<Checked<'stress'>, 'reference' | 'generator' | 'checker' | 'where' | 'param'>,
): Promise<{ solutions: string[]; problem?: string; cases?: string }> {
  const solutions = chosen.map(({ path: file, revision }) => {
    checkOwnSolution(scope, file);
    return revision === undefined ? file : `${file}@${revision}`;
  });
  if (reference !== undefined) checkOwnSolution(scope, reference);
  if (generator !== undefined) checkOwnFile(scope, 'generator', generator);
  if (checker !== undefined) checkOwnFile(scope, 'checker', checker);
  if (where !== undefined) checkFeatures(scope, problem, where);
  await checkOwnParams(scope, solutions, param);
  return { solutions, ...(chosen[0] ? placeWith(scope, problem, chosen[0].path) : { problem }) };
}
