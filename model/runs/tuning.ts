// What a tuning keeps in its batch's settings. It is stored as JSON: a field that is added must be optional.
import type { CaseRange } from '../problem/case-ref.ts';
import type { CompareSettings } from './compare-settings.ts';
import type { Params } from './params.ts';
import type { ResultRecord } from './records.ts';

export interface ParamRange {
  name: string;
  kind: 'integer' | 'real';
  low: number;
  high: number;
  log: boolean;
}

export type TunedParam = ParamRange | { name: string; kind: 'choice'; choices: string[] };

/** What a tuning may spend. In the unit `cases`, one candidate run on one case counts as 1. */
export interface Budget {
  unit: 'cases' | 'ms';
  amount: number;
}

/** A field of candidates, run on consecutive cases of the search. A candidate is its values; the defaults have none. */
export interface TuningRound {
  /** The number of the race, from 1. Race 0 runs the defaults alone, to show that they work and how long they take. */
  race: number;
  field: Params[];
  /** The candidate that is the weighted mean of the previous race's best ones. */
  centre: Params | null;
  firstCase: number;
  cases: number;
  /** How many blocks the field is split into on each case. Each block is one step. */
  heats: number;
  /** The index of the bin whose cases the round runs on. Absent for all cases. */
  bin?: number | undefined;
  /** Cases that earlier winners failed. The field runs them too, but only their verdicts count. */
  screening?: string[] | undefined;
  /** The time that building the round's new candidates took. Only marked parameters need builds. */
  buildMs?: number | undefined;
}

export type WinnerFailure = { run: number } & Pick<ResultRecord, 'case' | 'verdict'>;

/** The result of running a pass/fail problem's winner on every case. */
export interface WinnerCheck {
  /** How many cases the winner ran. */
  cases: number;
  failure?: WinnerFailure | undefined;
}

/** The values that a stage's first field is drawn around. */
export interface StartingPoint {
  centre: Params;
  parents: Params[];
  /** Candidates that are certain of a place in that field. */
  entrants: Params[];
  /** Sets the spread: the field is drawn as widely as in the race with this number of a fresh search. */
  age: number;
}

export interface StageResult extends Pick<StartingPoint, 'parents' | 'age'> {
  winner: Params;
}

/** A series of races, on all cases or on one bin's, that ends in a winner. */
export interface TuningStage {
  bin?: number | undefined;
  /** The stage's share of the search budget that was left when it began. */
  share: number;
  /** How much of the budget was spent when the stage began, in the budget's unit. */
  startedAt: number;
  firstRace: number;
  firstCase: number;
  /** Where the stage starts. If absent, its first field is spread over the whole space. */
  opening?: StartingPoint | undefined;
  screening?: string[] | undefined;
  isOver?: boolean;
  result?: StageResult | undefined;
  check?: WinnerCheck | undefined;
}

export interface TuningBin extends CaseRange {
  /** The value at which the next bin begins. Null for the last bin. */
  below: number | null;
  /** How the bin's winner did in its search. */
  standing?: TuningCandidate | undefined;
  /** The run of the bin's winner on the bin's held-out cases. */
  run?: number | undefined;
}

export interface TuningGrouping {
  by: string;
  /** Whether `by` is a condition, whose values are 0 and 1. */
  isCondition: boolean;
  /** The cases from which the bins are cut and on which they are searched, each with its value. */
  sample: [name: string, value: number][];
  /** The bins. Empty until the first stage is over. */
  bins: TuningBin[];
}

/** What a tuning takes over from the finished one that it extends. */
export interface ExtendedTuning {
  /** The first run of the tuning that this one extends. */
  run: number;
  /** The batches of all the earlier tunings in the chain. */
  batches: number[];
  races: number;
  stages: TuningStage[];
  /** The first run of the latest earlier tuning that confirmed a gain. */
  confirmedIn?: number | undefined;
}

export interface TuningCandidate {
  values: Params;
  run: number;
  /** The last race that the candidate was in. */
  race: number;
  cases: number;
  failures: number;
  /** The candidate's change from the winner. One from the defaults would be mistaken for a confirmed gain. */
  rating: number;
}

/** What it took to see that every parameter changes something. */
export interface Probing {
  cases: number;
  builds: number;
  /** The whole time, with the builds. */
  ms: number;
  /** The time that the builds took. */
  buildMs: number;
}

export interface TuneSettings {
  space: TunedParam[];
  /** The values that the source gives its marked parameters. */
  marked?: Params | undefined;
  probing?: Probing | undefined;
  budget: Budget;
  /** The flags that `--resume` cannot change, beyond those of every run. */
  asked: { budget?: string; shuffleSeed?: number; alpha?: number; margin?: number; groupBy?: string };
  seed: number;
  spentMs: number;
  /** The rounds so far. The last may be unfinished. */
  rounds: TuningRound[];
  /** The stages so far. Absent in the earliest stored tunings, which had only one. */
  stages?: TuningStage[];
  grouping?: TuningGrouping | undefined;
  extension?: ExtendedTuning | undefined;
  /** The candidates after the last finished round: those still racing first, and then by rating. */
  standings: TuningCandidate[];
  /** The best values. Null until the search has ended. */
  winner: Params | null;
  /** For a pass/fail problem: a case that the winner fails, if no winner passed them all. */
  refutation?: WinnerFailure | undefined;
  confirmation: CompareSettings;
}
