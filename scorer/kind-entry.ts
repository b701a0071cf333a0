// What a kind of scorer declares about itself. Its config keys, their JSON schema, its spec's type and the queue's
// check of that spec all follow from this.
import type { Bytes } from '../common/bytes.ts';
import { type Judgement, NO_ANSWER, type Problem } from './problem.ts';
import type { CheckerReply } from './replies/reply.ts';

/** One key of `[scorer]`. It is plain data, so that no schema is built until one is needed. */
export interface KindSetting {
  description: string;
  /** An array lists the allowed words. */
  type: 'boolean' | 'number' | 'integer' | 'string' | 'strings' | readonly string[];
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  default?: boolean | number | string;
  /** Checks a configured value further, and returns what the spec stores for it. */
  read?: (value: never) => unknown;
}

/** A kind's settings by their config keys. */
export type KindSettings = Record<string, KindSetting>;

export type ValueOf<S> = S extends { type: infer Type }
  ? Type extends readonly (infer Word)[]
    ? Word
    : Type extends 'boolean'
      ? boolean
      : Type extends 'string'
        ? string
        : Type extends 'strings'
          ? string[]
          : number
  : never;

type CamelCase<Key> = Key extends `${infer Head}_${infer Rest}`
  ? `${Head}${Capitalize<CamelCase<Rest>>}`
  : Key & string;

/** The settings as a spec holds them: in camel case, and optional unless they have a default. */
export type OptionsOf<S> = { [Key in keyof S as CamelCase<Key>]?: ValueOf<S[Key]> | undefined } & {
  [Key in keyof S as S[Key] extends { default: unknown } ? CamelCase<Key> : never]: ValueOf<S[Key]>;
};

/** The field of a spec that holds the setting with this config key. */
export function fieldOf(key: string): string {
  return key.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());
}

export interface KindEntry<S extends KindSettings = KindSettings> {
  description: string;
  settings: S;
  /** Whether a passing output can have a score, as an `objective` requires. */
  givesScores: boolean;
  /** Whether the scorer does nothing but compare the output with the answer. */
  comparesWithAnswer?: true;
  /** Whether the score is one that the solution prints, on stderr or stdout, and that nothing checks. */
  isSelfReported?: true;
  /** Set for a problem that ships with arbiter: its contest's settings, as keys of problem.toml. */
  problemDefaults?: Record<string, unknown>;
}

/** A `Problem` that ships with arbiter, which may do more than a user's module can. */
export interface BuiltInProblem extends Problem {
  /** Removes what an editor may have added to an input, before any program sees it. */
  tidyInput?(input: Buffer): Buffer;
  /** Does what `score` does, but needs no input, and reads large files a piece at a time. */
  compare?(answer: Bytes, output: Bytes): Judgement;
}

/** A kind that arbiter's own code judges. */
export interface InProcessKind<S extends KindSettings = KindSettings> extends KindEntry<S> {
  /** Raise it when the kind would judge some output differently: stored results then stop applying. */
  revision: number;
  problem(options: OptionsOf<S>): BuiltInProblem;
}

/** A kind that a program judges: how that program is started, and how its reply is read. */
export interface CheckerKind<S extends KindSettings = KindSettings> extends KindEntry<S> {
  standardArguments: string[];
  readReply(reply: CheckerReply, options: OptionsOf<S>, isScored: boolean): Judgement;
  /** The exit codes that cannot mean a pass, whatever else the checker has said. */
  rejectingCodes(isScored: boolean): number[];
  /** The file in which the checker leaves the input for another pass. */
  nextInputFile?: string;
  /** Whether `checker` may name a second program, which judges what an interactor has written. */
  takesSecondChecker?: true;
}

/** The problem of a kind that only compares the output with the answer. */
export function comparingProblem(compare: NonNullable<BuiltInProblem['compare']>): BuiltInProblem {
  return { compare, score: ({ answer, output }) => (answer ? compare(answer, output) : NO_ANSWER) };
}
