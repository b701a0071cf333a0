import type { Check } from '../common/checklist.ts';
import { UserError } from '../common/errors/user-error.ts';
import type { ProblemRules } from '../model/problem/rules.ts';
import type { Params } from '../model/runs/params.ts';
import type { ResultRecord, RunHeader, RunRecord, Skipped } from '../model/runs/records.ts';
import type { Gate } from './checks/gate.ts';
import type { CompareResult } from './comparison/compare-result.ts';
import type { Comparison } from './comparison/comparison.ts';
import type { RankingGrid } from './ranking/grid.ts';
import type { Ranking, RankingRow } from './ranking/ranking.ts';
import type { Tuning } from './tuning/result.ts';

/** What a command found. */
export interface Findings {
  runs: RunRecord[];
  compared?: CompareResult | undefined;
  gates?: Gate[] | undefined;
  tuning?: Tuning | undefined;
  /** Present when the runs are stored versions and not one command's. */
  versions?: StoredVersions[] | undefined;
  /** The HTML report's path, if one was written. */
  report?: string | undefined;
}

export interface RunFindings extends Findings {
  skipped: Skipped[];
  progress: RunProgress[];
}

export interface ValidateFindings extends Findings {
  /** The checks, of which there are none if the operation was interrupted. */
  checks: Check[];
  /** The file that is safe to submit, if the solution passed. */
  submit: string | null;
}

export interface CheckFindings extends Findings {
  gates: Gate[];
  skipped: Skipped[];
  /** What kept a solution from being checked whole. */
  errors: UserError[];
}

/** What `apply` did with a tuning's values. */
export interface Applied {
  /** Nothing is written if no gain is confirmed, or if a file was edited after the tuning began. */
  status: 'written' | 'unconfirmed' | 'edited';
  values: Params;
  /** The files that were changed, or else those that had been edited. */
  files: string[];
}

export interface TuneFindings extends Findings {
  applied?: Applied | undefined;
  /** Some case got a JE. */
  isUnjudged: boolean;
}

export interface StressFindings extends Findings {
  rules: ProblemRules;
  tried: number;
  /** How many different inputs the tried cases had. */
  distinct: number;
  /** There was something to check the outputs against. */
  checked: boolean;
  durationMs: number;
  timedOut: boolean;
  shrinking: 'finished' | 'timed-out' | 'interrupted' | 'unknown-layout' | 'off';
  /** The problem can tell whether a shrunk input is valid. */
  validated: boolean;
  /** The failure as it was generated, and after shrinking. */
  found: { input: Buffer; result: ResultRecord } | undefined;
  smallest: StressFindings['found'];
  /** Where the smallest failure was saved. `runs` holds that case, run once more. */
  file: string | undefined;
  /** Where the failure as it was generated was saved, if no validator has seen the shrunk one. */
  original: string | undefined;
  /** The compiler's output, if the solution does not compile. */
  compilerLog: string | undefined;
}

export interface ProblemRanking {
  problem: string;
  ranking: Ranking;
  grid?: RankingGrid | undefined;
  /** Runs of versions that only another scorer has judged. */
  outdated: RunHeader[];
}

export interface StoredVersions extends ProblemRanking {
  /** The edit that made each version, the latest first. */
  steps: Comparison[];
  /** Compares any two of the versions. */
  compare(base: RunHeader, candidate: RunHeader): Comparison;
}

/** Where a run stands among its solution's stored versions. */
export interface RunProgress {
  run: RunRecord;
  againstPrevious: Comparison | undefined;
  /** The run against the best version. Undefined if the run is that version's. */
  againstBest: Comparison | undefined;
  /** The run's row in the ranking, with the ranking's numbers of versions and cases. */
  standing: { row: RankingRow; versions: number; cases: number } | undefined;
  /** The ranking of the solution's stored versions. */
  ranking: Ranking | undefined;
}

export interface BestChoice {
  ranking: Ranking;
  best: RankingRow;
  runnerUp: RankingRow | undefined;
  againstRunnerUp: Comparison | undefined;
}

/** What `best` found. Its `runs` are those of the race. */
export interface BestFindings extends Findings {
  choice: BestChoice;
  /** The best version's file. */
  path: string;
  margin: number;
  /** How many cases the race ran. */
  ran: number;
  stopReason: 'settled' | 'futile' | 'no-cases' | 'budget' | 'interrupted';
  /** The files that `restore` changed. Null if it was not asked for, or the race was interrupted. */
  restored: string[] | null;
}

export interface RestoreFindings {
  version: string;
  files: string[];
  params: Params;
  /** Those of the parameters that were written into the source. */
  marked: Params;
  /** For `@best`: why that version, and the command that would settle a close call. */
  choice: (BestChoice & { settle: string | undefined }) | undefined;
}

export interface BundleFindings {
  version: string;
  /** The bundle itself, which need not be UTF-8. */
  bytes: Buffer;
  files: string[];
  out: string | null;
  limitBytes: number;
}

export interface DiffFindings {
  before: { name: string; version: string };
  after: { name: string; version: string };
  /** `include` is null for the source itself. */
  files: { include: string | null; lines: string[] }[];
}
