// An interval for a mean that may be looked at after every sample and still covers the truth with probability
// 1 − alpha. An ordinary t interval, watched like that, sooner or later "finds" a difference that is not there.
//
// It is the Gaussian-mixture t-test martingale of Wang and Ramdas, "Anytime-valid t-tests and confidence sequences
// for Gaussian means with unknown variance" (arXiv:2310.03722). With S = Σ(x − μ) and V = Σ(x − μ)²,
//
//   M = √(c / (n + c)) · (1 − S² / ((n + c) V))^(−n/2)
//
// passes 1 / alpha with probability at most alpha when μ is the true mean. The interval is every μ for which it has not.
import type { SequentialRules } from '../../model/runs/compare-settings.ts';
import type { Decision, Interval } from './decision.ts';
import { bisect, mean, variance } from './numbers.ts';

/** The guarantee is for normal noise. With fewer samples than this, other kinds mislead it too often. */
export const MIN_SAMPLES = 10;
/** Ties hide how large a difference may be, so a run of them must be this long to end a comparison. */
export const MIN_SAMPLES_IF_TIED = 60;
/** The default c of the formula: sharpest for changes as large as their noise, and little wider for small ones. */
const USUAL_PRECISION = 2;
const MOST_SAMPLES_FORESEEN = 1e6;

/** The interval's half-width, in sample standard deviations. */
export function sequentialRadius(count: number, alpha: number, precision = USUAL_PRECISION): number {
  const threshold = ((alpha ** 2 * precision) / (count + precision)) ** (1 / count);
  const share = ((1 - threshold) * (count + precision)) / count;
  return share >= 1 ? Infinity : Math.sqrt(((count - 1) / count) * (share / (1 - share)));
}

/** The confidence sequence's current interval. Null while the samples are too few to bound the mean. */
export function sequentialInterval(
  samples: readonly number[],
  alpha: number,
  precision?: number,
): Interval | null {
  const width = sequentialRadius(samples.length, alpha, precision);
  if (samples.length < MIN_SAMPLES || width === Infinity) return null;
  const reach = width * Math.sqrt(variance(samples));
  return [mean(samples) - reach, mean(samples) + reach];
}

/** The sample count at which to test next: every sample at first, then every 2%, so that testing stays cheap. */
export function nextLook(count: number): number {
  return Math.max(MIN_SAMPLES, count + 1, Math.floor(count * 1.02));
}

export function isClear(decision: Decision, samples: readonly number[]): boolean {
  if (decision !== 'same') return decision !== 'undecided';
  return (
    samples.length >= MIN_SAMPLES_IF_TIED || samples.filter((sample) => sample !== 0).length >= MIN_SAMPLES
  );
}

/** How many more samples would give an answer, if the mean and the noise are what they seem. Null if too many. */
export function samplesStillNeeded(
  samples: readonly number[],
  { alpha, margin, precision }: SequentialRules,
): number | null {
  const size = Math.abs(mean(samples) || 0);
  const deviation = Math.sqrt(variance(samples));
  const settles = (count: number): boolean =>
    sequentialRadius(count, alpha, precision) * deviation <= Math.max(size, margin - size);
  if (!settles(MOST_SAMPLES_FORESEEN)) return null;
  const needed = bisect(Math.max(MIN_SAMPLES, samples.length + 1), MOST_SAMPLES_FORESEEN, settles);
  return Math.ceil(needed - 1e-6) - samples.length;
}
