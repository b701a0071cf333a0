// What a comparison keeps, so that it can be analysed again. Stored as JSON: a field that is added must be optional.

export interface SequentialRules {
  alpha: number;
  margin: number;
  /** The confidence sequence's c, where it is not the usual one. */
  precision?: number | undefined;
  /** Whether every case has run. If false, a winner must also survive what the other cases could hold. */
  isComplete?: boolean | undefined;
  /** How many cases the candidate has passed besides those compared, as in a tuning's search. */
  passedElsewhere?: number | undefined;
  /** By run id: how far its scores may have moved since its reused ones were stored, as an interval of change. */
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
  /** Stored scores were passed over, as the solution gave other ones when it ran again. */
  refusal?: { reason: 'drift' } | undefined;
}

export interface CompareSettings extends SequentialRules {
  groupBy?: string | undefined;
  /** How many cases, or rounds, the answer rests on. */
  units: number;
  stoppedEarly: boolean;
  /** `futile`: the cases that were left were unlikely to give an answer. */
  stopReason?: 'significant' | 'futile' | undefined;
  /** The runs of the candidates that were found better than the base. */
  winners?: number[];
  /** The runs of the candidates that were found worse than the base. */
  losers?: number[];
  reuse?: ReuseReport | undefined;
}
