// What the report's file carries for its own script. Every statistic in it is worked out beforehand.
import type { Region } from '../../analysis/comparison/regions.ts';
import type { Verdict } from '../../scorer/problem.ts';
import type { Conclusion } from '../text/comparison/conclusion.ts';
import type { RankingView } from './ranking.ts';
import type { TrendChart } from './trend.ts';

export type Value = number | string;
export type NamedValues = [name: string, value: Value][];

/** One version on one case, over its repeats. */
export interface PageCell {
  verdict: Verdict;
  score: number | null;
  /** The time taken. Null if the version did not run here, as for a baseline or a compile error. */
  timeMs: number | null;
  memoryKiB: number | null;
  message: string;
  metrics: NamedValues;
  data: NamedValues;
}

export interface PageVersion {
  label: string;
  id: string;
  /** One of the version's runs. Null for a baseline. */
  run: number | null;
  timeLimitMs: number;
  memoryLimitKiB: number;
  longestMs: number | null;
  peakKiB: number | null;
  buildLog: string;
  points: string;
  /** One cell for each of the problem's cases, in their order. */
  cells: (PageCell | null)[];
}

export interface PageGroupCell {
  points: string;
  remark: string;
  tone: 'good' | 'bad' | 'open';
}

export interface Axis {
  name: string;
  /** For a `[DATA]` value, the version that reported it. */
  owner?: string;
  /** One value for each of the problem's cases, in their order. */
  values: (Value | null)[];
}

/** The figures are text, as JSON has no infinite numbers. */
export interface PageRegion extends Pick<Region, 'feature' | 'label' | 'where' | 'cases' | 'decision'> {
  change: string;
  sign: number;
  /** Empty if there are too few cases for an interval. */
  interval: string;
}

export interface PageComparison {
  /** `base` and `candidate` are indexes of versions. */
  base: number;
  candidate: number;
  metric: 'score' | 'time' | 'verdicts';
  conclusion: Conclusion;
  /** One change for each of the problem's cases, in their order. */
  changes: (number | null)[];
  /** The `[DATA]` values, which unlike features depend on who is compared. */
  data: Axis[];
  /** The two are versions of one file, so that a diff shows what changed. */
  isEdit: boolean;
  regions: PageRegion[];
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
  trends: TrendChart[];
}

export interface PageCandidate {
  /** One value for each of the search's parameters, in their order. */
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
  /** The candidates, with the winner or the leader so far first. */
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

export interface PageSource {
  id: string;
  solution: string;
  /** The source itself has the name ''. */
  files: [name: string, text: string][];
}

export interface Picture {
  /** The versions that the picture shows, from left to right. */
  versions: number[];
  html: string;
  /** The picture was drawn by arbiter's own code, and so is allowed a script. */
  isBuiltIn: boolean;
}

export interface Stream {
  name: string;
  text: string;
}

export interface VersionEvidence {
  /** The run whose output is shown. */
  run: number;
  detail: string;
  /** Expected against actual, as unified-diff lines. */
  diff: string[];
  streams: Stream[];
  remarks: string[];
  command: string;
}

export interface CaseEvidence {
  /** The evidence of each version, in their order. */
  versions: (VersionEvidence | null)[];
  pictures: Picture[];
}

export const PAGE_BLOCK = 'page';

export function sourcesBlock(problem: number): string {
  return `sources-${problem}`;
}

export function caseBlock(problem: number, index: number): string {
  return `case-${problem}-${index}`;
}
