// When a comparison of scores ends before its last case, and the interval that it is judged by.
import { largest } from '../../common/collections.ts';
import type { CompareSettings, SequentialRules } from '../../model/runs/compare-settings.ts';
import { isClear, MIN_SAMPLES, sequentialInterval } from './confidence-sequence.ts';
import { decide, type Decision, type Interval } from './decision.ts';
import { mean, variance } from './numbers.ts';
import { criticalT, tInterval } from './student-t.ts';

/** The confidence sequence's c, fitted to real edits: most change the score by a fraction of its noise. */
export const SCORE_PRECISION = 5;
/** A comparison stops when the remaining cases have less than this chance of giving an answer. */
const FUTILITY_CHANCE = 0.4;
/** The part of alpha that goes to the one look after the last case. Early looks use far less than the rest. */
const LAST_LOOK_SHARE = 0.2;
/** After n cases without one, a rare event may still happen on about 3 / n of all cases. */
const RULE_OF_THREE = 3;
/** The change that a differing case is assumed to have, until enough cases have differed to measure it. */
const UNSEEN_CHANGE = 0.15;

export type StopReason = NonNullable<CompareSettings['stopReason']>;

/** The half-width of the interval after the last case, in sample standard deviations. */
function lastRadius(count: number, alpha: number): number {
  return criticalT(alpha * LAST_LOOK_SHARE, count - 1) / Math.sqrt(count);
}

/** A confidence sequence while cases are left, and the narrower t interval once all have run. */
export function scoreInterval(samples: readonly number[], rules: SequentialRules): Interval | null {
  return rules.isComplete && samples.length >= MIN_SAMPLES
    ? tInterval(samples, rules.alpha * LAST_LOOK_SHARE)
    : sequentialInterval(samples, rules.alpha, rules.precision);
}

/** Skewed changes show their tail late, so a lead must survive one more case, the largest so far, against it. */
function survivesSkew(samples: readonly number[], { alpha, precision }: SequentialRules): boolean {
  const sign = Math.sign(mean(samples));
  const opposing = -sign * (largest(samples.map(Math.abs)) ?? 0);
  const interval = sequentialInterval([...samples, opposing], alpha, precision);
  return interval?.every((end) => Math.sign(end) === sign) ?? false;
}

/** The failure rate that `cases` without a failure cannot exclude: about 3 / cases at the usual alpha. */
export function unseenFailureRate(cases: number, alpha: number): number {
  return -Math.log(alpha) / cases;
}

/**
 * Whether a winner stands whatever the cases that have not run may hold. `failureLoss` is what one failure costs, on
 * the scale of the samples.
 */
export function isConfirmed(samples: readonly number[], rules: SequentialRules, failureLoss = 1): boolean {
  if (rules.isComplete !== false) return true;
  const gain = mean(samples);
  const risk = failureLoss * unseenFailureRate(samples.length + (rules.passedElsewhere ?? 0), rules.alpha);
  return (gain < 0 || gain >= risk) && survivesSkew(samples, rules);
}

/** The normal distribution function, to within 0.0002 (Page, 1977). */
function normalBelow(z: number): number {
  return 1 / (1 + Math.exp(-1.5976 * z - 0.070_566 * z ** 3));
}

/** The chance that all `planned` samples would give an answer, by the predictive distribution of their mean. */
function chanceOfAnswer(samples: readonly number[], planned: number, rules: SequentialRules): number {
  const deviation = Math.sqrt(variance(samples));
  const spread = deviation * Math.sqrt(1 / samples.length - 1 / planned);
  if (!(spread > 0)) return 1;
  const below = (value: number): number => normalBelow((value - mean(samples)) / spread);
  const reach = lastRadius(planned, rules.alpha) * deviation;
  const sameWithin = Math.max(0, Math.min(reach, rules.margin - reach));
  return 1 - below(reach) + below(-reach) + below(sameWithin) - below(-sameWithin);
}

/** Whether "same" would survive a rare case. An edit that touches few cases looks like none until one comes up. */
function staysSameWithRareCases(samples: readonly number[], [low, high]: Interval, margin: number): boolean {
  const differing = samples.filter((sample) => sample !== 0).map(Math.abs);
  const size = largest([...differing, differing.length < MIN_SAMPLES ? UNSEEN_CHANGE : 0]) ?? 0;
  return Math.max(-low, high) + (RULE_OF_THREE * size) / samples.length <= margin;
}

export interface InterimResult {
  samples: readonly number[];
  interval: Interval | null;
  decision: Decision;
  /** Whether both sides are the same source with the same parameters, so that no rare case can tell them apart. */
  isSameProgram?: boolean;
}

/** Why a comparison may stop now, or undefined if it must go on. */
export function stopReasonOf(
  { samples, interval, decision, isSameProgram }: InterimResult,
  planned: number,
  rules: SequentialRules,
): StopReason | undefined {
  if (!interval) return undefined;
  // A lead that is still being confirmed keeps the comparison going.
  if (decision === 'undecided' && decide(interval, 0) !== 'undecided') return undefined;
  if (decision === 'undecided')
    return chanceOfAnswer(samples, planned, rules) < FUTILITY_CHANCE ? 'futile' : undefined;
  const isSafe =
    decision !== 'same' || isSameProgram || staysSameWithRareCases(samples, interval, rules.margin);
  return isSafe && isClear(decision, samples) ? 'significant' : undefined;
}
