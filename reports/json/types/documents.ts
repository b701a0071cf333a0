// The result of each operation and query, which is what `--json` prints.
import type { Check } from '../../../common/checklist.ts';
import type { Params } from '../../../model/runs/params.ts';
import type { Skipped } from '../../../model/runs/records.ts';
import type { Measures, Verdict } from '../../../scorer/problem.ts';
import type {
  ComparisonJson,
  GateJson,
  HistoryRunJson,
  ErrorJson,
  LeaderboardRowJson,
  RankingJson,
  ReceivedProblemJson,
  ResultJson,
  RunHeaderJson,
  RunJson,
  RunProgressJson,
  RunReferenceJson,
  SequentialComparisonJson,
  TuningJson,
  ViewJson,
} from './parts.ts';
import type { VerifiedPackageJson } from './verification.ts';

export interface Document {
  schema: 1;
}

export interface ReportedDocument extends Document {
  /** The HTML report's path, if one was asked for. */
  report?: string;
}

export interface RunDocument extends ReportedDocument {
  runs: RunJson[];
  skipped: Skipped[];
  /** One entry for each run whose solution has other stored versions. */
  progress: RunProgressJson[];
}

export interface ValidateDocument extends Document {
  safe: boolean;
  checks: Check[];
  runs: RunJson[];
  /** The file that is safe to submit: the solution, or its bundle. */
  submit: string | null;
}

export interface CompareDocument extends ReportedDocument {
  comparisons: SequentialComparisonJson[];
  leaderboard: LeaderboardRowJson[];
}

export interface BestDocument extends Document {
  problem: string;
  /** The best version, its file and its parameters. */
  version: string;
  path: string;
  params: Params;
  /** No other version could be better by more than the margin. */
  settled: boolean;
  /** `futile`: the cases that are left are unlikely to change the order. */
  stopReason: 'settled' | 'futile' | 'no-cases' | 'budget' | 'interrupted';
  leaderboard: LeaderboardRowJson[];
  againstRunnerUp: ComparisonJson | null;
  /** How many cases the race ran. `runs` has the number for each version. */
  ran: number;
  runs: (RunReferenceJson & { cases: number })[];
  /** The files that `restore` changed. Null if it was not asked for, or the race was interrupted. */
  restored: string[] | null;
}

export interface TuneDocument extends ReportedDocument {
  tuning: TuningJson | null;
  /** With `apply`: the values, and the files that they were written to or whose edit kept them from that. */
  applied?: { status: 'written' | 'unconfirmed' | 'edited'; values: Params; files: string[] } | undefined;
}

export interface BaselineDocument extends Document {
  files: string[];
  runs: RunJson[];
}

export interface CheckDocument extends ReportedDocument {
  comparisons: GateJson[];
  skipped: Skipped[];
  errors: string[];
}

export interface StressDocument extends Document {
  tried: number;
  /** How many different inputs the tried cases had. */
  distinct: number;
  /** False if there was nothing to check outputs against, so that only crashes and broken limits could be found. */
  checked: boolean;
  /** The search ended with no failure because `for` ran out. */
  timedOut: boolean;
  /** How the shrinking ended. `off` also where there was nothing to shrink. */
  shrinking: 'finished' | 'timed-out' | 'interrupted' | 'unknown-layout' | 'off';
  /** The problem has a validator or a shrinker of its own. Otherwise a shrunk input only resembles the generated ones. */
  validated: boolean;
  compiled: boolean;
  found: boolean;
  file: string | null;
  /** The input before it was shrunk, if no validator has seen the shrunk one. Later commands judge by it. */
  original: string | null;
  seed: string | null;
  result: ResultJson | null;
}

export interface ScoreDocument extends Document {
  verdict: Verdict;
  score: number | null;
  message: string;
  metrics: Measures;
  /** With `record`: the run that holds the output, and the case's best score before it. Absent if it was not accepted. */
  recorded?: { run: number; case: string; bestBefore: number | null } | undefined;
}

export interface OutputsDocument extends Document {
  problem: string;
  outputs: {
    case: string;
    /** The score under the scorer as it is now. */
    score: number | null;
    run: number;
    /** The solution that made the output, or the file that `score` recorded. */
    solution: string;
    /** Null for a recorded file. */
    version: string | null;
    params: Params;
    warmStart: boolean;
    bytes: number;
  }[];
  /** The cases that have no accepted output. */
  missing: string[];
  /** The sum of the outputs' scores. */
  total: number | null;
  out: string | null;
  /** The cases for which `out` had a better file already. Those files stay, and `total` does not count them. */
  kept: string[];
}

