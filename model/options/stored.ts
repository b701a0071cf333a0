// The options that decide what is measured. Runs and baselines store them under these names, so none may be renamed.
import { type Options, pickOptions, type Values, without } from './option.ts';
import {
  allowedError,
  condition,
  duration,
  factor,
  flag,
  settings,
  size,
  text,
  texts,
  wholeNumber,
} from './value-types.ts';

const CASES = 'Choosing cases:';
const MATCHING = 'Matching the answer:';
export const RUNNING = 'Running:';

export const PROBLEM_OPTIONS = {
  problem: { ...text('name'), group: CASES, help: 'the problem, for a file outside solutions/' },
  cases: { ...text('dir'), group: CASES, help: 'take the cases from this folder' },
} as const satisfies Options;

export const CASE_OPTIONS = {
  seeds: {
    ...text('list'),
    group: CASES,
    help: 'generate the cases: 1..100,205 or @file',
    field: { label: 'Seeds', example: 'e.g. 1..100' },
  },
  genArgs: {
    ...text('words'),
    group: CASES,
    help: "for the generator, or the tester that makes the input: '--N 30'",
  },
  only: { ...texts('glob'), group: CASES, help: 'only cases with this name; may be repeated' },
  where: {
    ...condition,
    group: CASES,
    help: "only cases whose features pass: 'density < 0.1'",
    field: { label: 'Where', example: 'e.g. N < 20' },
  },
} as const satisfies Options;

export const LIMIT_OPTIONS = {
  timeLimit: {
    ...duration,
    group: RUNNING,
    help: "instead of the problem's: 1.5s",
    field: { label: 'Time limit', example: "the problem's own" },
  },
  timeScale: {
    ...factor,
    group: RUNNING,
    help: 'this machine takes so many times as long as the judge (default: by calibrate)',
    field: { label: 'Time scale', example: 'as calibrated' },
  },
  memoryLimit: { ...size, group: RUNNING, help: "instead of the problem's: 256MiB" },
} as const satisfies Options;

/** They loosen the comparison with the answer, which makes another scorer. */
export const MATCHING_OPTIONS = {
  tolerance: {
    ...allowedError,
    group: MATCHING,
    help: 'accept numbers within this absolute or relative error: 1e-6',
  },
  ignoreCase: { ...flag, group: MATCHING, help: 'accept Yes for YES' },
} as const satisfies Options;

export const BUILD_OPTIONS = {
  sanitize: { ...flag, group: RUNNING, help: 'build C and C++ with ASan, UBSan and checked containers' },
  debug: {
    ...flag,
    group: RUNNING,
    help: 'build with LOCAL, warnings and sanitizers, and show stderr beside each failure',
  },
  sandbox: { ...flag, group: RUNNING, help: 'build and run in a sandbox, for code you do not trust' },
} as const satisfies Options;

/** All that it takes to judge a solution the same way again. */
export const JUDGING_OPTIONS = {
  ...PROBLEM_OPTIONS,
  ...LIMIT_OPTIONS,
  ...MATCHING_OPTIONS,
  ...BUILD_OPTIONS,
  warmStart: {
    ...flag,
    group: RUNNING,
    help: "give the solution each case's best output so far, as $ARBITER_BEST_OUTPUT",
    field: { label: 'Start from the best outputs' },
  },
};

export const PLAN_OPTIONS = {
  ...PROBLEM_OPTIONS,
  ...CASE_OPTIONS,
  param: {
    ...settings,
    group: RUNNING,
    help: 'set a marked constant or an environment variable; T=1,2 tries each',
    field: { label: 'Parameters', example: 'e.g. T=0.5 STEPS=100' },
  },
  repeat: {
    ...wholeNumber(1, 100_000),
    group: RUNNING,
    help: 'run each case this many times',
    field: { label: 'Repeats', example: 'as usual' },
  },
  ...JUDGING_OPTIONS,
} as const satisfies Options;

/** Once they are stored, `cases` is a path from the workspace's root. */
export type JudgingFlags = Values<typeof JUDGING_OPTIONS>;
export type CaseSelection = Values<typeof CASE_OPTIONS>;
export type MatchingFlags = Values<typeof MATCHING_OPTIONS>;
export type PlanRequest = Values<typeof PLAN_OPTIONS>;

export function changesScorer(flags: MatchingFlags): boolean {
  return Object.values(pickOptions(MATCHING_OPTIONS, flags)).some((value) => value !== false);
}

/** A baseline keeps these, and `check` uses them again. */
export const BASELINE_OPTIONS = without(PLAN_OPTIONS, 'repeat', 'sanitize', 'debug', 'warmStart');
