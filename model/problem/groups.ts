// Subtasks: which cases earn which points, and what a solution declares that it will earn.
import type { Verdict } from '../../scorer/problem.ts';

export const AGGREGATES = ['all', 'min', 'max', 'sum', 'mean'] as const;

export interface Group {
  name: string;
  /** The names of all its cases, whichever of them a run chooses. */
  cases: string[];
  /** Its patterns that match no case. With any, it earns nothing. */
  unmatched: string[];
  /** The most that it can earn. Null if there is no limit. */
  points: number | null;
  aggregate: (typeof AGGREGATES)[number];
  /** Under `sum`, what each case is worth, in the order of `cases`. Without it they share the points equally. */
  casePoints?: number[] | undefined;
  /** The score of a fully right output. With "points", a case earns its score as it is. */
  fullScore: number | 'points';
  /** What a failed case earns. */
  rejectPoints: number;
  /** The cases after the first failure do not count. */
  stopsAtFailure: boolean;
  /** The groups that must pass for it to earn anything, the indirect ones too. */
  requires: string[];
}

export interface PointsRange {
  min?: number | undefined;
  max?: number | undefined;
  above?: number | undefined;
  below?: number | undefined;
}

/** Every case gets a `permitted` verdict, and some case a `required` one. */
export interface VerdictRule {
  /** The names of all its cases, and the patterns that chose them. Without patterns, it has every case. */
  cases: string[];
  patterns?: string[] | undefined;
  permitted?: Verdict[] | undefined;
  required?: Verdict[] | undefined;
}

export interface Declared {
  verdicts?: VerdictRule[] | undefined;
  points?: PointsRange | undefined;
  /** As `expect`, for each group's cases. */
  groups: { name: string; expect?: Verdict[] | undefined; points?: PointsRange | undefined }[];
}
