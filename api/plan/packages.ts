// `--cases` with a package: it is converted once for each command, and brings its own submissions.
import type { CaseSelection, JudgingFlags } from '../../model/options/stored.ts';
import { isWithin } from '../../runner/system/files.ts';
import { packageOf, type PackageSource } from '../../runner/workspace/packages.ts';
import type { FoundSolution } from '../../runner/workspace/solutions/find.ts';
import { homeProblemOf, type ProblemChoice } from '../../runner/workspace/solutions/problem-choice.ts';
import type { Scope } from '../scope/scope.ts';

const opened = new WeakMap<Scope, Map<string, Promise<PackageSource>>>();

/** Brings the package's conversion up to date. Undefined if `cases` names none. */
export async function openPackage(
  scope: Scope,
  flags: SolutionFlags,
  file?: string,
): Promise<PackageSource | undefined> {
  const { workspace } = scope;
  const problem = flags.problem ?? (file === undefined ? undefined : homeProblemOf(workspace, file));
  const source = packageOf(workspace, { cases: flags.cases, problem });
  if (source === undefined) return undefined;
  const { convertPackage } = await import('./import/convert-package.ts');
  const known = opened.get(scope) ?? new Map<string, Promise<PackageSource>>();
  const converted = known.get(source) ?? convertPackage(scope, source, flags);
  opened.set(scope, known.set(source, converted));
  return converted;
}

/** For each name: the package's submissions that it stands for. No name stands for all, and a folder for those that it holds. */
export async function findInPackage(
  scope: Scope,
  flags: SolutionFlags & { solutions: string[]; latest?: boolean | undefined },
): Promise<FoundSolution[][]> {
  const { solutions: names, latest } = flags;
  const source = packageOf(scope.workspace, flags);
  const isInside = (name: string): boolean => source !== undefined && isWithin(source, scope.resolve(name));
  if (source === undefined || latest || (names.length > 0 && !names.some(isInside))) return [];
  const submissions = (await openPackage(scope, flags))?.solutions ?? [];
  if (names.length === 0) return [submissions.map(({ file }) => ({ file, named: false }))];
  return names.map((name) => {
    const within = submissions.filter(
      ({ origin }) => origin !== undefined && isWithin(scope.resolve(name), origin),
    );
    return within.map(({ file }) => ({ file, named: within.length === 1 }));
  });
}

export type SolutionFlags = JudgingFlags & ProblemChoice & Pick<CaseSelection, 'genArgs'>;
