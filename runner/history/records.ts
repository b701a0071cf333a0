// What the history gives back. Live runs and stored ones reach the reports in these same shapes.
// `RunSetup`, `RunPlan` and the settings are stored as JSON: a field added to them must be optional, or come with a migration.
import type { Measures, Verdict } from '../../scorer/problem.ts';
import type { BuildSpec } from '../build/spec.ts';
import type { CaseRef } from '../cases/case.ts';
import type { Outcome, Params } from '../execute/executor.ts';
import type { GitState } from '../git.ts';
import type { Machine } from '../machine.ts';
import type { ProblemRules } from '../workspace/problems.ts';

export type Purpose = 'run' | 'input' | 'validate' | 'compare' | 'baseline' | 'check' | 'stress' | 'tune';

/** The flags that it takes to judge a solution the same way again. */
export interface JudgingFlags {
  problem?: string | undefined;
  /** From the workspace's root, once stored. */
  cases?: string | undefined;
  timeLimit?: string | undefined;
  memoryLimit?: string | undefined;
  sanitize?: boolean | undefined;
  sandbox?: boolean | undefined;
}

export interface RunSetup {
  rules: ProblemRules;
  /** From the workspace's root. */
  casesFolder: string;
  build: BuildSpec;
  flags: JudgingFlags;
  /** How it is declared to fail. */
  expect: Verdict[];
  deterministic: boolean;
  asContest: boolean;
  /** One of a tuning's many candidates, which no listing or ranking shows. */
  trial?: true;
}

export interface RunPlan {
  cases: CaseRef[];
  repeats: number;
}

export interface CompareSettings {
  alpha: number;
  margin: number;
  groupBy?: string | undefined;
  /** How many cases, or rounds, the answer rests on. */
  units: number;
  stoppedEarly: boolean;
}

export interface ResultRecord extends Outcome {
  /** 0 until it is stored. */
  id: number;
  case: string;
  repeat: number;
  origin: CaseRef['origin'];
  seed: string | null;
  /** Hashes. */
  input: string;
  answer: string | null;
  features: Measures;
  machine: string;
  /** That machine, if it was a queue's worker. */
  worker?: Machine | undefined;
  pair: string | null;
  pairOrder: number | null;
  measuredAt: number;
  /** For a reused result, the id of the original. */
  copyOf: number | null;
}

export interface RunHeader {
  id: number;
  batch: number;
  purpose: Purpose;
  status: 'complete' | 'incomplete';
  startedAt: number;
  problem: string;
  solution: string;
  path: string;
  revision: string | null;
  /** The whole hash. */
  version: string;
  params: Params;
  setup: RunSetup;
  scorer: string;
  conditions: string;
  toolchain: string;
  buildLog: string;
  planned: number;
  /** Its outputs have been cleaned away. */
  pruned: boolean;
  tags: string[];
  note: string | null;
  git: GitState | null;
  machine: Machine;
}

export interface RunRecord extends RunHeader {
  /** By case name, then by repeat. */
  results: ResultRecord[];
  /** The best score in all history for each of its cases, by name. */
  bests: Map<string, number>;
}
