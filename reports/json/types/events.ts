// What an operation says while it runs. Every event is plain JSON. Types and fields may be added.
import type { CasesProgress } from '../../../model/problem/case-ref.ts';
import type { Params } from '../../../model/runs/params.ts';
import type { Budget, TunedParam, WinnerFailure, TuningCandidate } from '../../../model/runs/tuning.ts';
import type { Documents } from './documents.ts';
import type {
  ComparisonJson,
  ErrorJson,
  LeaderboardRowJson,
  ReceivedProblemJson,
  ResultJson,
  ViewJson,
} from './parts.ts';
import type { VerifiedPackageJson } from './verification.ts';

export interface RunStarted {
  type: 'run-started';
  run: number;
  problem: string;
  solution: string;
  version: string;
  params: Params;
  /** A name that tells this run from the operation's other runs. */
  label: string;
  planned: number;
  /** How many results a resumed run had already. */
  done: number;
  failed: number;
  /** The run is one of a tuning's candidates, and `planned` counts only its first round. */
  trial: boolean;
  /** How many cases run at once. */
  slots: number;
}

/** This event is sent once the result is committed, so whatever has been seen survives a kill. */
export interface CaseFinished extends ResultJson {
  type: 'case-finished';
  run: number;
  solution: string;
  params: Params;
  /** The time by the problem's clock. */
  timeMs: number;
  /** The verdict is a JE, or a failure that the solution has not declared with `expect`. */
  unexpected: boolean;
  /** The result was taken from the history, and not run again. */
  reused: boolean;
}

export interface RaceProgress {
  /** Race 0 is the defaults alone. */
  race: number;
  candidates: number;
  /** How much of the budget is spent, in the budget's unit. */
  spent: number;
  leaders: TuningCandidate[];
  /** The label of the bin that the race is for. Absent in the race for all cases. */
  bin?: string | undefined;
}

export type ProgressEvent =
  | { type: 'build-started'; problem: string; solution: string }
  | {
      type: 'build-finished';
      problem: string;
      solution: string;
      status: 'built' | 'failed' | 'unavailable';
      cached: boolean;
      /** The compiler's output, or why there is no compiler. */
      message: string;
    }
  | CasesProgress
  | RunStarted
  | { type: 'case-started'; run: number; case: string; repeat: number }
  | CaseFinished
  /** A case that was under way when the operation stopped, early or by cancellation. */
  | { type: 'case-cancelled'; run: number; case: string; repeat: number }
  | { type: 'comparison-updated'; comparisons: ComparisonJson[] }
  /** `contenders` are the rows of the rivals, which could still be better than the leader. */
  | { type: 'race-round'; leader: LeaderboardRowJson; rivals: number; contenders: LeaderboardRowJson[] }
  | {
      type: 'tuning-started';
      space: TunedParam[];
      defaults: Params;
      budget: Budget;
      searchCases: number;
      heldOutCases: number;
      /** The first run of the finished tuning that this one extends. */
      extends?: number;
    }
  | ({ type: 'tuning-round-started' } & RaceProgress)
  | ({ type: 'tuning-round' } & RaceProgress)
  | ({ type: 'tuning-refuted'; values: Params } & WinnerFailure)
  | { type: 'tuning-confirming'; winner: Params }
  | { type: 'stress-progress'; tried: number; smallestFailureBytes: number | null }
  | { type: 'rescore-progress'; problem: string; results: number }
  | { type: 'import-progress'; stage: 'building-tools' | 'timing-solutions' }
  | {
      type: 'import-progress';
      stage: 'building-programs' | 'generating-inputs' | 'generating-answers';
      done: number;
      total: number;
    }
  | { type: 'package-started'; path: string; done: number; total: number }
  | { type: 'package-checking'; check: string }
  | { type: 'package-verified'; package: VerifiedPackageJson }
  | { type: 'listening'; port: number; folder: string; templates: string[] }
  | { type: 'visualiser-downloading'; address: string }
  | ({ type: 'viewing' } & ViewJson)
  | ({ type: 'problem-received'; folder: string } & ReceivedProblemJson)
  | { type: 'problem-refused'; error: ErrorJson }
  | { type: 'worker-ready'; name: string; queue: string; slots: number; sandboxed: boolean }
  | { type: 'worker-serving'; host: string }
  | { type: 'worker-reconnected'; queue: string }
  | { type: 'warning'; message: string };

export interface OperationFinished<Result> {
  type: 'operation-finished';
  status: 'completed' | 'cancelled' | 'failed';
  /** Exactly one of `result` and `error` is null. */
  result: Result | null;
  error: ErrorJson | null;
}

/** `seq` counts an operation's events from 0. */
export type OperationEvent<Result = unknown> = { operationId: string; seq: number } & (
  { type: 'operation-started'; operation: OperationName } | ProgressEvent | OperationFinished<Result>
);

export type OperationName = keyof Documents;
