// What the report's file carries for its own script. Every statistic in it is worked out beforehand.
import type { Region } from '../../analysis/comparison/regions.ts';
import type { Verdict } from '../../scorer/problem.ts';
import type { Conclusion } from '../text/conclusion.ts';
import type { RankingView } from './ranking.ts';
import type { TrendView } from './trend.ts';

export type Value = number | string;
export type NamedValues = [name: string, value: Value][];

/** One version on one case, over its repeats. */
export interface Cell {
  verdict: Verdict;
  score: number | null;
  /** Null if it did not run here, as for a baseline or a compile error. */
  timeMs: number | null;
  memoryKiB: number | null;
  message: string;
  metrics: NamedValues;
  data: NamedValues;
}

export interface PageVersion {
  label: string;
  id: string;
  timeLimitMs: number;
  memoryLimitKiB: number;
  longestMs: number | null;
  peakKiB: number | null;
  buildLog: string;
  points: string;
  /** In the order of the problem's cases. */
  cells: (Cell | null)[];
}

export interface PageGroupCell {
  points: string;
  remark: string;
  tone: 'good' | 'bad' | 'open';
}

export interface Axis {
  name: string;
  /** For a `[DATA]` value, who reported it. */
  owner?: string;
  /** In the order of the problem's cases. */
  values: (Value | null)[];
}

export interface PageComparison {
  /** Indexes of versions. */
  base: number;
  candidate: number;
  metric: 'score' | 'time' | 'verdicts';
  conclusion: Conclusion;
  /** In the order of the problem's cases. */
  changes: (number | null)[];
  /** The `[DATA]` values, which unlike features depend on who is compared. */
  data: Axis[];
  regions: Region[];
}

export interface PageProblem {
  name: string;
  conditions: string[];
  isScored: boolean;
  cases: string[];
  features: Axis[];
  /** The feature to open with. */
  groupBy: string | null;
  versions: PageVersion[];
  /** The cells are by version, and the cases are indices. */
  groups: { name: string; cases: number[]; cells: (PageGroupCell | null)[] }[];
  ranking: RankingView;
  comparisons: PageComparison[];
  trends: TrendView[];
}

export interface PageCandidate {
  /** In the order of the search's parameters. */
  values: string[];
  rating: number;
  cases: number;
  failures: number;
}

/** A tuning's race. */
export interface PageSearch {
  summary: string;
  caveat: string;
  parameters: { name: string; scale: 'linear' | 'log' | 'point'; domain: Value[] }[];
  /** The winner, or the leader so far, first. */
  candidates: PageCandidate[];
  /** The header, then the rows. */
  leaders: [string[], ...string[][]];
  bins: { table: [string[], ...string[][]]; caption: string; code: string } | null;
}

export interface Page {
  conclusions: Conclusion[];
  origin: string[];
  search: PageSearch | null;
  problems: PageProblem[];
}

// The rest is packed in blocks of its own, each unpacked only when it is looked at.

export interface Source {
  id: string;
  solution: string;
  /** The source itself has the name ''. */
  files: [name: string, text: string][];
}

export interface Picture {
  /** The versions that it shows, from left to right. */
  versions: number[];
  html: string;
  /** Drawn by arbiter's own code, and so allowed a script. */
  isBuiltIn: boolean;
}

export interface Stream {
  name: string;
  text: string;
}

export interface Evidence {
  detail: string;
  /** Expected against actual, as unified-diff lines. */
  diff: string[];
  streams: Stream[];
  remarks: string[];
  command: string;
}

export interface CaseEvidence {
  /** By version. */
  versions: (Evidence | null)[];
  pictures: Picture[];
}

export const PAGE_BLOCK = 'page';

export function sourcesBlock(problem: number): string {
  return `sources-${problem}`;
}

export function caseBlock(problem: number, index: number): string {
  return `case-${problem}-${index}`;
}
