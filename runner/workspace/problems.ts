import * as path from 'node:path';
import { inContext, UserError } from '../../common/errors/user-error.ts';
import { checkAgainst } from '../../common/schema.ts';
import { suggest } from '../../common/text/suggest.ts';
import { KIB, MIB } from '../../common/text/units.ts';
import type { NamedFiles } from '../../model/problem/named-files.ts';
import { atScale, type Limits } from '../../model/problem/rules.ts';
import { type JudgeRules, siteOf } from '../../model/problem/sites.ts';
import { isInteractiveScorer, type ScorerSpec } from '../../model/problem/tool-spec.ts';
import { BUILT_IN_NAMES, isBuiltIn, kindOf } from '../../scorer/kinds.ts';
import type { ConfiguredLanguage } from '../programs/languages/index.ts';
import { isFolder, listFolder } from '../system/files.ts';
import type { CaseSource } from './cases/case.ts';
import { readConfig } from './config/file.ts';
import { describeGroups } from './config/groups.ts';
import { findInteractor } from './config/interactor.ts';
import { configureLanguages } from './config/languages.ts';
import { describeScorers, describeValidators } from './config/overrides.ts';
import { type ProblemConfig, problemSchema, type SolutionConfig } from './config/schema.ts';
import { describeGenerator } from './config/scorer.ts';
import { describeVisualiser } from './config/visualiser.ts';
import type { PackageSource } from './packages.ts';
import { timeScaleOf } from './time-scales.ts';
import type { Workspace } from './workspace.ts';

export interface ProblemSetup extends CaseSource {
  /** The problem's own limits, where options have replaced those in `rules`. */
  ownLimits?: Limits | undefined;
  /** Whether the problem's time limit comes from this machine's timings, and so needs no time scale. */
  hasDerivedLimit: boolean;

  /** The package of which `casesFolder` is the conversion, if any. */
  source?: PackageSource | undefined;
  /** The paths from which `contents` were read. */
  toolSources: string[];
  languages: ConfiguredLanguage[];
  solutions: Record<string, SolutionConfig>;
  /** The seeds that a command may choose by itself. Null for any. */
  seeds: bigint[] | null;
  judge: JudgeRules;
  sourceLimitBytes: number;
  /** Whether the problem is interactive and has no interactor yet. */
  lacksInteractor?: boolean;
}

function withBuiltInDefaults(config: ProblemConfig): ProblemConfig {
  const kind = config.scorer?.kind;
  const defaults = kind && kindOf({ kind }).problemDefaults;
  return defaults ? { ...checkAgainst(problemSchema, defaults), ...config } : config;
}

function namedFilesOf(
  { input_file: input, output_file: output }: ProblemConfig,
  scorer: ScorerSpec,
): NamedFiles | undefined {
  if (input === undefined && output === undefined) return undefined;
  if (isInteractiveScorer(scorer))
    throw new UserError(
      'config',
      'an interactive solution talks on stdin and stdout, so it has no input_file or output_file',
    );
  return { input, output };
}

/** Throws unless an output file is all that the scorer needs. */
export function checkJudgesFiles(name: string, scorer: ScorerSpec): void {
  if (isInteractiveScorer(scorer) || kindOf(scorer).isSelfReported)
    throw new UserError(
      'cases',
      `${name} is judged while its solution runs, so an output file cannot be scored`,
    );
}

function judgeOf(config: ProblemConfig): JudgeRules {
  const { judge_macros: macros, stack_limit: stackBytes } = config;
  return {
    ...siteOf(config),
    ...(macros && { macros }),
    ...(stackBytes && { stackBytes, javaStackBytes: stackBytes }),
  };
}

