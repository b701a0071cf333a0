// Finds the stored runs that a command which only reads is asked about.
import * as path from 'node:path';
import { UserError } from '../common/user-error.ts';
import { findRuns, type RunFilter } from '../runner/history/read-runs.ts';
import type { RunHeader } from '../runner/history/records.ts';
import type { Context } from './context.ts';
import { findNamed, loadSolution } from './solutions.ts';

/** Newest first. `name` may be a solution, a version of one, or a problem. */
export async function runsOf(
  context: Context,
  name: string | undefined,
  filter: RunFilter,
): Promise<RunHeader[]> {
  const { history, workspace } = context;
  if (name === undefined) return findRuns(history, filter);
  if (findRuns(history, { problem: name, limit: 1 }).length > 0)
    return findRuns(history, { ...filter, problem: name });

  const runs: RunHeader[] = [];
  for (const found of findNamed(context, name, filter.problem, true)) {
    const ofFile = findRuns(history, {
      ...filter,
      path: path.relative(workspace.root, found.file),
      limit: undefined,
    });
    const [latest] = ofFile;
    const version =
      found.revision !== undefined && latest
        ? (await loadSolution(context, found, placeOf(context, latest))).version
        : undefined;
    runs.push(...ofFile.filter((run) => version === undefined || run.version === version.hash));
  }
  return runs.toSorted((left, right) => right.id - left.id).slice(0, filter.limit);
}

/** The flags that put a solution with the problem that it had in this run. */
export function placeOf(
  { workspace }: Context,
  { setup: { flags }, purpose }: RunHeader,
): { problem: string | undefined; cases: string | undefined; bringsInput: boolean } {
  return {
    problem: flags.problem,
    cases: flags.cases && path.resolve(workspace.root, flags.cases),
    bringsInput: purpose === 'input',
  };
}

export function nothingRun(name: string | undefined): UserError {
  return new UserError(
    name === undefined ? 'nothing has been run here yet' : `${name} has not been run yet`,
    'Start with: arbiter run',
  );
}
