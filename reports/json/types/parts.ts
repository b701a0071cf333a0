// The parts of what `--json` prints. Users script against these: fields may be added, never removed or retyped.
import type { Region } from '../../../analysis/comparison/regions.ts';
import type { GroupStatus } from '../../../analysis/points.ts';
import type { Decision, Interval } from '../../../analysis/statistics/decision.ts';
import type { ErrorCode } from '../../../common/errors/user-error.ts';
import type { ReuseBasis, ReuseReport } from '../../../model/runs/compare-settings.ts';
import type { Machine } from '../../../model/runs/machine.ts';
import type { SolutionData } from '../../../model/runs/outcome.ts';
import type { Params } from '../../../model/runs/params.ts';
import type { GitState, Purpose } from '../../../model/runs/records.ts';
import type { Budget, TunedParam, TuningCandidate } from '../../../model/runs/tuning.ts';
import type { Measures, Verdict } from '../../../scorer/problem.ts';

export interface ViewJson {
  run: number;
  solution: string;
  version: string;
  case: string;
  verdict: Verdict;
  score: number | null;
  /** The solution reported the score itself. */
  unchecked?: true | undefined;
  kind: 'web' | 'window' | 'picture';
  /** The page's address. Null for a window. */
  url: string | null;
}

export interface ErrorJson {
  code: ErrorCode | 'internal';
  message: string;
  hint: string | null;
  option: string | null;
}

export interface ResultJson {
  case: string;
  repeat: number;
  verdict: Verdict;
  score: number | null;
  /** The solution reported the score itself. */
  unchecked?: true | undefined;
  cpuMs: number | null;
  wallMs: number;
  memoryKiB: number | null;
  message: string;
  /** The setting under which this wrong answer would pass, if there is one. */
  hint?: string | undefined;
  /** The numbers that the scorer reported. */
  metrics: Measures;
  /** The values of the solution's `[DATA]` lines. */
  data: SolutionData;
  seed: string | null;
  /** The arguments that the case was generated with, if any. */
  genArgs?: string | undefined;
  features: Measures;
  exitCode: number | null;
  signal: string | null;
  worker: string | null;
}

export interface GroupJson {
  name: string;
  status: GroupStatus;
  /** The points earned. */
  points: number;
  /** The most points to be had. Null if there is no limit. */
  maxPoints: number | null;
  /** The verdict of the group's first failed case. */
  verdict: Verdict | null;
  cases: number;
  passed: number;
  /** The groups that this one requires and that failed. */
  blockedBy: string[];
  /** Why the group is `unmatched` or `invalid`. */
  message: string | null;
}

/** These fields are present only for a problem with groups. */
export interface PointsJson {
  /** The most points to be had. Null if there is no limit. */
  maxPoints?: number | null;
  /** False if cases that were not judged could add to the points. */
  pointsFinal?: boolean;
  groups?: GroupJson[];
}

export interface RunHeaderJson {
  id: number;
  status: 'complete' | 'incomplete';
  problem: string;
  solution: string;
  version: string;
  params: Params;
  path: string;
  purpose: Purpose;
  startedAt: string;
  tags: string[];
  note: string | null;
  git: GitState | null;
  machine: Machine;
  workers: (Machine & { results: number })[];
  toolchain: string;
  buildLog: string;
  planned: number;
  forgotten: boolean;
  /** For a copy that `rescore` made: the run whose outputs it judges. */
  rescoreOf: number | null;
  /** The solution reported its scores itself. */
  unchecked?: true | undefined;
  /** The files of `keep_files`, which `history.artefact` also takes. */
  keepFiles?: string[] | undefined;
  summary: PointsJson & {
    verdicts: Partial<Record<Verdict, number>>;
    /** The sum of the scores or, with groups, the points. */
    total: number | null;
    mean: number | null;
    relative: number | null;
    longestMs: number | null;
    peakKiB: number | null;
  };
}

export interface RunJson extends RunHeaderJson {
  results: (ResultJson & { relative: number | null })[];
}

export interface RunReferenceJson {
  /** The run's id. Null for a baseline. */
  run: number | null;
  solution: string;
  version: string;
  params: Params;
  tags: string[];
  /** The solution reported its scores itself. */
  unchecked?: true | undefined;
}

export interface ComparisonJson {
  problem: string;
  base: string;
  candidate: string;
  metric: 'score' | 'time';
  decision: Decision;
  /** The winner that the interval names, while the cases that have not run could still overturn it. */
  unconfirmed: 'better' | 'worse' | null;
  /** What differs, if the two never ran under equal conditions. The interval allows for it. */
  otherConditions: 'limits' | 'machine' | 'jobs' | 'speed' | null;
  /** The number of cases compared, or of rounds when the metric is `time`. */
  pairs: number;
  wins: number;
  ties: number;
  losses: number;
  change: number | null;
  interval: Interval | null;
  /** The change as a fraction of the base, as the sentence gives it. */
  gain: number | null;
  /** The interval of `gain`. Null if there is none, or it has no end. */
  gainInterval: Interval | null;
  /** The candidate's total over the base's. */
  ratio: number | null;
  newFailures: string[];
  fixed: string[];
  alpha: number;
  margin: number;
  exact: boolean;
  sentence: string;
  baseRun: RunReferenceJson;
  candidateRun: RunReferenceJson;
  /** For a problem with groups: the points of each side, on the cases that both ran. */
  points?: {
    base: number;
    candidate: number;
    groups: { name: string; base: number; candidate: number }[];
  };
}

