// What a tuning keeps in its batch's settings. It is stored as JSON: a field that is added must be optional.
import type { CompareSettings } from './compare-settings.ts';
import type { Params } from './params.ts';
import type { ResultRecord } from './records.ts';

export interface Range {
  name: string;
  kind: 'integer' | 'real';
  low: number;
  high: number;
  log: boolean;
}

export type Dimension = Range | { name: string; kind: 'choice'; choices: string[] };

/** A `case` is one candidate run on one case. */
export interface Budget {
  unit: 'cases' | 'ms';
  amount: number;
}

/** A field of candidates on a stretch of the search's cases. A candidate is its values; the defaults have none. */
export interface Round {
  /** From 1. Race 0 is the defaults alone, which shows that they run, and how fast. */
  race: number;
  field: Params[];
  /** The one in the middle of the best of the race before. */
  centre: Params | null;
  firstCase: number;
  cases: number;
  /** How many blocks the field is split into on each case. Each block is one step. */
  heats: number;
  /** The index of the bin whose cases it runs on. Absent for all cases. */
  bin?: number | undefined;
  /** Cases that earlier winners failed. The field runs them too, for their verdicts alone. */
  screening?: string[] | undefined;
}

export type Refutation = { run: number } & Pick<ResultRecord, 'case' | 'verdict'>;

/** A pass/fail problem's winner on every case. */
export interface Check {
  /** How many it ran. */
  cases: number;
  failure?: Refutation | undefined;
}

/** What a stage's first field is drawn around. */
export interface Opening {
  centre: Params;
  parents: Params[];
  /** They get a place in it. */
  entrants: Params[];
  /** It is drawn as widely as in the race of this number of a search that began from nothing. */
  age: number;
}

export interface StageResult extends Pick<Opening, 'parents' | 'age'> {
  winner: Params;
}

/** A series of races, on all cases or on one bin's, that ends in a winner. */
export interface Stage {
  bin?: number | undefined;
  /** Of what the search had left when it began. */
  share: number;
  /** In the budget's unit. */
  startedAt: number;
  firstRace: number;
  firstCase: number;
  /** Without one, the first field is spread over the whole space. */
  opening?: Opening | undefined;
  screening?: string[] | undefined;
  isOver?: boolean;
  result?: StageResult | undefined;
  check?: Check | undefined;
}

export interface TuningBin {
  /** Such as `10 <= N < 20`. */
  label: string;
  /** The same, as `--where` takes it. */
  where: string;
  /** Where the next bin begins. Null for the last. */
  below: number | null;
  /** How its values did in its search. */
  standing?: TuningCandidate | undefined;
  /** Of its values on its held-out cases. */
  run?: number | undefined;
}

export interface TuningGrouping {
  by: string;
  /** Its values are then 0 and 1. */
  isCondition: boolean;
  /** The cases that the bins are cut by and searched on. */
  sample: [name: string, value: number][];
  /** Empty until the first stage is over. */
  bins: TuningBin[];
}

/** What a tuning takes over from the finished one that it extends. */
export interface Extension {
  /** That one's first run. */
  run: number;
  /** Of that one, and of those that it extended. */
  batches: number[];
  races: number;
  stages: Stage[];
  /** The first run of the latest of them that confirmed a gain. */
  confirmedIn?: number | undefined;
}

export interface TuningCandidate {
  values: Params;
  run: number;
  /** The last race that it was in. */
  race: number;
  cases: number;
  failures: number;
  /** Its change from the first, as the search saw it. One from the defaults would be taken for a gain. */
  rating: number;
}

export interface TuneSettings {
  space: Dimension[];
  budget: Budget;
  /** The flags that `--resume` cannot change, beyond those of every run. */
  asked: { budget?: string; shuffleSeed?: number; alpha?: number; margin?: number; groupBy?: string };
  seed: number;
  spentMs: number;
  /** The last may be unfinished. */
  rounds: Round[];
  /** Absent in the earliest tunings, which had one. */
  stages?: Stage[];
  grouping?: TuningGrouping | undefined;
  extension?: Extension | undefined;
  /** As of the last finished round: those still in first, and then the best first. */
  standings: TuningCandidate[];
  /** Null until the search has ended. */
  winner: Params | null;
  /** For a pass/fail problem: a case that the winner fails, if no winner passed them all. */
  refutation?: Refutation | undefined;
  confirmation: CompareSettings;
}
