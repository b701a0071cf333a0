import type { AddDocument, AddOptions } from './add.ts';
import type { BundleDocument, BundleOptions } from './bundle.ts';
import type {
  AnnotateDocument,
  Artefact,
  BaselineDocument,
  BestDocument,
  CheckDocument,
  CleanDocument,
  CompareDocument,
  DiffDocument,
  DoctorDocument,
  GenDocument,
  HistoryDocument,
  ImportDocument,
  InitDocument,
  ListenDocument,
  RankingsDocument,
  ReportDocument,
  RescoreDocument,
  RestoreDocument,
  RunDocument,
  ScoreDocument,
  ShowDocument,
  StressDocument,
  TuneDocument,
  ValidateDocument,
  ViewDocument,
  WorkerDocument,
} from './documents.ts';
import type { OperationEvent } from './events.ts';
import type {
  AnnotateOptions,
  ArtefactOptions,
  BaselineOptions,
  BestOptions,
  CaseOptions,
  CheckOptions,
  CompareOptions,
  DiffOptions,
  ForgetOptions,
  GenOptions,
  HistoryOptions,
  ImportOptions,
  InitOptions,
  ListenOptions,
  NoOptions,
  RankingOptions,
  ReportOptions,
  RescoreOptions,
  RestoreOptions,
  ResultsOptions,
  RunOptions,
  ScoreOptions,
  SelectionOptions,
  StressOptions,
  TuneOptions,
  ValidateOptions,
  ViewOptions,
  WorkerOptions,
} from './options.ts';

export interface OpenOptions {
  /** Where the workspace is looked for, and where relative paths start. Default: the process's own. */
  cwd?: string | undefined;
  /** The whole environment for compilers, tools and solutions. Default: the process's own. */
  env?: Record<string, string | undefined> | undefined;
}

export interface Controls {
  /** Cancels the operation. It settles only once every process that it started has ended. */
  signal?: AbortSignal | undefined;
  /** For `run` with `input`: the solution's output as it comes. */
  onOutput?: ((stream: 'stdout' | 'stderr', bytes: Buffer) => void) | undefined;
}

export interface Operation<Result> {
  readonly id: string;
  /** For one reader, who gets every event. Until that starts, only the latest 10,000 are kept. */
  readonly events: AsyncIterable<OperationEvent<Result>>;
  /**
   * What `--json` prints. If the operation is cancelled, this holds the cases that had finished; or it rejects with
   * the code `cancelled` if there is nothing to report. A mistake in the request rejects with a `UserError`.
   */
  readonly result: Promise<Result>;
  /** Whether it was cancelled before it ended. */
  readonly cancelled: boolean;
}

type Start<Options, Result> = (options: Options, controls?: Controls) => Operation<Result>;
type StartWithDefaults<Options, Result> = (options?: Options, controls?: Controls) => Operation<Result>;

/** They run no solution and record nothing. A picture may take a run of the tool that draws it. */
export interface HistoryQueries {
  /** Past runs, with regressions marked. */
  runs(options?: HistoryOptions): Promise<HistoryDocument>;
  /** The stored versions of each problem, the best first. */
  rankings(options?: RankingOptions): Promise<RankingsDocument>;
  /** The runs of one command with all their results: the latest, or the one chosen. */
  results(options?: ResultsOptions & SelectionOptions): Promise<ShowDocument>;
  /** The same runs, with the results of one case only. */
  case(options: CaseOptions): Promise<ShowDocument>;
  /** The stored bytes of one case. */
  artefact(options: ArtefactOptions): Promise<Artefact>;
}

export interface Arbiter {
  run: StartWithDefaults<RunOptions, RunDocument>;
  validate: Start<ValidateOptions, ValidateDocument>;
  bundle: Start<BundleOptions, BundleDocument>;
  compare: Start<CompareOptions, CompareDocument>;
  best: StartWithDefaults<BestOptions, BestDocument>;
  tune: Start<TuneOptions, TuneDocument>;
  baseline: StartWithDefaults<BaselineOptions, BaselineDocument>;
  check: StartWithDefaults<CheckOptions, CheckDocument>;
  stress: Start<StressOptions, StressDocument>;
  score: Start<ScoreOptions, ScoreDocument>;
  gen: Start<GenOptions, GenDocument>;
  diff: Start<DiffOptions, DiffDocument>;
  restore: Start<RestoreOptions, RestoreDocument>;
  annotate: Start<AnnotateOptions, AnnotateDocument>;
  forget: Start<ForgetOptions, AnnotateDocument>;
  rescore: StartWithDefaults<RescoreOptions, RescoreDocument>;
  report: StartWithDefaults<ReportOptions, ReportDocument>;
  /** Goes on until it is cancelled, or until the tester's window is closed. */
  view: StartWithDefaults<ViewOptions, ViewDocument>;
  init: StartWithDefaults<InitOptions, InitDocument>;
  import: Start<ImportOptions, ImportDocument>;
  add: Start<AddOptions, AddDocument>;
  /** Goes on until it is cancelled. */
  listen: StartWithDefaults<ListenOptions, ListenDocument>;
  /** Goes on until it is cancelled. */
  worker: StartWithDefaults<WorkerOptions, WorkerDocument>;
  doctor: StartWithDefaults<NoOptions, DoctorDocument>;
  clean: StartWithDefaults<NoOptions, CleanDocument>;
  history: HistoryQueries;
  /** Cancels the operations that are under way, and waits for them. */
  close(): Promise<void>;
}
