// An entry is a run that is yet to happen: one version of one solution, its parameters and its cases.
import * as path from 'node:path';
import { sum } from '../../../common/collections.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import { parseDuration, parseSize } from '../../../common/text/units.ts';
import type { Contents } from '../../../model/content.ts';
import { pickOptions } from '../../../model/options/option.ts';
import { JUDGING_OPTIONS, type JudgingFlags } from '../../../model/options/stored.ts';
import { atScale } from '../../../model/problem/rules.ts';
import { type Params, paramSettings, paramsNamed } from '../../../model/runs/params.ts';
import type { RunHeader, RunPlan } from '../../../model/runs/records.ts';
import type { Version } from '../../../model/version.ts';
import { arrangeLibrary } from '../../programs/build/arrange.ts';
import { describeBuild } from '../../programs/build/describe.ts';
import type { Buildable } from '../../programs/build/result.ts';
import {
  describeTogether,
  describeWithGrader,
  languageOfMain,
  versionOfFolder,
} from '../../programs/build/several-files.ts';
import { forDebugging } from '../../programs/languages/flags/debug.ts';
import { withJudgeDefaults } from '../../programs/languages/flags/judge.ts';
import { type ConfiguredLanguage, languageOf } from '../../programs/languages/index.ts';
import { sandboxFilter } from '../../programs/library/access.ts';
import { familyOf } from '../../programs/library/index.ts';
import { withSearchVariables } from '../../programs/library/toolchain.ts';
import {
  type LibraryAccess,
  MAX_SOURCE_BYTES,
  readFromDisk,
  readVersion,
} from '../../programs/library/version.ts';
import { readFile } from '../../system/files.ts';
import { caseFile, type CaseSource } from '../cases/case.ts';
import type { SolutionConfig } from '../config/schema.ts';
import { declarationsOf } from '../config/verdict-rules.ts';
import type { ProblemSetup } from '../problems.ts';
import { timeScaleOf } from '../time-scales.ts';
import type { Workspace } from '../workspace.ts';
import type { FoundSolution } from './find.ts';
import { writeIn, type WrittenIn } from './marks/index.ts';
import { chooseProblem, type ProblemChoice } from './problem-choice.ts';

export interface PlacedSolution extends FoundSolution {
  /** The solution's name, which is also its key in `[solutions]`. */
  name: string;
  problem: ProblemSetup;
  language: ConfiguredLanguage;
}

export interface Solution extends PlacedSolution {
  version: Version;
  /** The parameters of the stored run that the solution's name stands for, instead of problem.toml's. */
  params?: Params | undefined;
  /** `params` include the inherited variables that the stored run read. */
  recordsVariables?: true | undefined;
}

/** `solution` is the solution's name, and `path` its path from the workspace's root. */
export interface Entry extends Pick<RunHeader, 'solution' | 'path' | 'revision' | 'params' | 'setup'> {
  /** A missing toolchain is an error, where otherwise the solution would be skipped. */
  required: boolean;
  version: Version;
  /** The files of the solution's build, and of its problem's tools. */
  contents: Contents;
  /** The source files of the problem's tools. */
  toolSources: string[];
  plan: RunPlan;
  /** The stored run that this entry goes on with. */
  resumes?: RunHeader | undefined;
}

/** A time limit that is given is the judge's, and so is always scaled. */
function withLimits(
  workspace: Workspace,
  problem: ProblemSetup,
  { timeLimit, memoryLimit, timeScale }: JudgingFlags,
): ProblemSetup {
  const own = problem.rules.limits;
  if ((timeLimit ?? memoryLimit ?? timeScale) === undefined) return problem;
  const given = atScale(own, 1);
  if (timeLimit !== undefined) given.timeMs = parseDuration(timeLimit);
  if (memoryLimit !== undefined) given.memoryBytes = parseSize(memoryLimit);
  const isJudges = timeLimit !== undefined || !problem.hasDerivedLimit;
  const limits = isJudges ? atScale(given, timeScale ?? timeScaleOf(workspace, problem.judge)) : given;
  return { ...problem, rules: { ...problem.rules, limits }, ownLimits: own };
}

/** A solution in a subfolder goes by its path there, if problem.toml names it so. */
function nameInProblem(
  { solutionsFolder }: Workspace,
  file: string,
  { solutions, source }: ProblemSetup,
): string {
  const inPackage = source?.solutions.find((own) => own.file === file);
  if (inPackage) return inPackage.name;
  const [, ...inProblem] = path.relative(solutionsFolder, file).split(path.sep);
  return Object.hasOwn(solutions, inProblem.join('/')) ? inProblem.join('/') : path.basename(file);
}

export function placeSolution(
  workspace: Workspace,
  found: FoundSolution,
  flags: JudgingFlags & ProblemChoice,
): PlacedSolution {
  const problem = withLimits(workspace, chooseProblem(workspace, found.file, flags), flags);
  const name = nameInProblem(workspace, found.file, problem);
  const isFolder = problem.solutions[name]?.whole_folder === true;
  const language = (isFolder ? languageOfMain : languageOf)(found.file, problem.languages);
  if (language)
    return {
      ...found,
      name,
      problem,
      language: withSearchVariables(withJudgeDefaults(language, problem.judge), workspace),
    };
  const extensions = problem.languages.map(({ extensions: [usual] }) => usual).join(' ');
  throw new UserError(
    'solution',
    `${found.file} is in no language that arbiter knows`,
    `Known: ${extensions}. Add another under [languages] in arbiter.toml.`,
  );
}

