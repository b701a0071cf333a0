// From the names on a command line to solutions with their text, earlier versions included.
import * as path from 'node:path';
import { UserError } from '../common/user-error.ts';
import { placeSolution, readSolution, type Solution } from '../runner/entry.ts';
import { knownSolutions } from '../runner/history/read-runs.ts';
import type { JudgingFlags } from '../runner/history/records.ts';
import type { ProblemChoice } from '../runner/workspace/problem-choice.ts';
import {
  allSolutions,
  editedLast,
  findSolutions,
  type FoundSolution,
} from '../runner/workspace/solutions.ts';
import type { Context } from './context.ts';

export type SolutionFlags = JudgingFlags & ProblemChoice & { latest?: boolean | undefined };

/** With `remembering`, a file that is gone from the disk is still found if it has been run. */
export function findNamed(
  context: Context,
  name: string,
  problem: string | undefined,
  remembering = name.includes('@'),
): FoundSolution[] {
  const { workspace } = context;
  const remembered = remembering
    ? knownSolutions(context.history).map((known) => path.resolve(workspace.root, known.path))
    : [];
  return findSolutions(workspace, name, { problem, remembered });
}

/** With no name, every solution, or the one edited last. */
export function findAll(
  context: Context,
  names: string[],
  { problem, latest }: SolutionFlags,
): FoundSolution[] {
  if (latest && names.length > 0) throw new UserError('--latest chooses the solution itself, so name none');
  if (latest) return [editedLast(context.workspace, problem)];
  if (names.length === 0) return allSolutions(context.workspace, problem);
  return names.flatMap((name) => findNamed(context, name, problem));
}

export async function loadSolution(
  context: Context,
  found: FoundSolution,
  flags: SolutionFlags,
): Promise<Solution> {
  const placed = placeSolution(context.workspace, found, flags);
  if (found.revision === undefined) return readSolution(context.workspace, placed, flags);
  const { readRevision } = await import('./revisions.ts');
  return { ...placed, version: await readRevision(context, placed, found.revision, flags) };
}

export async function loadSolutions(
  context: Context,
  names: string[],
  flags: SolutionFlags,
): Promise<Solution[]> {
  const solutions: Solution[] = [];
  for (const found of findAll(context, names, flags))
    solutions.push(await loadSolution(context, found, flags));
  return solutions;
}

export async function loadOneSolution(
  context: Context,
  name: string,
  flags: SolutionFlags,
): Promise<Solution> {
  const [first, ...others] = findNamed(context, name, flags.problem);
  if (first && others.length === 0) return loadSolution(context, first, flags);
  throw new UserError(
    `"${name}" stands for several solutions`,
    `Name one, such as ${path.basename(first?.file ?? '')}.`,
  );
}
