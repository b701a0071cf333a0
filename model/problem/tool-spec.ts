// The organisers' programs (checkers, interactors, testers, generators, validators), described as plain data.
import type { PureScorerSpec } from '../../scorer/kinds.ts';
import type { Protocol } from '../../scorer/replies/index.ts';
import type { BuildSpec } from '../build-spec.ts';

/** Starts a word that names a file by the tool's config. */
export const HOME = '{home}/';

export const MAX_PASSES = 100;

export interface FileRef {
  path: string;
  hash: string;
}

export interface ToolSpec {
  /** What to call it in a message. */
  name: string;
  /** Null for a command that is run as it is. */
  build: BuildSpec | null;
  /** After the built program, or else the whole command. They may hold placeholders such as `{input}`. */
  words: string[];
  /** What `{home}` stands for, and the files there that a command names. */
  home: string;
  files: FileRef[];
  /** Further files that those import, or that lie in a folder that it names. */
  reads?: FileRef[];
  /** A digest of all that shapes its judgement beyond the scorer's id; empty if nothing does. Absent if unknown. */
  inputs?: string;
  timeLimitMs: number;
  /** For a validator: the only exit code that means valid. */
  validExitCode?: number | undefined;
}

export type CheckerSpec = Protocol & {
  tool: ToolSpec;
  /** `checker` reads a finished output, `interactor` talks on its stdin and stdout, `tester` starts the solution. */
  role: 'checker' | 'interactor' | 'tester';
  /** Reads what a testlib interactor has written. */
  checker: ToolSpec | null;
  needsAnswer: boolean;
  /** For a multi-pass problem: how often the solution may be run on one case. */
  passes?: number | undefined;
};

export interface ModuleSpec {
  kind: 'module';
  home: string;
  /** The module first, then the local files that it imports. */
  files: FileRef[];
}

export type ScorerSpec = (PureScorerSpec | ModuleSpec | CheckerSpec) & {
  /** The first whose patterns match a case judges it instead. A job's scorer has none. */
  overrides?: { cases: string[]; scorer: ScorerSpec }[] | undefined;
};

export function isChecker(scorer: ScorerSpec): scorer is CheckerSpec {
  return 'tool' in scorer;
}

export function passesOf(scorer: ScorerSpec): number {
  return (isChecker(scorer) && scorer.passes) || 1;
}

/** It runs together with the solution, and not after it. */
export function converses(scorer: ScorerSpec): scorer is CheckerSpec {
  return isChecker(scorer) && scorer.role !== 'checker';
}

export function uses({ words }: ToolSpec, placeholder: string): boolean {
  return words.some((word) => word.includes(`{${placeholder}}`));
}

/** The program of a tool that is a command. */
export function programOf({ words, home }: ToolSpec): string {
  return words[0]?.replace('{home}', () => home) ?? '';
}

export function toolsOf(scorer: ScorerSpec): ToolSpec[] {
  const others = scorer.overrides?.flatMap((override) => toolsOf(override.scorer)) ?? [];
  return isChecker(scorer)
    ? [scorer.tool, scorer.checker, ...others].filter((tool) => tool !== null)
    : others;
}

/** Those that it reads where they lie, by their paths from its home. */
export function filesOfTool({ files, reads = [] }: Pick<ToolSpec, 'files' | 'reads'>): FileRef[] {
  return [...files, ...reads];
}
