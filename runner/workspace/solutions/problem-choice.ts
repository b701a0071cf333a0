// Which problem a solution file is an answer to.
import * as path from 'node:path';
import { attempt, optionError, UserError } from '../../../common/errors/user-error.ts';
import { isChecker } from '../../../model/problem/tool-spec.ts';
import { isFile, isFolder, isWithin, listFolder } from '../../system/files.ts';
import { homeOf } from '../cases/samples/home.ts';
import { sampledProblemName, SampleFinder, type Samples, sourceOfCphFile } from '../cases/samples/index.ts';
import { problemIdIn } from '../cases/samples/ownership.ts';
import { stressFolderOf } from '../cases/stress-cases.ts';
import { packageAround } from '../package-marks.ts';
import { conversionOf, packageOf } from '../packages.ts';
import { hasProblem, loadProblem, problemNames, type ProblemSetup, unknownProblem } from '../problems.ts';
import type { Workspace } from '../workspace.ts';
import { problemInName, problemOfFile } from './file-names.ts';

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

function namedProblem(workspace: Workspace, file: string): string | undefined {
  const stem = path.parse(file).name;
  return hasProblem(workspace, stem) ? stem : problemOfFile(workspace.root, file, problemNames(workspace));
}

/** A workspace's only problem takes any source, except one in b/ when the problem's own lie in a/. */
function onlyProblem(workspace: Workspace, file: string): string | undefined {
  const [only, another] = problemNames(workspace);
  if (only === undefined || another !== undefined) return undefined;
  const folder = homeOf(path.dirname(file));
  const isNeighbour =
    folder !== workspace.root &&
    problemIdIn(path.basename(folder).toLowerCase()) !== undefined &&
    listFolder(path.dirname(folder), isFolder).some((name) => name.toLowerCase() === path.basename(only));
  return isNeighbour ? undefined : only;
}

/** The package that a folder lies in, unless the workspace is inside it and has problems of its own. */
export function impliedPackage(workspace: Workspace, folder: string): string | undefined {
  const source = packageAround(folder);
  const isWorkspace =
    source !== undefined && isWithin(source, workspace.root) && problemNames(workspace).length > 0;
  return isWorkspace ? undefined : source;
}

/**
 * The package that a file lies in, or else the samples beside it. The workspace's own problems come first for a file
 * in the root, or in a folder there that is named after one.
 */
function surroundings(workspace: Workspace, file: string, choice: ProblemChoice): Samples | undefined {
  const { root, casesFolder, solutionsFolder } = workspace;
  const folder = homeOf(path.dirname(file));
  const isChosen = file === '' || (choice.problem ?? choice.cases) !== undefined;
  if (isChosen || isWithin(casesFolder, file) || homeProblemOf(workspace, file) !== undefined)
    return undefined;
  const source = impliedPackage(workspace, folder);
  if (source !== undefined) return { place: source };
  const isAtRoot = [root, solutionsFolder].includes(folder);
  const isInNamedFolder =
    path.dirname(folder) === root &&
    problemInName(path.basename(folder), problemNames(workspace)) !== undefined;
  if (isInNamedFolder || (isAtRoot && namedProblem(workspace, file) !== undefined)) return undefined;
  const onlyNamed = isAtRoot && onlyProblem(workspace, file) !== undefined;
  const found = attempt(() => new SampleFinder(workspace, folder).samplesOf(file, onlyNamed));
  if (found instanceof UserError && !choice.bringsInput) throw found;
  return found instanceof UserError ? undefined : found;
}

/** The package, or the file of cph's, by which a solution is judged. It must be converted before `chooseProblem`. */
export function packageFor(workspace: Workspace, file: string, choice: ProblemChoice): string | undefined {
  const cases = choice.cases ?? surroundings(workspace, file, choice)?.place;
  return packageOf(workspace, { cases, problem: choice.problem ?? homeProblemOf(workspace, file) });
}

/** Cases that are added to a problem go under stress/ if its own lie among other files, or in cph's. */
function withFolderApart({ root }: Workspace, problem: ProblemSetup): ProblemSetup {
  const folderApart = stressFolderOf(root, '', problem.rules.name);
  return { ...problem, folderApart, stressFolders: isFolder(folderApart) ? [folderApart] : [] };
}

function fromSamples(workspace: Workspace, file: string, { place, key, cases }: Samples): ProblemSetup {
  const name = sampledProblemName(workspace.root, path.dirname(file), key);
  // The samples have been imported, if a problem has that name.
  if (problemNames(workspace).includes(name)) return loadProblem(workspace, name);
  const problem = { ...loadProblem(workspace, name, place), isBesideSolution: true, listed: cases };
  return cases ? withFolderApart(workspace, problem) : problem;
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
  const { root } = workspace;
  const sampled = sourceOfCphFile(source);
  const name =
    known ??
    (sampled && sampledProblemName(root, path.dirname(sampled), path.parse(sampled).name)) ??
    folderUnder(workspace.casesFolder, source) ??
    (path.relative(root, source) || '.');
  const { casesFolder, solutions, origins } = conversionOf(workspace, source);
  const problem = {
    ...loadProblem(workspace, name, casesFolder),
    source: { path: source, solutions, origins },
  };
  return sampled ? withFolderApart(workspace, problem) : problem;
}

export function chooseProblem(workspace: Workspace, file: string, choice: ProblemChoice): ProblemSetup {
  const known = choice.problem ?? homeProblemOf(workspace, file);
  const nearby = surroundings(workspace, file, choice);
  const source = packageOf(workspace, { cases: choice.cases ?? nearby?.place, problem: known });
  if (source !== undefined) return fromPackage(workspace, source, known);
  const stressFolder = stressFolderOf(workspace.root, file, known);
  const hasStressCases = file !== '' && isFolder(stressFolder);
  const withStress = (problem: ProblemSetup): ProblemSetup => {
    // Saved cases with their own problem.toml need a checker, which this problem may lack.
    const isAlike = isChecker(problem.rules.scorer) || !isFile(path.join(stressFolder, 'problem.toml'));
    return hasStressCases && isAlike
      ? { ...problem, stressFolders: [...(problem.stressFolders ?? []), stressFolder] }
      : problem;
  };
  if (choice.cases !== undefined)
    return withStress(withCasesFrom(workspace, path.resolve(workspace.cwd, choice.cases), known));
  if (choice.problem !== undefined && !hasProblem(workspace, choice.problem))
    throw unknownProblem(workspace, choice.problem);
  if (nearby) return withStress(fromSamples(workspace, file, nearby));

  const name =
    known ??
    namedProblem(workspace, file) ??
    onlyProblem(workspace, file) ??
    (choice.bringsInput ? path.parse(file).name : undefined);
  if (name !== undefined) return withStress(loadProblem(workspace, name));
  if (hasStressCases) return withCasesFrom(workspace, stressFolder, undefined);
  const names = problemNames(workspace);
  throw new UserError(
    'solution',
    `cannot tell which problem ${file} solves`,
    names.length > 0
      ? `Add --problem NAME (${names.join(', ')}) or --cases DIR.`
      : 'Put its samples in test/ beside it, or add --cases DIR, the folder of its cases.',
  );
}
