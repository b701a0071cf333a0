// A problem that is ready to be written: what every format is turned into.
import { stringify } from 'smol-toml';
import type * as z from 'zod/mini';
import { UserError } from '../common/errors/user-error.ts';
import { checkAgainst } from '../common/schema.ts';
import { printable } from '../common/text/printable.ts';
import { listFirst } from '../common/text/wording.ts';
import { problemSchema } from '../runner/workspace/config/schema.ts';
import type { Verdict } from '../scorer/problem.ts';
import type { Generation } from './generate/plan.ts';
import type { Tree } from './sources/tree.ts';
import type { Validator, Verification } from './verification.ts';

const NAMES_LISTED = 4;

export type ProblemToml = z.input<typeof problemSchema>;
export type { Validator };

/** A solution whose slowest time on some cases bounds the time limit. */
export interface TimingBound {
  solution: string;
  cases: string[];
  /** The verdicts that it may get. With any other, it does not work on this machine and its time says nothing. */
  permitted: Verdict[];
}

/** A time limit that is to be a multiple of the slowest of some solutions. */
export interface Timing {
  lower: TimingBound[];
  multiplier: number;
  resolutionMs: number;
  /** The solutions that should need more than `margin` times the limit. */
  upper: TimingBound[];
  margin: number;
}

export interface Draft {
  /** What the draft was made from, in words. */
  origin: string;
  /** What the source calls the problem, if it says. */
  name?: string | undefined;
  config: ProblemToml;
  /** Whether the scorer gives scores, so that the problem needs an objective. */
  isScored: boolean;
  /** The files for cases/<name>/, apart from problem.toml. */
  files: Tree;
  /** The files for solutions/<name>/. */
  solutions?: Tree;
  /** Cases to make before the problem is tried. */
  generation?: Generation;
  /** Seeds whose inputs the problem's generator is to make. */
  seeds?: string[];
  /** The best scores so far, by their input's name in `files`. */
  bests?: Map<string, number>;
  timing?: Timing | undefined;
  /** The time limit to assume if the source states none. */
  usualTimeLimit?: string;
  /** What was left out, changed or assumed. */
  notes: string[];
  /** The notes that say that a validator is not used. They are repeated at every run, and the others said once. */
  unusedValidators?: string[];
  verification?: Partial<Verification>;
}

export function unsupported(feature: string, hint?: string): UserError {
  return new UserError('import', `arbiter does not support ${printable(feature)}`, hint);
}

export function listSome(names: string[]): string {
  return listFirst(names, NAMES_LISTED);
}

/** A note that ends in some of the names, or no note if there are none. */
export function noteOn(lead: string, names: string[]): string[] {
  return names.length > 0 ? [`${lead} ${listSome(names)}`] : [];
}

/** The names of a draft's solutions. One of several files is named by its main file, and headers do not count. */
export function solutionsOf({ solutions, config }: Draft): string[] {
  return [...(solutions?.keys() ?? [])].filter(
    (name) => config.solutions?.[name] ?? !/\/|\.(h|hh|hpp)$/.test(name),
  );
}

export function joinValidators([first, ...also]: Validator[]): ProblemToml['validator'] {
  return first && { ...first, also: also.length > 0 ? also : undefined };
}

export function originComment(origin: string): string {
  return `# From ${printable(origin)}\n`;
}

/** The text of problem.toml. The notes become comments, where someone who wonders about a setting will look. */
export function renderConfig({ origin, config, notes }: Draft): string {
  checkAgainst(problemSchema, config);
  const comments = notes.map((note) => `# Note: ${printable(note)}\n`).join('');
  return `${originComment(origin)}${comments}${stringify(config).trim()}\n`;
}
