// What a package claims about itself beyond its submissions' verdicts, for `verify` to check.
import type * as z from 'zod/mini';
import type { problemSchema } from '../runner/workspace/config/schema.ts';
import type { GeneratorCall } from './generate/plan.ts';
import type { Tree } from './sources/tree.ts';

export type Validator = Omit<NonNullable<z.input<typeof problemSchema>['validator']>, 'also'>;

/** A test of the validators. Its last file is valid or not as `isValid` says, and the others are valid. */
export interface ValidatorTest {
  /** The name by which the problem's overrides apply to the test. */
  name: string;
  isValid: boolean;
  /** Set if only the output is tested, so that the input need not be valid. */
  isForChecker?: true;
  /** The files, by their path in the problem's folder. */
  input: string;
  answer?: string;
  output?: string;
}

export interface Verification {
  /** The files that only the checks need, for the problem's folder. */
  files: Tree;
  tests: ValidatorTest[];
  /** Programs that read an answer on stdin. */
  answerValidators: Validator[];
  /** Whether a further one cannot be run here. */
  lacksAnswerValidator: boolean;
  /** The cases whose answer must pass as an output. Under `samples`, the other answers only should. */
  answersAreOutputs: 'all' | 'samples' | 'none';
  /** Whether the format demands its safety factors of the time limit, and does not only suggest them. */
  demandsMargins: boolean;
  /** The package's file that describes the cases which it does not ship, if there is one. */
  script?: string | undefined;
  /** Generator calls for inputs that the package also ships. */
  regenerated: GeneratorCall[];
  /** Regular expressions that files should match. */
  patterns: { file: string; pattern: string }[];
  /** The cases that are meant to repeat another. */
  repeats: string[];
  /** What was found wrong in reading the package. */
  faults: string[];
  /** What the package has, and cannot be checked. */
  omissions: string[];
}

export function verificationOf(claims: Partial<Verification> = {}): Verification {
  return {
    files: new Map(),
    tests: [],
    answerValidators: [],
    lacksAnswerValidator: false,
    answersAreOutputs: 'all',
    demandsMargins: false,
    regenerated: [],
    patterns: [],
    repeats: [],
    faults: [],
    omissions: [],
    ...claims,
  };
}
