// The organisers' programs (checkers, interactors, testers, generators, validators), described as plain data.
import type { CheckerProtocol, InProcessScorerSpec } from '../../scorer/kinds.ts';
import type { BuildSpec } from '../build-spec.ts';

/** The prefix of a word that names a file relative to the tool's config. */
export const HOME = '{home}/';

export interface FileRef {
  path: string;
  hash: string;
}

export interface ToolSpec {
  /** What messages call the tool. */
  name: string;
  /** How to build the tool. Null for a command that is run as it is. */
  build: BuildSpec | null;
  /** The built program's arguments, or else the whole command. They may hold placeholders such as `{input}`. */
  words: string[];
  /** The folder that `{home}` stands for. `files` are the files there that the words name. */
  home: string;
  files: FileRef[];
  /** Further files that `files` import, or that lie in a folder that the words name. */
  reads?: FileRef[];
  /** A hash of what affects the tool's judgement beyond the scorer's id. Empty if nothing does; absent if unknown. */
  inputs?: string;
  timeLimitMs: number;
  /** For a validator: the only exit code that means valid. */
  validExitCode?: number | undefined;
}

export type CheckerSpec = CheckerProtocol & {
  tool: ToolSpec;
  /** `checker` reads a finished output, `interactor` talks on its stdin and stdout, `tester` starts the solution. */
  role: 'checker' | 'interactor' | 'tester';
  /** A second program, which judges what a testlib interactor has written. */
  checker: ToolSpec | null;
  needsAnswer: boolean;
};

export interface ModuleSpec {
  kind: 'module';
  home: string;
  /** The module first, then the local files that it imports. */
  files: FileRef[];
}

export type ScorerSpec = (InProcessScorerSpec | ModuleSpec | CheckerSpec) & {
  /** Scorers for some of the cases. The first whose patterns match a case judges it instead. A job's scorer has none. */
  overrides?: { cases: string[]; scorer: ScorerSpec }[] | undefined;
};

export function isChecker(scorer: ScorerSpec): scorer is CheckerSpec {
  return 'tool' in scorer;
}

/** The most times that the solution may be run on one case. */
export function passesOf(scorer: ScorerSpec): number {
  return ('passes' in scorer && scorer.passes) || 1;
}

/** Whether the scorer runs together with the solution, as an interactor or a tester does, and not after it. */
export function isInteractiveScorer(scorer: ScorerSpec): scorer is CheckerSpec {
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

/** The files that a tool reads in place, by their paths from its home. */
export function filesOfTool({ files, reads = [] }: Pick<ToolSpec, 'files' | 'reads'>): FileRef[] {
  return [...files, ...reads];
}

/** Whether the scorer is a tester that is given a seed, from which it may make the input itself. */
export function isSeededTester(scorer: ScorerSpec): boolean {
  return isChecker(scorer) && scorer.role === 'tester' && uses(scorer.tool, 'seed');
}