function toSetup(workspace: Workspace, name: string, folder: string, toml: unknown): ProblemSetup {
  const stated = withBuiltInDefaults(checkAgainst(problemSchema, toml));
  const languages = configureLanguages(workspace.languages, stated.languages, folder);
  const { config, lacksInteractor } = findInteractor(stated, folder, languages);
  const home = { folder, languages, contents: new Map<string, Buffer>(), sources: [] };
  const scorer = inContext('scorer', () => describeScorers(config, home));
  const groups = describeGroups(config, folder);
  const objective = groups ? null : (config.objective ?? null);
  if (objective && !kindOf(scorer).givesScores) {
    throw new UserError(
      'config',
      `objective: the scorer "${scorer.kind}" gives no score to rank by`,
      'Leave it out for a pass/fail problem.',
    );
  }
  if (config.submit === 'outputs') inContext('submit', () => checkJudgesFiles(name, scorer));
  const judge = judgeOf(config);
  const timeMs = config.time_limit ?? 2000;
  const hasDerivedLimit = config.derived_time_limit === timeMs;
  return {
    rules: {
      name,
      objective,
      ranking: config.ranking ?? 'relative',
      ...(config.submit === 'outputs' && { takesOutputs: true }),
      rankInvalid: config.rank_invalid ?? false,
      groups,
      limits: atScale(
        {
          timeMs,
          clock: config.clock ?? 'cpu',
          ...(judge.countsBothClocks && config.clock !== 'cpu' && { countsBothClocks: true }),
          ...(judge.stackBytes && { stackBytes: judge.stackBytes }),
          memoryBytes: config.memory_limit ?? 1024 * MIB,
          outputBytes: config.output_limit ?? 64 * MIB,
          ...(config.output_counts_stderr && { countsStderr: true }),
        },
        hasDerivedLimit ? 1 : timeScaleOf(workspace, judge),
      ),
      namedFiles: namedFilesOf(config, scorer),
      keepFiles: config.keep_files?.length ? [...new Set(config.keep_files)] : undefined,
      scorer,
      generator: inContext('generator', () => describeGenerator(config.generator ?? {}, home)),
      ...inContext('validator', () => describeValidators(config, home)),
      reference: null,
      visualiser: inContext('visualiser', () => describeVisualiser(config.visualiser, home)),
      featureNames: config.features ?? [],
      rawCases: config.raw_cases ?? false,
    },
    casesFolder: folder,
    hasDerivedLimit,
    lacksInteractor,
    contents: home.contents,
    toolSources: home.sources,
    languages,
    solutions: config.solutions ?? {},
    seeds: config.generator?.seeds ?? null,
    judge,
    sourceLimitBytes: config.source_limit ?? judge.sourceLimitBytes ?? 512 * KIB,
  };
}

export function problemNames(workspace: Workspace): string[] {
  return listFolder(workspace.casesFolder, isFolder);
}

export function unknownProblem(workspace: Workspace, name: string): UserError {
  const known = [...new Set([...problemNames(workspace), ...BUILT_IN_NAMES])];
  return new UserError(
    'config',
    `there is no problem "${name}": no folder cases/${name}`,
    suggest(name, known, 'problems'),
  );
}

export function hasProblem(workspace: Workspace, name: string): boolean {
  return isBuiltIn(name) || problemNames(workspace).includes(name);
}

/** Reads `folder`'s problem.toml, if it has one. A built-in problem needs no folder. */
export function loadProblem(
  workspace: Workspace,
  name: string,
  folder = path.join(workspace.casesFolder, name),
): ProblemSetup {
  if (isBuiltIn(name) && !isFolder(folder))
    return toSetup(workspace, name, folder, { scorer: { kind: name } });
  return readConfig(path.join(folder, 'problem.toml'), (toml) => toSetup(workspace, name, folder, toml));
}

export function loadNamedProblem(workspace: Workspace, name: string): ProblemSetup {
  if (!hasProblem(workspace, name)) throw unknownProblem(workspace, name);
  return loadProblem(workspace, name);
}

/** Refuses an interactive problem with no interactor, as a right solution need not match the samples. */
export function checkHasInteractor({ lacksInteractor, rules, casesFolder }: ProblemSetup): void {
  if (!lacksInteractor) return;
  throw new UserError(
    'no-cases',
    `problem ${rules.name} is interactive and has no interactor. Play it yourself with run SOLUTION --input -, or write ${path.join(casesFolder, 'interactor.cpp')}`,
    'An interactor, in any language, is given the path of a case, talks on stdin and stdout, and exits with 0 to accept or 1 to reject. bundle needs none.',
  );
}
