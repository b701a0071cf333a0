import type { SequentialRules } from '../../model/runs/compare-settings.ts';

export type Interval = [low: number, high: number];
export type Decision = 'better' | 'worse' | 'same' | 'undecided';

export type Thresholds = Pick<SequentialRules, 'alpha' | 'margin'>;

export function decide(interval: Interval | null, margin: number): Decision {
  if (!interval) return 'undecided';
  const [low, high] = interval;
  if (low > 0) return 'better';
  if (high < 0) return 'worse';
  return low >= -margin && high <= margin ? 'same' : 'undecided';
}
