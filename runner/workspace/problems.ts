import * as path from 'node:path';
import { suggest } from '../../common/suggest.ts';
import { KIB, MIB } from '../../common/units.ts';
import { UserError } from '../../common/user-error.ts';
import {
  BUILT_IN_NAMES,
  BUILT_IN_PROBLEMS,
  givesScores,
  isBuiltIn,
  SCORER_REVISIONS,
  type ScorerSpec,
} from '../../scorer/kinds.ts';
import type { ConfiguredLanguage } from '../build/languages/index.ts';
import { hashValue } from '../content.ts';
import type { Limits } from '../execute/executor.ts';
import { isFolder } from '../files.ts';
import { checkAgainst, readConfig } from './config-file.ts';
import {
  type ProblemConfig,
  problemSchema,
  type ScorerConfig,
  type SolutionConfig,
} from './config-schema.ts';
import { configureLanguages } from './languages.ts';
import { listFolder, type Workspace } from './workspace.ts';

/** How a problem is judged and ranked. Stored with every run. */
export interface ProblemRules {
  name: string;
  /** Null for a pass/fail problem. */
  objective: 'max' | 'min' | null;
  ranking: 'relative' | 'sum';
  rankInvalid: boolean;
  limits: Limits;
  scorer: ScorerSpec;
  featureNames: string[];
  rawCases: boolean;
}

export interface ProblemSetup {
  rules: ProblemRules;
  casesFolder: string;
  languages: ConfiguredLanguage[];
  solutions: Record<string, SolutionConfig>;
  /** The seeds that may be drawn unasked. Null for any. */
  seeds: bigint[] | null;
  sourceLimitBytes: number;
}

/** Results are comparable only under the same scorer, in code and in settings. */
export function scorerId(scorer: ScorerSpec): string {
  return hashValue([scorer, SCORER_REVISIONS[scorer.kind]]).slice(0, 16);
}

function scorerSpec({ kind = 'tokens', ...options }: ScorerConfig = {}): ScorerSpec {
  if (kind === 'tokens') {
    const {
      case_sensitive: caseSensitive = true,
      abs_tolerance: absTolerance,
      rel_tolerance: relTolerance,
    } = options;
    return { kind, caseSensitive, absTolerance, relTolerance };
  }
  const [stray] = Object.keys(options);
  if (stray !== undefined)
    throw new UserError(`scorer.${stray}: only the kind "tokens" has this key, not "${kind}"`);
  return { kind };
}

function withBuiltInDefaults(config: ProblemConfig): ProblemConfig {
  const kind = config.scorer?.kind ?? '';
  return isBuiltIn(kind)
    ? { ...checkAgainst(problemSchema, BUILT_IN_PROBLEMS[kind].settings), ...config }
    : config;
}

function toSetup(workspace: Workspace, name: string, folder: string, toml: unknown): ProblemSetup {
  const config = withBuiltInDefaults(checkAgainst(problemSchema, toml));
  const scorer = scorerSpec(config.scorer);
  if (config.objective && !givesScores(scorer)) {
    throw new UserError(
      `objective: the scorer "${scorer.kind}" gives no score to rank by`,
      'Leave it out for a pass/fail problem.',
    );
  }
  return {
    rules: {
      name,
      objective: config.objective ?? null,
      ranking: config.ranking ?? 'relative',
      rankInvalid: config.rank_invalid ?? false,
      limits: {
        timeMs: config.time_limit ?? 2000,
        clock: config.clock ?? 'cpu',
        memoryBytes: config.memory_limit ?? 1024 * MIB,
        outputBytes: config.output_limit ?? 64 * MIB,
      },
      scorer,
      featureNames: config.features ?? [],
      rawCases: config.raw_cases ?? false,
    },
    casesFolder: folder,
    languages: configureLanguages(workspace.languages, config.languages, folder),
    solutions: config.solutions ?? {},
    seeds: config.generator?.seeds ?? null,
    sourceLimitBytes: config.source_limit ?? 512 * KIB,
  };
}

export function problemNames(workspace: Workspace): string[] {
  return listFolder(workspace.casesFolder, isFolder);
}

export function unknownProblem(workspace: Workspace, name: string): UserError {
  const known = [...new Set([...problemNames(workspace), ...BUILT_IN_NAMES])];
  return new UserError(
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