/** Code that is not trusted gets only some files as its library, and no toolchain is asked about it outside its sandbox. */
export function libraryAccess(
  workspace: Workspace,
  placed: PlacedSolution,
  { sandbox }: JudgingFlags,
): LibraryAccess {
  return sandbox ? { isAllowed: sandboxFilter(workspace, placed) } : { host: workspace };
}

/** The solution as it is on disk now. Later edits do not reach a run that has started. */
export function readSolution(workspace: Workspace, placed: PlacedSolution, flags: JudgingFlags): Solution {
  const source = readFile(placed.file, MAX_SOURCE_BYTES);
  if (settingsOf(placed).whole_folder)
    return { ...placed, version: versionOfFolder(placed.file, source, flags.sandbox) };
  const access = libraryAccess(workspace, placed, flags);
  return { ...placed, version: readVersion(placed.file, source, placed.language, readFromDisk, access) };
}

export function settingsOf({ name, problem }: PlacedSolution): SolutionConfig {
  return problem.solutions[name] ?? {};
}

/** The parameters that problem.toml gives the solution. */
export function configuredParams(solution: PlacedSolution): Params {
  return Object.fromEntries(
    Object.entries(settingsOf(solution).params ?? {}).map(([name, value]) => [name, String(value)]),
  );
}

/** The solution as a contest would get it: with the values of its marked parameters written in. */
export function withValuesWritten(solution: Solution): Solution & WrittenIn {
  return { ...solution, ...writeIn(solution.version, solution.params ?? configuredParams(solution)) };
}

/** The settings, such as `T=5`, that the source reads and a contest would not give it. */
export function unwrittenSettings({ version, params }: WrittenIn): string[] {
  return paramSettings(paramsNamed(params, (name) => mentions(version, name)));
}

export function buildOf(solution: Solution, sanitize: boolean): Buildable {
  const { file } = solution;
  const { version, language } = settingsOf(solution).whole_folder ? solution : arrangeLibrary(solution);
  if (language.grader) return describeWithGrader(file, version, language, language.grader, sanitize);
  return (
    settingsOf(solution).whole_folder || familyOf(language) === 'java' ? describeTogether : describeBuild
  )(file, version, language, sanitize);
}

export function makeEntry(
  workspace: Workspace,
  solution: Solution,
  flags: JudgingFlags,
  params: Params,
  plan: RunPlan,
): Entry {
  const { file, problem, version } = solution;
  const settings = settingsOf(solution);
  const { spec, contents } = flags.debug
    ? buildOf({ ...solution, language: forDebugging(solution.language) }, true)
    : buildOf(solution, flags.sanitize ?? false);
  const fromRoot = (where: string): string => path.relative(workspace.root, where) || '.';
  return {
    solution: solution.name,
    path: fromRoot(file),
    revision: solution.revision ?? null,
    required: solution.named,
    version,
    params: { ...(solution.params ?? configuredParams(solution)), ...params },
    setup: {
      rules: problem.rules,
      casesFolder: fromRoot(problem.casesFolder),
      build: spec,
      flags: pickOptions(JUDGING_OPTIONS, {
        ...flags,
        cases: problem.source ? fromRoot(problem.source.path) : flags.cases && fromRoot(problem.casesFolder),
      }),
      ...declarationsOf(settings, problem),
      deterministic: settings.deterministic ?? false,
      asContest: false,
      ownLimits: problem.ownLimits,
      recordsVariables: solution.recordsVariables,
    },
    contents: new Map([...contents, ...problem.contents]),
    toolSources: problem.toolSources,
    plan,
  };
}

export function caseSourceOf(root: string, { setup, contents }: Entry): CaseSource {
  return { rules: setup.rules, casesFolder: caseFile(root, setup.casesFolder), contents };
}

/** A new entry like `entry`, which may be a run by now, with these parameters laid over its own. */
export function variantOf(entry: Entry, params: Params, plan: RunPlan): Entry {
  const { solution, revision, required, version, setup, contents, toolSources } = entry;
  return {
    solution,
    path: entry.path,
    revision,
    required,
    version,
    setup,
    contents,
    toolSources,
    params: { ...entry.params, ...params },
    plan,
  };
}

/** How often a name is in a version's text, other than inside a longer name. */
export function countMentions({ source, includes }: Version, name: string): number {
  const literal = Buffer.from(name).toString('hex').replace(/../g, '\\x$&');
  const pattern = new RegExp(`(?!\\B\\w)${literal}(?<!\\w\\B)`, 'g');
  const files = [source, ...includes.values()].filter(({ bytes }) => bytes.includes(name));
  return sum(files.map(({ bytes }) => bytes.toString('latin1').match(pattern)?.length ?? 0));
}

/** A solution that marks a parameter, or reads it from the environment, has its name in its text. */
export function mentions(version: Version, name: string): boolean {
  return countMentions(version, name) > 0;
}

export function wordsIn({ source, includes }: Version): Set<string> {
  return new Set(
    [source, ...includes.values()].flatMap(
      ({ bytes }) => bytes.toString('latin1').match(/[A-Za-z]\w*/g) ?? [],
    ),
  );
}
