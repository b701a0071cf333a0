// Subtasks: which cases earn which points, and what a solution declares that it will earn.
import type { Verdict } from '../../scorer/problem.ts';

export const AGGREGATES = ['all', 'min', 'max', 'sum', 'mean'] as const;

export interface Group {
  name: string;
  /** The names of all the group's cases, whichever of them a run chooses. */
  cases: string[];
  /** The group's patterns that match no case. If there is one, the group earns nothing. */
  unmatched: string[];
  /** The most that the group can earn. Null if there is no limit. */
  points: number | null;
  aggregate: (typeof AGGREGATES)[number];
  /** Under `sum`, what each case is worth, in the order of `cases`. Without it they share the points equally. */
  casePoints?: number[] | undefined;
  /** The score of a fully right output. With "points", a case earns its score as it is. */
  fullScore: number | 'points';
  /** What a failed case earns. */
  rejectPoints: number;
  /** Whether the cases after the first failure earn nothing. */
  stopsAtFailure: boolean;
  /** The groups that must pass for this one to earn anything, including indirect ones. */
  requires: string[];
}

export interface PointsRange {
  min?: number | undefined;
  max?: number | undefined;
  above?: number | undefined;
  below?: number | undefined;
}

/** A rule that every case gets a `permitted` verdict, and some case a `required` one. */
export interface VerdictRule {
  /** The names of the cases that `patterns` chose, or of all cases if there are no patterns. */
  cases: string[];
  patterns?: string[] | undefined;
  permitted?: Verdict[] | undefined;
  required?: Verdict[] | undefined;
  /** A text that the checker must write on some case. */
  message?: string | undefined;
}

export interface Declared {
  verdicts?: VerdictRule[] | undefined;
  points?: PointsRange | undefined;
  /** What is declared for each group's cases. */
  groups: { name: string; expect?: Verdict[] | undefined; points?: PointsRange | undefined }[];
}
