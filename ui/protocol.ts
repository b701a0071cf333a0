// What the dashboard's server and its page say to each other.
import type { ValueType } from '../model/options/option.ts';
import type { ErrorJson } from '../reports/json/types/parts.ts';
import type { Activity } from '../reports/progress/activity.ts';
import type { FileDiff } from '../reports/text/source-diff.ts';
import type { CaseEvidence, Page, PageSource } from '../reports/view/page.ts';
import type { GridColumnView, RankingView } from '../reports/view/ranking.ts';
import type { TrendChart } from '../reports/view/trend.ts';
import type { Verdict } from '../scorer/problem.ts';

/** An option, as the form asks for it. */
export interface Field {
  name: string;
  kind: ValueType['kind'];
  label: string;
  example: string;
  /** For a flag: it is on by default, so ticking its box turns it off. */
  isOn: boolean;
}

export interface WorkspaceView {
  name: string;
  /** The form's fields, by operation. */
  fields: Record<string, Field[]>;
  /** The problems, with the one run last first. */
  problems: string[];
  solutions: { problem: string; path: string; exists: boolean }[];
}

/** A source with its parameters. */
export interface VersionEntry {
  key: string;
  /** The version's runs, the newest first. Any of them can be used to name it. */
  runs: number[];
  path: string;
  solution: string;
  id: string;
  /** What follows the @ to run the version again with its parameters. Later runs do not change it. */
  revision: string;
  /** The parameters that set this version apart from the others. */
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
  /** The versions, with the one run last first. */
  versions: VersionEntry[];
}

export interface RankingPage extends RankingView {
  /** What puts the first row first. */
  lead: string;
  caveats: string[];
  grid: GridColumnView[];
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

/** The answers to a GET of `api/NAME`, by name. */
export interface Answers {
  workspace: WorkspaceView;
  versions: VersionsView;
  ranking: RankingPage;
  /** `total` is how many runs the solution has in all. */
  trend: TrendChart & { total: number };
  commands: CommandEntry[];
  results: ResultsView;
  evidence: CaseEvidence;
  source: PageSource['files'];
  diff: FileDiff[];
}

export const OPERATIONS = ['run', 'compare', 'tune', 'stress'] as const;

export interface LiveUpdate {
  /** A text that changes when answers may have changed. It stands still while anything is being timed. */
  revision: string;
  /** The ids of all activities, the newest first. */
  ids: string[];
  /** The activities that have changed since this connection last got them. */
  changed: Activity[];
}

export interface Refusal {
  error: ErrorJson;
}
