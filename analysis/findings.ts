import type { ResultRecord, RunHeader, RunRecord } from '../model/runs/records.ts';
import type { Gate } from './checks/gate.ts';
import type { CompareResult } from './comparison/compare-result.ts';
import type { Comparison } from './comparison/comparison.ts';
import type { Grid } from './ranking/grid.ts';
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
}

export interface StressFindings {
  tried: number;
  /** The failure as it was generated, and after shrinking. */
  found: { input: Buffer; result: ResultRecord } | undefined;
  smallest: StressFindings['found'];
  /** Where it was saved. */
  file: string | undefined;
  /** Set if the solution does not compile. */
  compilerLog: string | undefined;
  /** The saved case, run once more. */
  runs: RunRecord[];
}

export interface ProblemRanking {
  problem: string;
  ranking: Ranking;
  grid?: Grid | undefined;
  /** Runs of versions that only another scorer has judged. */
  outdated: RunHeader[];
}

export interface StoredVersions extends ProblemRanking {
  /** The edit that made each version, the latest first. */
  steps: Comparison[];
  /** Any two of the versions. */
  compare(base: RunHeader, candidate: RunHeader): Comparison;
}

/** Where a run stands among its solution's stored versions. */
export interface RunProgress {
  run: RunRecord;
  againstPrevious: Comparison | undefined;
  /** None if it ranks first. */
  againstBest: Comparison | undefined;
  /** Its row, in a ranking of that many versions and cases. */
  standing: { row: RankingRow; versions: number; cases: number } | undefined;
  /** The ranking that it stands in. */
  ranking: Ranking | undefined;
}

export interface BestChoice {
  ranking: Ranking;
  best: RankingRow;
  runnerUp: RankingRow | undefined;
  againstRunnerUp: Comparison | undefined;
}

export interface RaceFindings {
  choice: BestChoice;
  /** What the race ran. */
  runs: RunRecord[];
  margin: number;
}
