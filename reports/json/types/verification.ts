// What `verify` finds in one package. Files are named as the setter has them.
import type { Check } from '../../../common/checklist.ts';
import type { Verdict } from '../../../scorer/problem.ts';

export interface VerifiedCaseJson {
  case: string;
  verdict: Verdict;
  timeMs: number;
  message: string;
}

export interface VerifiedSubmissionJson {
  /** The submission's path in the package. */
  name: string;
  /** The id of its run. Null if it could not be run here. */
  run: number | null;
  /** What the package declares for it, in words. */
  declared: string;
  /** The verdict of its first failed case, or else AC. */
  actual: Verdict | null;
  points: number | null;
  status: Check['status'];
  /** How it differs from what is declared, or why it could not be run. */
  message: string;
  /** The cases that were judged before its verdict was settled. */
  results: VerifiedCaseJson[];
}

export interface TimedSubmissionJson {
  name: string;
  timeMs: number;
  /** Whether it was stopped after `timeMs`, and so needs longer. */
  stopped: boolean;
}

/** Its times are the judge's: this machine's, divided by `timeScale`. */
export interface TimeLimitJson {
  limitMs: number;
  timeScale: number;
  /** Whether the limit was worked out from the submissions, as the package states none. */
  derived: boolean;
  /** The limit should be this many times the slowest accepted submission's time. */
  acceptedFactor: number;
  /** A too-slow submission should need this many times the limit. */
  tooSlowFactor: number;
  slowestAccepted: TimedSubmissionJson | null;
  fastestTooSlow: TimedSubmissionJson | null;
  /** The limits that keep both factors, or null if none does. `toMs` is null if no submission is too slow. */
  range: { fromMs: number; toMs: number | null } | null;
}

export interface VerifiedPackageJson {
  name: string;
  path: string;
  /** The worst status among `checks`. */
  status: Check['status'];
  checks: Check[];
  cases: string[];
  submissions: VerifiedSubmissionJson[];
  timeLimit: TimeLimitJson | null;
  /** The sets of cases that have the same input. */
  duplicates: string[][];
  /** Each case that alone rejects some wrong submissions. */
  soleCatchers: { case: string; submissions: string[] }[];
  /** What was assumed or left out in reading the package. */
  notes: string[];
}
