import type {
  Artefact,
  Documents,
  HistoryDocument,
  RankingsDocument,
  ShowDocument,
} from '../reports/json/types/documents.ts';
import type { OperationEvent } from '../reports/json/types/events.ts';
import type { OptionsOf } from './options/index.ts';
import type {
  ArtefactOptions,
  CaseOptions,
  HistoryOptions,
  RankingOptions,
  ResultsOptions,
} from './options/names.ts';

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
  /** The events go to one reader. Until it starts reading, only the latest 10,000 are kept. */
  readonly events: AsyncIterable<OperationEvent<Result>>;
  /**
   * What `--json` prints. If the operation is cancelled, this holds the cases that had finished; or it rejects with
   * the code `cancelled` if there is nothing to report. A mistake in the request rejects with a `UserError`.
   */
  readonly result: Promise<Result>;
  /** Whether the operation was cancelled before it ended. */
  readonly cancelled: boolean;
}

/** The options may be left out where none of them is required. */
export type Arguments<Options, Rest extends unknown[] = []> = object extends Options
  ? [options?: Options, ...Rest]
  : [options: Options, ...Rest];

type Operations = {
  [Name in keyof Documents]: (
    ...given: Arguments<OptionsOf<Name>, [controls?: Controls]>
  ) => Operation<Documents[Name]>;
};

/** Queries run no solution and record nothing. Only a picture may take a run of the tool that draws it. */
export interface HistoryQueries {
  /** Past runs, with regressions marked. */
  runs(options?: HistoryOptions): Promise<HistoryDocument>;
  /** The stored versions of each problem, the best first. */
  rankings(options?: RankingOptions): Promise<RankingsDocument>;
  /** The runs of one command with all their results: the latest, or the one chosen. */
  results(options?: ResultsOptions): Promise<ShowDocument>;
  /** The runs of one command, with the results of one case only. */
  case(options: CaseOptions): Promise<ShowDocument>;
  /** The stored bytes of one case. */
  artefact(options: ArtefactOptions): Promise<Artefact>;
}

/** `view`, `listen` and `worker` go on until they are cancelled. */
export interface Arbiter extends Operations {
  history: HistoryQueries;
  /** Cancels the operations that are under way, and waits for them. */
  close(): Promise<void>;
}
