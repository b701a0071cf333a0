// What the dashboard's server and its page say to each other.
import type { Activity } from '../api/session/activity/activity.ts';
import type { ErrorJson } from '../api/types/json.ts';
import type { CaseEvidence, Page, PageProblem, PageRankingRow } from '../reports/html/page.ts';
import type { FileDiff } from '../reports/text/source-diff.ts';
import type { Verdict } from '../scorer/problem.ts';

export interface WorkspaceView {
  name: string;
  /** The one run last comes first. */
  problems: string[];
  solutions: { problem: string; path: string; exists: boolean }[];
}

/** A source with its parameters. */
export interface VersionEntry {
  key: string;
  /** Newest first. Any of them names it. */
  runs: number[];
  path: string;
  solution: string;
  id: string;
  /** What follows the @ to run it again with its parameters. Later runs do not change it. */
  revision: string;
  /** Those that set it apart from the other versions. */
  params: string;
  tags: string[];
  note: string;
  /** The run that holds the note. */
  noteRun: number;
  date: string;
}

export interface VersionsView {
  conditions: string[];
  features: string[];
  /** The one run last comes first. */
  versions: VersionEntry[];
}

export type RankedVersion = Omit<PageRankingRow, 'version'> & { key: string; isLinked: boolean };

export interface GridColumnView {
  label: string;
  where: string;
  cases: number;
  /** In the order of the ranking's rows. */
  cells: ({ figure: string; value: number; isBest: boolean } | null)[];
}

export type RankingView = Omit<PageProblem['ranking'], 'rows'> & {
  rows: RankedVersion[];
  /** What puts the first row first. */
  lead: string;
  caveats: string[];
  grid: GridColumnView[];
};

export interface TrendView {
  points: PageProblem['trends'][number]['points'];
  /** For each point: the run that it was set against. */
  bases: (number | null)[];
  total: number;
  measure: 'score' | 'points' | 'passes';
}

export interface CommandEntry {
  purpose: string;
  date: string;
  note: string;
  isComplete: boolean;
  runs: { run: number; label: string; id: string; verdicts: { verdict: Verdict; count: number }[] }[];
}

export interface ResultsView {
  page: Page;
  /** The problem has a web visualiser, or a tester with a window. */
  hasVisualiser: boolean;
}

export interface SourceView {
  files: { name: string; text: string }[];
}

/** Each is a GET of `api/NAME`. */
export interface Answers {
  workspace: WorkspaceView;
  versions: VersionsView;
  ranking: RankingView;
  trend: TrendView;
  commands: CommandEntry[];
  results: ResultsView;
  evidence: CaseEvidence;
  source: SourceView;
  diff: FileDiff[];
}

export const OPERATIONS = ['run', 'compare', 'tune', 'stress'] as const;

export interface LiveUpdate {
  /** Changes when answers may have. It stands still while anything is being timed. */
  revision: string;
  /** Of every activity, the newest first. */
  ids: string[];
  /** Those that this connection has not seen as they are now. */
  changed: Activity[];
}

export interface Refusal {
  error: ErrorJson;
}
