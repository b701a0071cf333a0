import type { Measures, Verdict } from '../../scorer/problem.ts';

/** What a solution reported about itself in `[DATA]` lines. */
export type SolutionData = Record<string, number | string>;

export interface Outcome {
  verdict: Verdict;
  score: number | null;
  message: string;
  detail: string;
  hint: string;
  warning: string;
  metrics: Measures;
  data: SolutionData;
  cpuMs: number | null;
  wallMs: number;
  memoryKiB: number | null;
  exitCode: number | null;
  signal: string | null;
  /** Marks a TLE that waiting for a core may have caused, which says nothing about the solution. */
  starved: boolean;
}

/** The outcome of a job whose solution never ran. */
export function notRun(verdict: Verdict, message: string): Outcome {
  return {
    verdict,
    score: null,
    message,
    detail: '',
    hint: '',
    warning: '',
    metrics: {},
    data: {},
    cpuMs: null,
    wallMs: 0,
    memoryKiB: null,
    exitCode: null,
    signal: null,
    starved: false,
  };
}

export const FAILS_WITH_BLANK_LINES =
  'it fails if the blank lines that end the input file belong to the input';
