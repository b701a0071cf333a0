// Intervals for data that is looked at once, such as a whole stored run.
import { sum } from '../../common/collections.ts';
import type { Interval } from './decision.ts';
import { bisect, mean, variance } from './numbers.ts';

// Beyond this many degrees of freedom, the distribution equals the normal one to three digits.
const MOST_DEGREES = 2000;

/** P(|T| < √degrees · tan(angle)): the finite series of Abramowitz and Stegun, 26.7.3 and 26.7.4. */
function centralProbability(angle: number, degrees: number): number {
  const isOdd = degrees % 2 === 1;
  let series = 0;
  let term = isOdd ? Math.cos(angle) : 1;
  for (let power = isOdd ? 1 : 0; power <= degrees - 2; power += 2) {
    series += term;
    term *= (Math.cos(angle) ** 2 * (power + 1)) / (power + 2);
  }
  return isOdd ? (2 / Math.PI) * (angle + Math.sin(angle) * series) : Math.sin(angle) * series;
}

const criticalValues = new Map<string, number>();

/** The t that |T| passes with probability `alpha`. Fractional degrees of freedom are rounded down. */
export function criticalT(alpha: number, degreesOfFreedom: number): number {
  const degrees = Math.min(Math.max(Math.floor(degreesOfFreedom + 1e-9), 1), MOST_DEGREES);
  const key = `${alpha} ${degrees}`;
  const isPast = (angle: number): boolean => centralProbability(angle, degrees) >= 1 - alpha;
  const value = criticalValues.get(key) ?? Math.sqrt(degrees) * Math.tan(bisect(0, Math.PI / 2, isPast));
  criticalValues.set(key, value);
  return value;
}

/** Student's t interval for the mean. Null for fewer than three samples. */
export function tInterval(samples: readonly number[], alpha: number): Interval | null {
  if (samples.length < 3) return null;
  const reach = criticalT(alpha, samples.length - 1) * Math.sqrt(variance(samples) / samples.length);
  return [mean(samples) - reach, mean(samples) + reach];
}

/**
 * How far a sum of independent group means may stray by noise alone, from the spread within each group
 * (Welch–Satterthwaite). A group of one adds no noise, as it shows none.
 */
export function noiseOfSum(groups: readonly (readonly number[])[], alpha: number): number {
  const parts = groups
    .filter(({ length }) => length > 1)
    .map((group) => ({ spread: variance(group) / group.length, degrees: group.length - 1 }));
  const total = sum(parts.map(({ spread }) => spread));
  if (total === 0) return 0;
  const degreesOfFreedom = 1 / sum(parts.map(({ spread, degrees }) => (spread / total) ** 2 / degrees));
  return criticalT(alpha, degreesOfFreedom) * Math.sqrt(total);
}
