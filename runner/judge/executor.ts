// The line between deciding what to run and running it. All that crosses it is plain data that names files by
// content hash, so that it means the same on another machine.
import type { BuildSpec } from '../../model/build-spec.ts';
import type { Content, Contents } from '../../model/content.ts';
import type { NamedFiles } from '../../model/problem/named-files.ts';
import type { Limits, ScoreDemand } from '../../model/problem/rules.ts';
import type { ScorerSpec } from '../../model/problem/tool-spec.ts';
import type { Machine } from '../../model/runs/machine.ts';
import { notRun, type Outcome } from '../../model/runs/outcome.ts';
import type { Params } from '../../model/runs/params.ts';
import type { Verdict } from '../../scorer/problem.ts';
import type { BuildResult } from '../programs/build/result.ts';
import { thisMachine } from '../system/machine.ts';

export interface Job {
  build: BuildSpec;
  params: Params;
  /** Inherited variables that the solution must not see. */
  withheld?: string[] | undefined;
  repeat: number;
  /** With no `ARBITER_*` variables and a bare environment. */
  asContest: boolean;
  limits: Limits;
  namedFiles?: NamedFiles | undefined;
  keepFiles?: string[] | undefined;
  scorer: ScorerSpec;
  isScored: ScoreDemand;
  seed: string | null;
  input: string;
  answer: string | null;
}

export interface JobResult {
  outcome: Outcome;
  /** What the job produced, by name: `output`, `stderr`, `transcript`, `picture`, and each kept file. */
  artefacts: Record<string, Buffer>;
  machine: Machine;
  /** The input, where that was typed as the job ran. */
  typed?: Content | undefined;
}

export interface Executor {
  /** How many programs it runs at once. */
  readonly slots: number;
  /** How many groups to have under way just now. Those beyond its slots wait their turn. */
  readonly capacity: number;
  /** What its results depend on, beyond the job and the machine. */
  readonly conditions: unknown[];
  /** The ids of the machines that it runs on. */
  readonly machines: string[];
  /** Its solutions do not get this process's environment. */
  readonly isRemote?: true;
  /** Builds ahead of time, so that no compiler competes with a timed job. */
  build(spec: BuildSpec, scorer: ScorerSpec, contents: Contents, signal: AbortSignal): Promise<BuildResult>;
  /** Runs and scores the jobs in order, on one machine. Rejects with `signal.reason` when cancelled. */
  run(group: Job[], contents: Contents, signal: AbortSignal): Promise<JobResult[]>;
  /** Times a fixed piece of work in one slot, in milliseconds. Absent or undefined where that is not possible. */
  timeProbe?(signal: AbortSignal): Promise<number | undefined>;
  close?(): Promise<void>;
}

export function skippedJob(verdict: Verdict, message: string): JobResult {
  return { outcome: notRun(verdict, message), artefacts: {}, machine: thisMachine() };
}
