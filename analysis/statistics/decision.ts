export type Interval = [low: number, high: number];
export type Decision = 'better' | 'worse' | 'same' | 'undecided';

export interface Thresholds {
  /** The chance of error that is allowed. */
  alpha: number;
  /** The largest change that is too small to matter. */
  margin: number;
}

export function decide(interval: Interval | null, margin: number): Decision {
  if (!interval) return 'undecided';
  const [low, high] = interval;
  if (low > 0) return 'better';
  if (high < 0) return 'worse';
  return low >= -margin && high <= margin ? 'same' : 'undecided';
}
