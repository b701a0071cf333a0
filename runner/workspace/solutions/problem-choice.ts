// Which problem a solution file is an answer to.
import * as path from 'node:path';
import { optionError, UserError } from '../../../common/errors/user-error.ts';
import { isChecker } from '../../../model/problem/tool-spec.ts';
import { isFile, isFolder, isWithin } from '../../system/files.ts';
import { stressFolderOf } from '../cases/stress-cases.ts';
import { conversionOf, packageOf } from '../packages.ts';
import { hasProblem, loadProblem, problemNames, type ProblemSetup, unknownProblem } from '../problems.ts';
import type { Workspace } from '../workspace.ts';
import { problemOfFile } from './file-names.ts';

export interface ProblemChoice {
  problem?: string | undefined;
  cases?: string | undefined;
  /** Whether the command has its own input, so that a file that belongs to no problem will do. */
  bringsInput?: boolean | undefined;
}

/** The first folder under `parent` on the way to `file`. */
function folderUnder(parent: string, file: string): string | undefined {
  return (isWithin(parent, file) && path.relative(parent, file).split(path.sep)[0]) || undefined;
}

export function homeProblemOf(workspace: Workspace, file: string): string | undefined {
  return folderUnder(workspace.solutionsFolder, path.dirname(file));
}

function guessProblem(workspace: Workspace, file: string): string | undefined {
  const stem = path.parse(file).name;
  if (hasProblem(workspace, stem)) return stem;
  const names = problemNames(workspace);
  return problemOfFile(workspace.root, file, names) ?? (names.length === 1 ? names[0] : undefined);
}

function withCasesFrom(workspace: Workspace, casesFolder: string, known: string | undefined): ProblemSetup {
  if (isFile(casesFolder))
    throw optionError('cases', `${casesFolder} is a file, not a folder`, 'For one input, use --input.');
  if (!isFolder(casesFolder)) throw optionError('cases', `${casesFolder} does not exist`);
  const name = known ?? folderUnder(workspace.casesFolder, casesFolder);
  const hasOwnConfig = isFile(path.join(casesFolder, 'problem.toml'));
  if (name !== undefined && !hasOwnConfig) {
    const problem = loadProblem(workspace, name);
    // The problem's groups name its own cases, so they do not apply to these.
    return { ...problem, rules: { ...problem.rules, groups: undefined }, casesFolder };
  }
  return loadProblem(workspace, name ?? (path.relative(workspace.root, casesFolder) || '.'), casesFolder);
}

/** The problem in a package, with the package's rules as they were when it was last converted. */
function fromPackage(workspace: Workspace, source: string, known: string | undefined): ProblemSetup {
  const name =
    known ?? folderUnder(workspace.casesFolder, source) ?? (path.relative(workspace.root, source) || '.');
  const { casesFolder, solutions } = conversionOf(workspace, source);
  return { ...loadProblem(workspace, name, casesFolder), source: { path: source, solutions } };
}

export function chooseProblem(workspace: Workspace, file: string, choice: ProblemChoice): ProblemSetup {
  const known = choice.problem ?? homeProblemOf(workspace, file);
  const source = packageOf(workspace, { cases: choice.cases, problem: known });
  if (source !== undefined) return fromPackage(workspace, source, known);
  const stressFolder = stressFolderOf(workspace.root, file, known);
  const hasStressCases = file !== '' && isFolder(stressFolder);
  const withStress = (problem: ProblemSetup): ProblemSetup => {
    // Saved cases with their own problem.toml need a checker, which this problem may lack.
    const isAlike = isChecker(problem.rules.scorer) || !isFile(path.join(stressFolder, 'problem.toml'));
    return hasStressCases && isAlike ? { ...problem, stressFolders: [stressFolder] } : problem;
  };
  if (choice.cases !== undefined)
    return withStress(withCasesFrom(workspace, path.resolve(workspace.cwd, choice.cases), known));
  if (choice.problem !== undefined && !hasProblem(workspace, choice.problem))
    throw unknownProblem(workspace, choice.problem);

  const name =
    known ?? guessProblem(workspace, file) ?? (choice.bringsInput ? path.parse(file).name : undefined);
  if (name !== undefined) return withStress(loadProblem(workspace, name));
  if (hasStressCases) return withCasesFrom(workspace, stressFolder, undefined);
  const names = problemNames(workspace);
  throw new UserError(
    'solution',
    `cannot tell which problem ${file} solves`,
    names.length > 0
      ? `Add --problem NAME (${names.join(', ')}) or --cases DIR.`
      : 'Add --cases DIR, the folder of its cases.',
  );
}