export interface CalibrateDocument extends Document {
  language: string;
  /** The program to run on the judge. */
  program: string;
  /** The scale that was set, which is this machine's time over the judge's. Null if only the program was asked for. */
  set: {
    site: string | null;
    scale: number;
    hereMs: number | null;
    judgeMs: number | null;
    /** The scale by each kind of work alone, if the judge's times were given by kind. */
    kinds: { name: string; scale: number }[];
  } | null;
}

export interface GenDocument extends Document {
  files: string[];
}

export interface DiffDocument extends Document {
  before: string;
  after: string;
  /** `include` is null for the source itself. */
  files: { include: string | null; lines: string[] }[];
}

export interface RestoreDocument extends Document {
  version: string;
  files: string[];
  /** The parameters that go with `@best` or `@runN`. */
  params: Params;
  /** For `@best`: the first two rows, and the command that would settle a close call. */
  best: {
    leaderboard: LeaderboardRowJson[];
    againstRunnerUp: ComparisonJson | null;
    settle: string | null;
  } | null;
}

export interface AnnotateDocument extends Document {
  run: RunHeaderJson;
}

export interface RescoreDocument extends Document {
  /** The new copies, each with how many of its results differ from the original's. */
  runs: (RunHeaderJson & { changed: number })[];
  skipped: (RunReferenceJson & { problem: string; reason: 'interactive' | 'cleaned' })[];
}

export interface ReportDocument extends Document {
  /** The report's path, or `-` if no file was written. */
  path: string;
  format: 'html' | 'md' | 'csv' | 'junit';
  runs: number[];
  text?: string;
}

export interface InitDocument extends Document {
  root: string;
  problem: string | null;
  created: string[];
}

export interface ImportDocument extends Document {
  problem: string;
  from: string;
  folder: string;
  cases: number;
  solutions: string[];
  notes: string[];
  /** The files that `update` touched. Those in `kept` were edited on both sides, and keep the user's version. */
  updated?: { added: string[]; changed: string[]; removed: string[]; kept: string[] };
  /** For a contest: each problem that was imported, and each package that could not be. The fields above sum them up. */
  contest?: { problems: ImportDocument[]; errors: ErrorJson[] };
}

export interface VerifyDocument extends Document {
  passed: boolean;
  packages: VerifiedPackageJson[];
  /** The packages that were not reached, as the command was interrupted. */
  unverified: string[];
  /** The HTML report's path, if one was written. */
  report?: string;
}

export interface ViewDocument extends Document, ViewJson {
  /** The last words of a tester whose window was closed. */
  message: string;
}

export interface ListenDocument extends Document {
  port: number;
  problems: ReceivedProblemJson[];
}

export interface WorkerDocument extends Document {
  name: string;
  queue: string;
  results: number;
}

export interface DoctorDocument extends Document {
  checks: Check[];
}

export interface CleanDocument extends Document {
  freedBytes: number;
}

export interface HistoryDocument extends Document {
  runs: HistoryRunJson[];
}

export interface RankingsDocument extends Document {
  rankings: RankingJson[];
}

export interface ShowDocument extends Document {
  runs: RunJson[];
}

export interface Artefact {
  run: number;
  solution: string;
  case: string;
  bytes: Buffer;
}

export interface AddDocument extends Document {
  problem: string;
  case: string;
  /** The files that were written. */
  input: string;
  answer: string | null;
}

export interface BundleDocument extends Document {
  /** The id of the version that was bundled. */
  version: string;
  source: string;
  /** The library files in the bundle. */
  files: string[];
  /** Where the bundle was written. */
  out: string | null;
  bytes: number;
  limitBytes: number;
  /** Whether the bundle is within the limit. */
  fits: boolean;
}

/** Each operation's result, by the operation's name. */
export interface Documents {
  run: RunDocument;
  validate: ValidateDocument;
  bundle: BundleDocument;
  compare: CompareDocument;
  best: BestDocument;
  tune: TuneDocument;
  baseline: BaselineDocument;
  check: CheckDocument;
  stress: StressDocument;
  score: ScoreDocument;
  outputs: OutputsDocument;
  calibrate: CalibrateDocument;
  gen: GenDocument;
  diff: DiffDocument;
  restore: RestoreDocument;
  annotate: AnnotateDocument;
  forget: AnnotateDocument;
  rescore: RescoreDocument;
  report: ReportDocument;
  init: InitDocument;
  import: ImportDocument;
  verify: VerifyDocument;
  add: AddDocument;
  listen: ListenDocument;
  worker: WorkerDocument;
  view: ViewDocument;
  doctor: DoctorDocument;
  clean: CleanDocument;
}
