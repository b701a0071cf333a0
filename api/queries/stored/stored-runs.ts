// Finds the stored runs that a command which only reads is asked about.
import * as path from 'node:path';
import { UserError } from '../../../common/errors/user-error.ts';
import type { RunHeader } from '../../../model/runs/records.ts';
import { findRuns, type RunFilter } from '../../../runner/history/read-runs.ts';
import { isFolder } from '../../../runner/system/files.ts';
import type { Solution } from '../../../runner/workspace/solutions/entry.ts';
import { findNamed, loadSolution } from '../../plan/solutions.ts';
import type { Scope } from '../../scope/scope.ts';
import { placeOf } from '../../versions/problem-history.ts';

/** The runs of a solution, of one version of it or of a problem, the newest first. */
export async function runsOf(
  scope: Scope,
  name: string | undefined,
  filter: RunFilter,
): Promise<RunHeader[]> {
  const { history, workspace } = scope;
  if (name === undefined) return findRuns(history, filter);
  if (findRuns(history, { problem: name, limit: 1 }).length > 0)
    return findRuns(history, { ...filter, problem: name });

  const runs: RunHeader[] = [];
  for (const found of findNamed(scope, name, filter.problem, true)) {
    const ofFile = findRuns(history, {
      ...filter,
      path: path.relative(workspace.root, found.file),
      limit: undefined,
    });
    const [latest] = ofFile;
    const version =
      found.revision !== undefined && latest
        ? (await loadSolution(scope, found, placeOf(scope, latest))).version
        : undefined;
    runs.push(...ofFile.filter((run) => version === undefined || run.version === version.hash));
  }
  return runs.toSorted((left, right) => right.id - left.id).slice(0, filter.limit);
}

export function nothingRun(name: string | undefined): UserError {
  return new UserError(
    'history',
    name === undefined ? 'nothing has been run here yet' : `${name} has not been run yet`,
    'Start with: arbiter run',
  );
}

/** Loads a solution for a command that needs only its text. Its problem is whichever it was last run on. */
export async function loadKnownSolution(scope: Scope, name: string): Promise<Solution> {
  const [found, another] = findNamed(scope, name, undefined);
  if (!found || another) throw new UserError('history', `"${name}" stands for several solutions`);
  const [latest] = findRuns(scope.history, {
    path: path.relative(scope.workspace.root, found.file),
    limit: 1,
  });
  const place = latest && placeOf(scope, latest);
  return loadSolution(scope, found, {
    ...(place?.cases === undefined || isFolder(place.cases) ? place : {}),
    bringsInput: true,
  });
}

export function storedRun(scope: Scope, id: number): RunHeader {
  const [run] = findRuns(scope.history, { id });
  if (!run) throw new UserError('history', `there is no run ${id}`, 'arbiter history lists them.');
  return run;
}
