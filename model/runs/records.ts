// What the history gives back. Live runs and stored ones reach the reports in these same shapes.
// `RunSetup`, `RunPlan` and the settings are stored as JSON: a field added to them must be optional, or come with a migration.
import type { Measures, Verdict } from '../../scorer/problem.ts';
import type { BuildSpec } from '../build-spec.ts';
import type { JudgingFlags, PlanRequest } from '../options/stored.ts';
import type { CaseRef } from '../problem/case-ref.ts';
import type { Declared } from '../problem/groups.ts';
import type { Limits, ProblemRules } from '../problem/rules.ts';
import { isInteractiveScorer, passesOf } from '../problem/tool-spec.ts';
import type { Machine } from './machine.ts';
import type { Outcome } from './outcome.ts';
import { type Params, paramsNamed } from './params.ts';

export type Purpose =
  'run' | 'input' | 'validate' | 'compare' | 'baseline' | 'check' | 'stress' | 'tune' | 'best' | 'record';

export interface RunSetup {
  rules: ProblemRules;
  /** The folder of the problem's cases, from the workspace's root. */
  casesFolder: string;
  build: BuildSpec;
  flags: JudgingFlags;
  /** The verdicts with which the solution is declared to fail. */
  expect: Verdict[];
  declared?: Declared | undefined;
  deterministic: boolean;
  asContest: boolean;
  /** No listing or ranking shows the run: it is one of a tuning's many candidates, or a file that `score` recorded. */
  trial?: true;
  /** The problem's own limits, where options replaced them. */
  ownLimits?: Limits | undefined;
  /** Where the workspace lay, as some of the paths here are absolute. */
  root?: string;
  /** How many cases ran at once. */
  jobs?: number | undefined;
  /** The run's `params` include the inherited variables that its source reads. */
  recordsVariables?: true | undefined;
  /** The parameters that are marked in the source, and the version that writing their values into it gives. */
  written?: { version: string; names: string[] } | undefined;
}

export interface RunPlan {
  cases: CaseRef[];
  repeats: number;
}

export interface ResultRecord extends Outcome {
  /** The id is absent until the result is committed, and for a result that comes from a baseline file. */
  id?: number;
  /** The run that holds a stored result. A version's results may come from several runs. */
  run?: number | undefined;
  /** A stored result's `caseKey`, kept because it is slow to make and hash again. */
  key?: string | undefined;
  case: string;
  repeat: number;
  origin: CaseRef['origin'];
  seed: string | null;
  /** The hashes of the case's input and answer. */
  input: string;
  answer: string | null;
  features: Measures;
  machine: string;
  /** The machine that ran the case, if it was a queue's worker. */
  worker?: Machine | undefined;
  pair: string | null;
  pairOrder: number | null;
  measuredAt: number;
  /** For a reused or rescored result, the id of the original. */
  copyOf: number | null;
}

export interface GitState {
  commit: string;
  dirty: boolean;
}

export interface RunHeader {
  id: number;
  batch: number;
  purpose: Purpose;
  status: 'complete' | 'incomplete';
  startedAt: number;
  problem: string;
  solution: string;
  path: string;
  revision: string | null;
  /** The version's whole hash. */
  version: string;
  params: Params;
  setup: RunSetup;
  scorer: string;
  conditions: string;
  toolchain: string;
  buildLog: string;
  /** The hash of the run's planned cases. */
  plan: string;
  planned: number;
  /** The solution was built, so that some case could run. */
  compiled: boolean;
  /** The run is left out of bests, rankings and reuse. */
  forgotten: boolean;
  /** For a copy that `rescore` made: the id of the run whose outputs it judges. */
  rescoreOf: number | null;
  /** The run's outputs have been cleaned away. */
  pruned: boolean;
  tags: string[];
  note: string | null;
  /** The machine's speed during the run, in probes for each second. Null if that was not measured. */
  speed: number | null;
  /** How many cases ran at once. */
  jobs: number;
  git: GitState | null;
  machine: Machine;
}

export interface RunRecord extends RunHeader {
  /** The results, sorted by case name and then by repeat. */
  results: ResultRecord[];
  /** The best score in all history for each of the run's cases, by name. */
  bests: Map<string, number>;
  /** The results come from a baseline file, and the other fields from the run that is checked against it. */
  isBaseline?: true;
}

export interface StoredResult extends ResultRecord {
  id: number;
}

/** The options that a command was started with. */
export interface StoredRequest extends PlanRequest {
  jobs?: number | undefined;
  /** The queue's address, without its password. */
  queue?: string | undefined;
}

/** A solution that was left out because its toolchain is missing. */
export interface Skipped {
  problem: string;
  solution: string;
  reason: string;
  hint: string;
}

/** What a ranking needs of a result. */
export type BriefResult = Pick<
  ResultRecord,
  | 'case'
  | 'input'
  | 'answer'
  | 'features'
  | 'verdict'
  | 'score'
  | 'cpuMs'
  | 'wallMs'
  | 'memoryKiB'
  | 'starved'
  | 'repeat'
  | 'worker'
  | 'copyOf'
  | 'id'
  | 'key'
>;

/** The id that puts runs in the order in which they ran, which a rescored copy's own id does not. */
export function originalId({ id, rescoreOf }: RunHeader): number {
  return rescoreOf ?? id;
}

/** Whether the run's outputs are still there, and are all that a scorer needs. */
export function canRescore({ pruned, setup }: RunHeader): boolean {
  return !pruned && !isInteractiveScorer(setup.rules.scorer) && passesOf(setup.rules.scorer) === 1;
}

type Settings = Pick<RunHeader, 'version' | 'params'> & { setup: Pick<RunSetup, 'written'> };

/** The version that a run built, and those of its parameters that were not written into that version. */
export function asBuilt({
  version,
  params,
  setup: { written },
}: Settings): Pick<RunHeader, 'version' | 'params'> {
  if (!written) return { version, params };
  return { version: written.version, params: paramsNamed(params, (name) => !written.names.includes(name)) };
}
