// The one meaning of "regression", for the history, the reports and `check`.
import type { Comparison } from '../comparison/comparison.ts';

export type RegressionReason = 'new-failures' | 'worse';

/** Why a comparison is a regression, if it is: a new failure, or an interval wholly below the margin. */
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
