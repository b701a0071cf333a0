// The one meaning of "regression", for the history, the reports and `check`.
import type { Comparison } from '../comparison/comparison.ts';

export type RegressionReason = 'new-failures' | 'worse';

/** Why a comparison is a regression: a case newly fails, or the whole interval lies below the margin. Empty if it is none. */
export function regressionReasons({
  newFailures,
  metric,
  interval,
  margin,
  decision,
}: Comparison): RegressionReason[] {
  const isWorse = metric !== 'verdicts' && decision === 'worse' && (interval?.[1] ?? 0) < -margin;
  return [
    ...(newFailures.length > 0 ? ['new-failures' as const] : []),
    ...(isWorse ? ['worse' as const] : []),
  ];
}
