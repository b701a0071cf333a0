// The one meaning of "regression", for the history, the reports and `check`.
import type { Comparison } from '../comparison/comparison.ts';

export type RegressionReason = 'new-failures' | 'worse';

/** Why a comparison is a regression, if it is: a new failure, or an interval wholly below the margin. */
export function regressionReasons(comparison: Comparison): RegressionReason[] {
  const { newFailures, metric, interval, margin, decision } = comparison;
  const reasons: RegressionReason[] = newFailures.length > 0 ? ['new-failures'] : [];
  if (metric !== 'verdicts' && decision === 'worse' && (interval?.[1] ?? 0) < -margin) reasons.push('worse');
  return reasons;
}
