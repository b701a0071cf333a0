// The line between deciding what to run and running it. All that crosses it is plain data that names files by
// content hash, so that it means the same on another machine.
import type { Measures, Verdict } from '../../scorer/problem.ts';
import type { BuildSpec } from '../build/spec.ts';
import type { Contents } from '../content.ts';
import { type Machine, thisMachine } from '../machine.ts';
import type { ScorerSpec } from '../tools/spec.ts';

export interface Limits {
  timeMs: number;
  clock: 'cpu' | 'wall';
  memoryBytes: number;
  outputBytes: number;
}

export type Params = Record<string, string>;

/** What a solution reported about itself in `[DATA]` lines. */
export type SolutionData = Record<string, number | string>;

export interface Job {
  build: BuildSpec;
  params: Params;
  repeat: number;
  /** With no `ARBITER_*` variables and a bare environment. */
  asContest: boolean;
  limits: Limits;
  scorer: ScorerSpec;
  /** The problem has an objective. */
  isScored: boolean;
  seed: string | null;
  input: string;
  answer: string | null;
}

export interface Outcome {
  verdict: Verdict;
  score: number | null;
  message: string;
  detail: string;
  warning: string;
  metrics: Measures;
  data: SolutionData;
  cpuMs: number | null;
  wallMs: number;
  memoryKiB: number | null;
  exitCode: number | null;
  signal: string | null;
}

export interface JobResult {
  outcome: Outcome;
  /** What the job produced, by name: `output`, `stderr`, `transcript`, `picture`. */
  artefacts: Record<string, Buffer>;
  machine: Machine;
}

export type BuildResult =
  | { status: 'built' | 'failed'; id: string; toolchain: string; log: string; cached: boolean }
  | { status: 'unavailable'; reason: string; hint: string };

export interface Executor {
  /** How many programs it runs at once. */
  readonly slots: number;
  /** How many groups to have under way just now. Those beyond its slots wait their turn. */
  readonly capacity: number;
  /** What its results depend on, beyond the job and the machine. */
  readonly conditions: unknown[];
  /** The ids of the machines that it runs on. */
  readonly machines: string[];
  /** Builds ahead of time, so that no compiler competes with a timed job. */
  build(spec: BuildSpec, scorer: ScorerSpec, contents: Contents, signal: AbortSignal): Promise<BuildResult>;
  /** Runs and scores the jobs in order, on one machine. Rejects with `signal.reason` when cancelled. */
  run(group: Job[], contents: Contents, signal: AbortSignal): Promise<JobResult[]>;
  close?(): Promise<void>;
}

/** The outcome of a job whose solution never ran. */
export function notRun(verdict: Verdict, message: string): Outcome {
  return {
    verdict,
    score: null,
    message,
    detail: '',
    warning: '',
    metrics: {},
    data: {},
    cpuMs: null,
    wallMs: 0,
    memoryKiB: null,
    exitCode: null,
    signal: null,
  };
}

export function unrun(verdict: Verdict, message: string): JobResult {
  return { outcome: notRun(verdict, message), artefacts: {}, machine: thisMachine() };
}
