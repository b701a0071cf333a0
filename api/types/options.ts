// Options are the command line's flags in camel case, and mean what the manual says of those.

export type NoOptions = Record<string, never>;

export interface SolutionOptions {
  /** As on the command line: `a.cpp`, `a.cpp@best`, a problem's name. */
  solutions?: string[];
  /** Short for one of `solutions`. */
  solution?: string;
}

export interface CaseChoiceOptions {
  problem?: string;
  cases?: string;
  only?: string[];
  /** `1..100,205` or `@file`. */
  seeds?: string;
  /** For the generator, or the tester that makes the input: `'--N 30'`. */
  genArgs?: string;
  where?: string;
}

export interface ExecutionOptions {
  jobs?: number;
  repeat?: number;
  /** With its unit: `1.5s`. */
  timeLimit?: string;
  memoryLimit?: string;
  /** `['T=0.2,0.3']` as the flag takes it, or `{ T: 0.2 }` for one value each. */
  param?: string[] | Record<string, string | number | boolean>;
  sanitize?: boolean;
  sandbox?: boolean;
  /** A Redis URL. False runs here, whatever `ARBITER_QUEUE` says. */
  queue?: string | false;
  queueWait?: string;
}

/** For a problem that is judged by comparing with an answer. */
export interface MatchingOptions {
  /** The absolute or relative error that a number may have. */
  tolerance?: number;
  ignoreCase?: boolean;
}

export interface RecordingOptions {
  tag?: string;
  note?: string;
}

export interface ThresholdOptions {
  alpha?: number;
  /** A fraction, or a percentage with its sign: `0.005` or `'0.5%'`. */
  margin?: number | `${number}%`;
}

export interface ReportingOptions {
  /** Also writes the HTML report. */
  report?: boolean;
}

export interface JudgingOptions
  extends SolutionOptions, CaseChoiceOptions, ExecutionOptions, MatchingOptions {}

export interface RunOptions extends JudgingOptions, RecordingOptions, ReportingOptions {
  debug?: boolean;
  latest?: boolean;
  /** A file's path, or the input itself. */
  input?: string | Uint8Array | AsyncIterable<Uint8Array>;
  /** With a stream as `input`: passes it on as it comes, in place of the interactor if there is one. */
  byHand?: boolean;
  saveOutputs?: string;
  failed?: boolean;
  failFast?: boolean;
  resume?: boolean;
}

export interface ValidateOptions extends Omit<JudgingOptions, 'param' | 'sanitize'> {
  failFast?: boolean;
  generated?: number;
  /** Where the file to submit is written. Default: under submit/, if it is not the solution's own. */
  out?: string;
}

export interface CompareOptions extends JudgingOptions, ThresholdOptions, RecordingOptions, ReportingOptions {
  /** Default: true. */
  earlyStop?: boolean;
  fresh?: boolean;
  groupBy?: string;
  shuffleSeed?: number;
}

export interface BestOptions
  extends
    SolutionOptions,
    Pick<CaseChoiceOptions, 'problem' | 'seeds' | 'only' | 'where'>,
    Pick<ExecutionOptions, 'jobs' | 'sandbox' | 'queue' | 'queueWait'>,
    Pick<ThresholdOptions, 'margin'> {
  /** A time such as `30m`, or a count such as `500cases`. Default: as long as it takes. */
  budget?: string;
  /** Writes the best version over its source. */
  restore?: boolean;
  shuffleSeed?: number;
}

export interface TuneOptions extends JudgingOptions, ThresholdOptions, RecordingOptions, ReportingOptions {
  /** With `resume`, it extends a finished tuning by this much. */
  budget?: string;
  groupBy?: string;
  shuffleSeed?: number;
  resume?: boolean;
}

export interface BaselineOptions extends Omit<JudgingOptions, 'sanitize'>, RecordingOptions {}

export interface CheckOptions extends JudgingOptions, ThresholdOptions, ReportingOptions {
  strict?: boolean;
  failOn?: 'undecided';
  note?: string;
}

export interface StressOptions extends Omit<JudgingOptions, 'only' | 'repeat'> {
  debug?: boolean;
  reference?: string;
  generator?: string;
  checker?: string;
  for?: string;
  /** Default: true. */
  shrink?: boolean;
}

export interface ScoreOptions extends MatchingOptions {
  problem: string;
  input: string;
  output: string;
  answer?: string;
}

export interface GenOptions extends Pick<CaseChoiceOptions, 'seeds' | 'genArgs' | 'where'> {
  /** Default: the workspace's only one. */
  problem?: string | undefined;
  jobs?: number;
  out?: string;
}

export type DiffOptions = SolutionOptions;

export interface RestoreOptions extends SolutionOptions {
  out?: string;
}

export interface AnnotateOptions extends RecordingOptions {
  run: number;
}

export interface ForgetOptions {
  run: number;
  undo?: boolean;
}

export interface RescoreOptions {
  problem?: string;
}

export type ReportFormat = 'html' | 'md' | 'csv' | 'junit';

export interface ReportOptions extends SolutionOptions {
  format?: ReportFormat;
  /** `-` writes no file, and gives the report as `text`. */
  out?: string;
  run?: number;
  problem?: string;
}

export interface InitOptions {
  problem?: string;
  template?: 'exact' | 'interactive' | 'ahc' | 'topcoder' | 'module';
  example?: 'knights-and-pawns' | 'n-queens';
  objective?: 'max' | 'min';
}

export interface ImportOptions {
  path: string;
  problem?: string;
  objective?: 'max' | 'min';
  timeLimit?: string;
  memoryLimit?: string;
  /** Refreshes a problem that was imported before, and keeps what has been edited since. */
  update?: boolean;
}

export interface ListenOptions {
  port?: number;
}

export interface WorkerOptions {
  queue?: string;
  jobs?: number;
  name?: string;
  /** Default: true. */
  sandbox?: boolean;
}

export interface StoredRunOptions {
  /** A solution, one version of it, or a problem. */
  solution?: string;
  problem?: string;
}

export interface HistoryOptions extends StoredRunOptions {
  /** Runs for each solution. */
  limit?: number;
}

export interface RankingOptions extends StoredRunOptions {
  where?: string;
  groupBy?: string;
}

export interface SelectionOptions {
  where?: string;
  /** `name`, or an expression as in `where`. The lowest comes first. */
  sort?: string;
  reverse?: boolean;
}

export interface ResultsOptions extends StoredRunOptions {
  run?: number;
}

export interface CaseOptions extends ResultsOptions {
  case: string;
}

export interface ViewOptions extends ResultsOptions, SelectionOptions {
  /** Default: the first by `where` and `sort`, or else the worst. */
  case?: string;
  /** Its picture, and not the web visualiser or the tester's window. */
  picture?: boolean;
  /** Downloads the web visualiser again. */
  refresh?: boolean;
  /** Default: a free one. */
  port?: number;
}

export type ArtefactName = 'input' | 'output' | 'answer' | 'stderr' | 'transcript' | 'picture';

export interface ArtefactOptions extends ResultsOptions {
  /** May be left out if the run has only one. */
  case?: string;
  /** Or the name of a file in `keep_files`. */
  artefact: ArtefactName | (string & {});
}