export type RegionJson = Region;

export interface SequentialComparisonJson extends ComparisonJson {
  stoppedEarly: boolean;
  /** `futile`: the cases that were left were unlikely to give an answer. Null if it did not stop early. */
  stopReason: 'significant' | 'futile' | null;
  failureRateBound: number;
  moreNeeded: number | null;
  /** Of the results that the answer rests on, how many ran now and how many came from the history. */
  ran: number;
  reused: number;
  /** Why stored scores were trusted, and why some were not. */
  reuse: { bases: ReuseBasis[]; refusal: NonNullable<ReuseReport['refusal']>['reason'] | null };
  groups: RegionJson[];
  losingRegion: RegionJson | null;
}

export interface GateJson extends ComparisonJson {
  regressed: boolean;
  /** The baseline's version ran again beside the solution. */
  sideBySide: boolean;
  reasons: string[];
  /** Cases left out of the change, as one stray result there would hide a loss on the rest. */
  outliers: string[];
  dropped: { case: string; base: number | null; candidate: number | null; change: number }[];
}

export interface LeaderboardRowJson extends RunReferenceJson, PointsJson {
  rank: number;
  /** The relative score, estimated for all the ranking's cases. */
  relative: number;
  interval: Interval | null;
  estimatedMean: number | null;
  /** False if no case under equal conditions connects this version with the leader. */
  linked: boolean;
  /** The version needs more than the problem's own limits, so it ranks below all that keep them. */
  needsLooserLimits: boolean;
  /** The version could still be better than the first. */
  rival: boolean;
  /** How many cases the version ran. The fields below are counted on those. */
  cases: number;
  total: number | null;
  mean: number | null;
  bests: number;
  uniqueBests: number;
  failures: number;
  longestMs: number | null;
}

export interface HistoryRunJson extends RunHeaderJson {
  regression: boolean;
  againstPrevious: ComparisonJson | null;
}

export interface RankingJson {
  problem: string;
  cases: number;
  leaderboard: LeaderboardRowJson[];
  /** No other version could still be better than the first. */
  settled: boolean;
  leftOut: number[];
  /** Runs of versions that only another scorer has judged. */
  outdated: number[];
  /** The bins of `groupBy`. Cells are in the leaderboard's order. */
  groups: {
    label: string;
    where: string;
    cases: number;
    cells: (Pick<LeaderboardRowJson, 'rank' | 'relative' | 'estimatedMean' | 'cases' | 'failures'> | null)[];
  }[];
}

export interface TuningJson {
  status: 'complete' | 'incomplete';
  problem: string;
  solution: string;
  version: string;
  space: TunedParam[];
  defaults: Params;
  budget: Budget;
  shuffleSeed: number;
  spentMs: number;
  winner: Params | null;
  /** The winner's gain. Null unless it is confirmed. */
  gain: number | null;
  sentence: string;
  confirmation: ComparisonJson | null;
  /** The solution reported its scores itself. */
  unchecked?: true | undefined;
  candidates: TuningCandidate[];
  /** The values for each bin. Null without `groupBy`. */
  groups: TuningGroupsJson | null;
  /** The first run of the finished tuning that this one extends. */
  extends: number | null;
}

export type BinsChangeJson = Pick<
  ComparisonJson,
  'decision' | 'pairs' | 'wins' | 'ties' | 'losses' | 'change' | 'interval' | 'gain' | 'newFailures'
>;

export interface TuningGroupsJson {
  groupBy: string;
  /** The bins' values beat both the winner and the defaults. */
  confirmed: boolean;
  /** A bin's figures are from its held-out cases, against the winner. A bin with the winner's values has no run. */
  bins: {
    label: string;
    where: string;
    values: Params;
    run: number | null;
    cases: number;
    change: number | null;
    interval: ComparisonJson['interval'];
  }[];
  againstWinner: BinsChangeJson | null;
  againstDefaults: BinsChangeJson | null;
  /** The values as a chain of ifs, in the solution's language. */
  code: string;
}

export interface ReceivedProblemJson {
  problem: string;
  cases: number;
  isNew: boolean;
  /** The files that were written from templates. */
  sources: string[];
  notes: string[];
}

export interface RunProgressJson {
  run: number;
  /**
   * The version's place among the solution's stored ones. `ranked` is their number. Both are null for a pass/fail
   * problem with no groups.
   */
  rank: number | null;
  ranked: number | null;
  /** No other version could still be better than the first. Null where `rank` is. */
  settled: boolean | null;
  regression: boolean;
  againstPrevious: ComparisonJson | null;
  /** The run against the best version. Null if the run is that version's. */
  againstBest: ComparisonJson | null;
}
