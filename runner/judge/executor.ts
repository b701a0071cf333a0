// The interface between deciding what to run and running it. Jobs are plain data that names files by content
// hash, so that they can be sent to another machine.
import type { Bytes } from '../../common/bytes.ts';
import type { BuildSpec } from '../../model/build-spec.ts';
import { type Content, type Contents, lazyBytesOf } from '../../model/content.ts';
import type { ProblemRules, ScoreDemand } from '../../model/problem/rules.ts';
import type { ScorerSpec } from '../../model/problem/tool-spec.ts';
import type { Machine } from '../../model/runs/machine.ts';
import { notRun, type Outcome } from '../../model/runs/outcome.ts';
import type { Params } from '../../model/runs/params.ts';
import type { Verdict } from '../../scorer/problem.ts';
import type { BuildResult } from '../programs/build/result.ts';
import { thisMachine } from '../system/machine.ts';
import { Spool } from '../system/spool.ts';

export interface Job extends Pick<ProblemRules, 'limits' | 'namedFiles' | 'keepFiles' | 'scorer'> {
  build: BuildSpec;
  params: Params;
  /** Inherited variables that the solution must not see. */
  withheld?: string[] | undefined;
  repeat: number;
  /** Whether the solution gets a minimal environment, without `ARBITER_*` variables. */
  asContest: boolean;

  isScored: ScoreDemand;
  /** The case's name. */
  case: string;
  seed: string | null;
  input: string;
  answer: string | null;
  /** For a warm start: the best output so far. */
  bestOutput?: string | undefined;
  /** Suspends the solution for a while, to show whether it runs until a deadline. */
  pause?: { afterMs: number; forMs: number } | undefined;
}

export interface JobResult {
  outcome: Outcome;
  /** The job's files, by name: `output`, `stderr`, `transcript`, `picture`, and each kept file. */
  artefacts: Record<string, Bytes>;
  machine: Machine;
  /** The input, if it was typed while the job ran. */
  typed?: Content | undefined;
}

export interface Executor {
  readonly slots: number;
  /** The number of groups to submit at once. Those beyond `slots` wait in a queue. */
  readonly capacity: number;
  /** The settings that results depend on, besides the job and the machine. */
  readonly conditions: unknown[];
  readonly machines: string[];
  /** Set if solutions run elsewhere, and so do not inherit this process's environment. */
  readonly isRemote?: true;
  /** Builds ahead of time, so that no compiler competes with a timed job. */
  build(spec: BuildSpec, scorer: ScorerSpec, contents: Contents, signal: AbortSignal): Promise<BuildResult>;
  /** Runs and scores the jobs in order, on one machine. Rejects with `signal.reason` when cancelled. Large outputs may go to `spool`. */
  run(group: Job[], contents: Contents, signal: AbortSignal, spool?: Spool): Promise<JobResult[]>;
  /** The executable that a build has made, if it makes one. */
  readProgram?(spec: BuildSpec, contents: Contents, signal: AbortSignal): Promise<Buffer | undefined>;
  /** Times the speed probe in one slot, in milliseconds, where that is possible. */
  timeProbe?(signal: AbortSignal): Promise<number | undefined>;
  close?(): Promise<void>;
}

export function skippedJob(verdict: Verdict, message: string): JobResult {
  return { outcome: notRun(verdict, message), artefacts: {}, machine: thisMachine() };
}

export function caseFilesOf(job: Job, contents: Contents): { input: Bytes; answer: Bytes | null } {
  return {
    input: lazyBytesOf(contents, job.input),
    answer: job.answer === null ? null : lazyBytesOf(contents, job.answer),
  };
}

/** The hashes of the files that differ from case to case. */
export function caseHashesOf({
  input,
  answer,
  bestOutput,
}: Pick<Job, 'input' | 'answer' | 'bestOutput'>): string[] {
  return [input, answer, bestOutput].filter((hash) => typeof hash === 'string');
}
