// What the dashboard's server and its page say to each other.
import type { ValueType } from '../model/options/option.ts';
import type { ErrorJson } from '../reports/json/types/parts.ts';
import type { Activity } from '../reports/progress/activity.ts';
import type { Conclusion } from '../reports/text/comparison/conclusion.ts';
import type { FileDiff } from '../reports/text/source-diff.ts';
import type { CaseEvidence, Page, PageSource } from '../reports/view/page.ts';
import type { GridColumnView, RankingView } from '../reports/view/ranking.ts';
import type { TrendChart } from '../reports/view/trend.ts';
import type { Verdict } from '../scorer/problem.ts';

/** An option, as the form asks for it. */
export interface Field {
  name: string;
  /** The flag by which advice and errors name the option. */
  flag: string;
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

export interface RunEntry {
  run: number;
  purpose: string;
  date: string;
  note: string;
  /** The run was given the file itself. Otherwise its note may be about the version that it was compared with. */
  isOfFile: boolean;
  isForgotten: boolean;
}

/** A source with its parameters. */
export interface VersionEntry {
  key: string;
  /** The first run of the version's text. It names the version in addresses and requests. */
  run: number;
  /** All of the version's runs, the newest first. */
  runs: RunEntry[];
  path: string;
  solution: string;
  id: string;
  /** What follows the @ to run the version again with its parameters. Later runs do not change it. */
  revision: string;
  /** The parameters that set this version apart from the others. */
  params: string;
  tags: string[];
  /** The notes of the version's runs, the oldest first. */
  note: string;
  date: string;
  /** The solution's file holds this text now. */
  isOnDisk: boolean;
  /** Why the version has no place in the ranking, if that is known without its results. */
  whyUnranked: string;
  /** Some of its runs count for rankings and comparisons. */
  counts: boolean;
}

export interface VersionsView {
  conditions: string[];
  features: string[];
  /** The versions, with the one run last first. */
  versions: VersionEntry[];
}

export interface RankingPage extends RankingView {
  /** Which version is first, and how sure that is. */
  lead: Conclusion;
  /** What would settle the lead, if it is open: a race on the cases so far, or on new ones such as `moreSeeds`. */
  toSettle: 'race' | 'new-cases' | null;
  moreSeeds: string | undefined;
  caveats: string[];
  grid: GridColumnView[];
}

export interface CommandEntry {
  purpose: string;
  date: string;
  note: string;
  isComplete: boolean;
  /** The options that chose the cases and the limits, each with its label in the form. */
  settings: string[];
  runs: {
    run: number;
    solution: string;
    id: string;
    params: string;
    isForgotten: boolean;
    verdicts: { verdict: Verdict; count: number }[];
  }[];
}

export interface ResultsView {
  page: Page;
  /** The last run whose results the versions have. Asking with it gives these same results later. */
  upTo: number | undefined;
  /** The seeds that any of the versions has run. */
  seeds: string;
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

export const OPERATIONS = ['run', 'compare', 'best', 'tune', 'stress', 'validate'] as const;
export type OperationName = (typeof OPERATIONS)[number];

/** The one address without the secret. It answers a challenge, to show that the server knows the secret. */
export const PROOF_PATH = '/proof';

export interface LiveUpdate {
  /** A text that changes when answers may have changed. It stands still while anything is being timed. */
  revision: string;
  /** A number that changes when a solution's file is saved. */
  edits: number;
  /** A text that changes with the page's code, as after an upgrade. */
  build: string;
  /** The ids of all activities, the newest first. */
  ids: string[];
  /** The ids of the validations whose file to submit has been written again or removed. */
  superseded: string[];
  /** The activities that have changed since this connection last got them. */
  changed: Activity[];
}

export interface Refusal {
  error: ErrorJson;
}
