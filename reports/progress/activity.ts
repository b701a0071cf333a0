// An operation's progress as one small document, so that whoever comes late or reconnects needs no past events.
import type { Decision, Interval } from '../../analysis/statistics/decision.ts';
import type { Check } from '../../common/checklist.ts';
import type { TuneSettings, TuningCandidate } from '../../model/runs/tuning.ts';
import type { Verdict } from '../../scorer/problem.ts';
import type { ErrorJson } from '../json/types/parts.ts';
import type { Conclusion } from '../text/comparison/conclusion.ts';
import type { Stream } from '../view/page.ts';

export interface ActivityRun {
  run: number;
  problem: string;
  label: string;
  version: string;
  planned: number;
  done: number;
  failed: number;
  /** How many of the run's cases this operation has finished. `spentMs` is the time that they took. */
  timed: number;
  spentMs: number;
}

export interface ActivityFailure {
  run: number;
  label: string;
  case: string;
  verdict: Verdict;
  message: string;
}

/** A comparison's estimated gain after some number of pairs. */
export interface Look {
  pairs: number;
  gain: number;
  interval: Interval;
}

export interface ActivityComparison {
  sentence: string;
  decision: Decision;
  isUnconfirmed: boolean;
  looks: Look[];
}

export interface Outcome {
  conclusions: Conclusion[];
  /** Texts to show as they are, such as a failing input. */
  streams?: Stream[] | undefined;
  checks?: Check[];
  /** The file that a validation has passed, by its path from the command's folder. */
  submit?: { file: string; version: string } | undefined;
  /** A run of the version before, and the run that was set against it. */
  edit?: { base: number; candidate: number } | undefined;
  /** A run of the version that a race has put first. */
  leader?: { problem: string; run: number };
}

export interface Activity {
  id: string;
  operation: string;
  /** The command, as it would be typed. */
  command: string;
  origin: 'page' | 'terminal';
  status: 'queued' | 'running' | 'stopping' | 'completed' | 'cancelled' | 'failed';
  startedAt: number;
  elapsedMs: number;
  /** What the operation is doing, where the runs do not tell. */
  stage: string;
  /** The solutions that are being built. */
  building: string[];
  /** When the reading or making of cases began, while that goes on. */
  preparingSince: number | null;
  /** When each case that is under way began. */
  underWay: Record<string, number>;
  /** How many cases run at once. */
  slots: number;
  /** A tuning's search, while it goes on. Its budget is counted up to `at`, and `casesSince` have run since then. */
  search: (RaceView & { at: number; casesSince: number }) | null;
  /** The part of a tuning's budget that is spent. */
  spent: number | null;
  runs: ActivityRun[];
  /** The first few failures. */
  failures: ActivityFailure[];
  comparisons: ActivityComparison[];
  /** The leaders of a tuning or of a race: the header, then the rows. */
  leaders: string[][];
  /** How to read the leaders' figures. */
  leadersNote?: string;
  warnings: string[];
  buildLog: string;
  /** It is made from the operation's findings, and only where a dashboard will show it. */
  outcome: Outcome | null;
  /** The outcome's file to submit as it was at the end, to tell when it is written again. */
  submitted?: { path: string; stamp: string };
  error: ErrorJson | null;
}

export function newActivity(about: Pick<Activity, 'id' | 'operation' | 'command' | 'origin'>): Activity {
  return {
    ...about,
    status: 'running',
    startedAt: Date.now(),
    elapsedMs: 0,
    stage: '',
    building: [],
    preparingSince: null,
    underWay: {},
    slots: 1,
    search: null,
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

export interface RaceView extends Pick<TuneSettings, 'space' | 'budget'> {
  race: number;
  candidates: number;
  spent: number;
  leaders: TuningCandidate[];
  bin?: string | undefined;
}

const REPORT_EVERY_MS = 1000;

/** Calls `report` at once and then every second. The function that it returns reports a last time, and stops. */
export function reportEverySecond(activity: Activity, report: (activity: Activity) => void): () => void {
  const reportNow = (): void => {
    activity.elapsedMs = Date.now() - activity.startedAt;
    report(activity);
  };
  // An end is told only by the last report, which has the outcome too.
  const timer = setInterval(() => isOver(activity) || reportNow(), REPORT_EVERY_MS).unref();
  reportNow();
  return () => {
    clearInterval(timer);
    reportNow();
  };
}

export function describeStage({ building, stage }: Activity): string {
  return building.length > 0 ? `building ${[...new Set(building)].join(', ')}` : stage;
}
