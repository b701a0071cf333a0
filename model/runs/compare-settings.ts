// What a comparison keeps, so that it can be analysed again. Stored as JSON: a field that is added must be optional.

export interface SequentialRules {
  /** The chance of error that is allowed. */
  alpha: number;
  /** The largest change that is too small to matter. */
  margin: number;
  /** The confidence sequence's c, where it is not the usual one. */
  precision?: number | undefined;
  /** Whether every case has run. If false, a winner's lead must also survive what the remaining cases could show. */
  isComplete?: boolean | undefined;
  /** How many cases the candidate has passed besides those compared, as in a tuning's search. */
  passedElsewhere?: number | undefined;
  /** By run id: the interval by which its scores may have changed since the reused ones were stored. */
  drifts?: Record<number, [low: number, high: number]> | undefined;
}

/**
 * Why stored scores were taken to be as good as new ones, after some were measured again.
 * - `repeats`: the outputs were identical.
 * - `measured`: they differed, and the interval allows for that.
 * - `pairs`: they are those of an interrupted comparison, and the new ones do not contradict them.
 */
export type ReuseBasis = 'repeats' | 'measured' | 'pairs';

export interface ReuseReport {
  bases: ReuseBasis[];
  /** Set if stored scores were not reused, because the solution gave different ones when it ran again. */
  refusal?: { reason: 'drift' } | undefined;
}

export interface CompareSettings extends SequentialRules {
  groupBy?: string | undefined;
  /** How many cases, or rounds, the answer rests on. */
  units: number;
  stoppedEarly: boolean;
  /** Why the comparison stopped. `futile` means that the remaining cases were unlikely to give an answer. */
  stopReason?: 'significant' | 'futile' | undefined;
  /** The runs of the candidates that were found better than the base. */
  winners?: number[];
  /** The runs of the candidates that were found worse than the base. */
  losers?: number[];
  reuse?: ReuseReport | undefined;
}
