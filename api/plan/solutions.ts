// From the names that a user gives to solutions with their text, earlier versions included.
import * as path from 'node:path';
import { optionError, UserError } from '../../common/errors/user-error.ts';
import { knownSolutions } from '../../runner/history/read-runs.ts';
import { isModuleOfAnother } from '../../runner/programs/library/index.ts';
import { placeSolution, readSolution, type Solution } from '../../runner/workspace/solutions/entry.ts';
import {
  allSolutions,
  editedLast,
  findSolutions,
  type FoundSolution,
} from '../../runner/workspace/solutions/find.ts';
import { onlySolution } from '../options/index.ts';
import type { Scope } from '../scope/scope.ts';
import {
  findInPackage,
  type FoundSubmission,
  type NamedSolutions,
  openPackage,
  openWholePackage,
  type SolutionFlags,
} from './packages.ts';
import { withComparison, withGenArgs } from './problem-options.ts';

/** With `remembering`, a file that is gone from the disk is still found if it has been run. */
export function findNamed(
  scope: Scope,
  name: string,
  problem: string | undefined,
  remembering = name.includes('@'),
): FoundSolution[] {
  const { workspace } = scope;
  const remembered = remembering
    ? knownSolutions(scope.history).map((known) => path.resolve(workspace.root, known.path))
    : [];
  return findSolutions(workspace, name, { problem, remembered });
}

/** The named solutions. With no name, these are all solutions, or with `latest` the one edited last. */
export function findAll(
  scope: Scope,
  { solutions: names, problem, latest }: NamedSolutions,
): FoundSolution[] {
  if (latest && names.length > 0) throw optionError('latest', 'it chooses the solution itself, so name none');
  if (latest) return [editedLast(scope.workspace, problem)];
  if (names.length === 0) return allSolutions(scope.workspace, problem);
  return names.flatMap((name) => findNamed(scope, name, problem));
}

export async function loadSolution(
  scope: Scope,
  found: FoundSolution,
  flags: SolutionFlags,
): Promise<Solution> {
  const source = await openPackage(scope, flags, found.file);
  const file = source?.solutions.find(({ origin }) => origin === found.file)?.file ?? found.file;
  const own = placeSolution(
    scope.workspace,
    { ...found, file },
    { ...flags, cases: source?.path ?? flags.cases },
  );
  const placed = { ...own, problem: withGenArgs(withComparison(own.problem, flags), flags) };
  if (found.revision === undefined) return readSolution(scope.workspace, placed, flags);
  const { readRevision } = await import('./revisions.ts');
  return { ...placed, ...(await readRevision(scope, placed, found.revision, flags)) };
}

async function findWithPackages(scope: Scope, flags: NamedSolutions): Promise<FoundSubmission[]> {
  const whole = await openWholePackage(scope, flags);
  if (whole) return whole.solutions.map(({ file }) => ({ file, named: false, cases: whole.path }));
  if (flags.latest || flags.solutions.length === 0) return findAll(scope, flags);
  const all: FoundSubmission[] = [];
  for (const name of flags.solutions) {
    const submissions = await findInPackage(scope, flags, name);
    all.push(...(submissions.length > 0 ? submissions : findNamed(scope, name, flags.problem)));
  }
  return all;
}

export async function loadSolutions(scope: Scope, flags: NamedSolutions): Promise<Solution[]> {
  const solutions: Solution[] = [];
  for (const { cases = flags.cases, ...found } of await findWithPackages(scope, flags))
    solutions.push(await loadSolution(scope, found, { ...flags, cases }));
  return solutions.filter((solution) => solution.named || !isModuleOfAnother(solution, solutions));
}

export async function loadOneSolution(scope: Scope, flags: NamedSolutions): Promise<Solution> {
  const name = onlySolution(flags);
  const [first, ...others] = findNamed(scope, name, flags.problem);
  if (first && others.length === 0) return loadSolution(scope, first, flags);
  throw new UserError(
    'solution',
    `"${name}" stands for several solutions`,
    `Name one, such as ${path.basename(first?.file ?? '')}.`,
  );
}
