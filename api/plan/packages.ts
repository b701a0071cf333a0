// A package is converted once for each command, and brings its own submissions.
import { getOrAdd } from '../../common/collections.ts';
import { memoise } from '../../common/memoise.ts';
import type { CaseSelection, JudgingFlags } from '../../model/options/stored.ts';
import { isWithin } from '../../runner/system/files.ts';
import { packageOf } from '../../runner/workspace/packages.ts';
import type { FoundSolution } from '../../runner/workspace/solutions/find.ts';
import {
  impliedPackage,
  packageFor,
  type ProblemChoice,
} from '../../runner/workspace/solutions/problem-choice.ts';
import type { Workspace } from '../../runner/workspace/workspace.ts';
import type { Scope } from '../scope/scope.ts';
import type { ConvertedPackage } from './import/convert-package.ts';

export type SolutionFlags = JudgingFlags & ProblemChoice & Pick<CaseSelection, 'genArgs'>;
export type NamedSolutions = SolutionFlags & { solutions: string[]; latest?: boolean | undefined };

const conversionsOf = memoise((_scope: Scope) => new Map<string, Promise<ConvertedPackage>>());

/** Brings a package's conversion up to date. A caller that shows its notes itself passes a `warn` of its own. */
export function openConversion(
  scope: Scope,
  source: string,
  flags: JudgingFlags,
  warn = scope.warn,
): Promise<ConvertedPackage> {
  return getOrAdd(conversionsOf(scope), source, async () => {
    const converted = await (
      await import('./import/convert-package.ts')
    ).convertPackage(scope, source, flags);
    for (const note of converted.warnings) warn(`${scope.display(source)}: ${note}`);
    return converted;
  });
}

/** Opens the package that judges a solution, if one does. */
export async function openPackage(
  scope: Scope,
  flags: SolutionFlags,
  file: string,
): Promise<ConvertedPackage | undefined> {
  const source = packageFor(scope.workspace, file, flags);
  return source === undefined ? undefined : openConversion(scope, source, flags);
}

/** The package that `cases` names, or with no problem chosen the one around `folder`. */
export function packageAt(
  workspace: Workspace,
  flags: ProblemChoice,
  folder = workspace.cwd,
): string | undefined {
  return (flags.cases ?? flags.problem) === undefined
    ? impliedPackage(workspace, folder)
    : packageOf(workspace, flags);
}

/** The package whose submissions a command stands for by naming none. */
export async function openWholePackage(
  scope: Scope,
  flags: NamedSolutions,
): Promise<ConvertedPackage | undefined> {
  const source = flags.latest || flags.solutions.length > 0 ? undefined : packageAt(scope.workspace, flags);
  const converted = source === undefined ? undefined : await openConversion(scope, source, flags);
  return converted?.solutions.length ? converted : undefined;
}

/** A submission, and its package as `cases`. */
export type FoundSubmission = FoundSolution & { cases?: string };

/** The submissions that a name stands for, if it is a file or a folder in a package. */
export async function findInPackage(
  scope: Scope,
  flags: SolutionFlags,
  name: string,
): Promise<FoundSubmission[]> {
  const place = scope.resolve(name);
  const cases = packageAt(scope.workspace, flags, place);
  if (cases === undefined || !isWithin(cases, place)) return [];
  const { solutions } = await openConversion(scope, cases, flags);
  const within = solutions.filter(({ origin }) => origin !== undefined && isWithin(place, origin));
  return within.map(({ file }) => ({ file, named: within.length === 1, cases }));
}
