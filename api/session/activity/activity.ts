// An operation's progress as one small document, so that whoever comes late or reconnects needs no past events.
import type { Decision, Interval } from '../../../analysis/statistics/decision.ts';
import type { Conclusion } from '../../../reports/text/conclusion.ts';
import type { Verdict } from '../../../scorer/problem.ts';
import type { OperationName } from '../../types/events.ts';
import type { ErrorJson } from '../../types/json.ts';

export interface ActivityRun {
  run: number;
  problem: string;
  label: string;
  planned: number;
  done: number;
  failed: number;
}

export interface ActivityFailure {
  run: number;
  label: string;
  case: string;
  verdict: Verdict;
  message: string;
}

/** The estimate after that many pairs, as a gain. */
export interface Look {
  pairs: number;
  gain: number;
  interval: Interval;
}

export interface ActivityComparison {
  sentence: string;
  decision: Decision;
  looks: Look[];
}

export interface Activity {
  id: string;
  operation: OperationName;
  /** As it would be typed. */
  command: string;
  origin: 'page' | 'terminal';
  status: 'queued' | 'running' | 'stopping' | 'completed' | 'cancelled' | 'failed';
  startedAt: number;
  elapsedMs: number;
  /** What it is doing, where the runs do not tell. */
  stage: string;
  /** The part of a tuning's budget that is spent. */
  spent: number | null;
  runs: ActivityRun[];
  /** The first few. */
  failures: ActivityFailure[];
  comparisons: ActivityComparison[];
  /** A tuning's best candidates: the header, then the rows. */
  leaders: string[][];
  warnings: string[];
  buildLog: string;
  outcome: Conclusion | null;
  error: ErrorJson | null;
}

export function newActivity(about: Pick<Activity, 'id' | 'operation' | 'command' | 'origin'>): Activity {
  return {
    ...about,
    status: 'running',
    startedAt: Date.now(),
    elapsedMs: 0,
    stage: '',
    spent: null,
    runs: [],
    failures: [],
    comparisons: [],
    leaders: [],
    warnings: [],
    buildLog: '',
    outcome: null,
    error: null,
  };
}

export function isUnderWay({ status }: Pick<Activity, 'status'>): boolean {
  return status === 'running' || status === 'stopping';
}

export function isOver(activity: Pick<Activity, 'status'>): boolean {
  return activity.status !== 'queued' && !isUnderWay(activity);
}
