// `check`'s question: on these very cases, has it got worse by more than running it again would explain?
import { groupBy, sum } from '../../common/collections.ts';
import type { ResultRecord, RunRecord } from '../../model/runs/records.ts';
import type { GateRules } from '../../model/runs/settings.ts';
import { isFailure } from '../../scorer/problem.ts';
import { bounded, type Comparison, toCaseComparison } from '../comparison/comparison.ts';
import { type CasePair, type Pairing, pairUp } from '../comparison/pairing.ts';
import { intervalOnTheseCases, noiseIn } from '../comparison/repeats.ts';
import { median, variance } from '../statistics/numbers.ts';
import { type RegressionReason, regressionReasons } from './regression.ts';

/** A case is an outlier if its repeats spread this many times as far as those of the median case. */
const OUTLIER_SPREAD = 20;
const MAX_OUTLIER_SHARE = 0.1;

export type GateReason = RegressionReason | 'dropped' | 'undecided';

export interface Gate {
  comparison: Comparison;
  /** The cases that got worse, the worst first. */
  dropped: CasePair[];
  /** Why the check fails. Empty if it passes. */
  reasons: GateReason[];
  /** Cases that are left out of the change, because one stray result there would hide a loss on the rest. */
  outliers: string[];
  /** Whether the baseline's version ran again, so that the machine's speed plays no part. */
  isSideBySide: boolean;
}

/** The cases whose repeats differ in some value. A null counts as no value. */
export function varyingCases(
  { results }: RunRecord,
  valueOf: (result: ResultRecord) => unknown,
): Set<string> {
  const valued = results.filter((result) => valueOf(result) !== null);
  const cases = [...groupBy(valued, (result) => result.case)];
  return new Set(cases.filter(([, repeats]) => new Set(repeats.map(valueOf)).size > 1).map(([name]) => name));
}

/** Drops the failures that the baseline had only now and then, which would otherwise count as noise in the score. */
function withoutFlakyFailures(baseline: RunRecord, run: RunRecord): [RunRecord, RunRecord] {
  const flakyCases = (record: RunRecord): Set<string> =>
    varyingCases(record, ({ verdict }) => isFailure(verdict));
  const before = flakyCases(baseline);
  const both = new Set([...flakyCases(run)].filter((name) => before.has(name)));
  const without = (record: RunRecord, flaky: Set<string>): RunRecord => ({
    ...record,
    results: record.results.filter((result) => !flaky.has(result.case) || !isFailure(result.verdict)),
  });
  return [without(baseline, before), without(run, both)];
}

function outliersIn(pairs: CasePair[]): CasePair[] {
  const noiseOf = (pair: CasePair): number => sum(noiseIn(pair).map(variance));
  const limit = OUTLIER_SPREAD ** 2 * median(pairs.map(noiseOf));
  const outliers = pairs.filter((pair) => noiseOf(pair) > limit);
  return outliers.length <= Math.max(1, MAX_OUTLIER_SHARE * pairs.length) ? outliers : [];
}

function estimateOn(
  pairs: CasePair[],
  pairing: Pairing,
  { alpha, margin }: GateRules,
  isDeterministic: boolean,
): Comparison {
  const samples = pairs.map(({ sample }) => sample);
  const measured = intervalOnTheseCases(pairs, alpha);
  const exact = isDeterministic && measured !== null && measured[0] === measured[1];
  const interval = bounded(measured, pairing);
  return toCaseComparison(pairing, { samples, interval, exact, alpha, margin });
}

/** Compares scores and verdicts with a baseline. Stored times play no part, as machines drift too much. */
export function checkAgainstBaseline(baseline: RunRecord, run: RunRecord, rules: GateRules): Gate {
  const pairing = pairUp(...withoutFlakyFailures(baseline, run));
  const { pairs } = pairing;
  const whole = estimateOn(pairs, pairing, rules, baseline.setup.deterministic);
  const outliers = outliersIn(pairs);
  const rest = pairs.filter((pair) => !outliers.includes(pair));
  const steady = estimateOn(rest, pairing, rules, false);
  const isWorse = (estimate: Comparison): boolean => regressionReasons(estimate).includes('worse');
  const isMasked = outliers.length > 0 && isWorse(steady) && !isWorse(whole) && whole.decision !== 'better';
  const comparison = isMasked ? steady : whole;

  const dropped = pairs
    .filter((pair) => pair.change < 0)
    .toSorted((left, right) => left.change - right.change);
  const { metric, decision, interval, margin } = comparison;
  const isOpen =
    metric === 'score' &&
    !isWorse(comparison) &&
    (decision === 'undecided' || (interval?.[0] ?? 0) < -margin);
  const reasons: GateReason[] = regressionReasons(comparison);
  if (rules.strict && dropped.length > 0) reasons.push('dropped');
  if (rules.failOn && isOpen) reasons.push('undecided');
  return {
    comparison,
    dropped,
    reasons,
    isSideBySide: baseline.results.some(({ id }) => id !== undefined),
    outliers: isMasked ? outliers.map(({ name }) => name) : [],
  };
}
