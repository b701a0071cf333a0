// `check`'s question: on these very cases, has it got worse by more than running it again would explain?
import { plural } from '../../common/printable.ts';
import type { RunRecord } from '../../runner/history/records.ts';
import { decide, type Interval } from '../statistics/decision.ts';
import { noiseOfSum } from '../statistics/student-t.ts';
import { bounded, type Comparison, DEFAULT_MARGINS, meanChangeOf, toComparison } from './comparison.ts';
import { formatPercent } from './format.ts';
import { type CasePair, pairUp } from './pairing.ts';

export interface GateRules {
  alpha: number;
  /** By default none for a deterministic solution. */
  margin?: number | undefined;
  strict?: boolean | undefined;
  failOn?: 'undecided' | undefined;
}

export interface Gate {
  comparison: Comparison;
  /** The worst first. */
  dropped: CasePair[];
  /** Why it is a regression. None if it is not. */
  reasons: string[];
}

function reasonsToFail(comparison: Comparison, dropped: CasePair[], { strict, failOn }: GateRules): string[] {
  const { newFailures, interval, margin, exact, metric, decision } = comparison;
  const [low, high] = interval ?? [0, 0];
  const allowance = [!exact && 'noise', margin > 0 && `the margin of ${formatPercent(margin)}`]
    .filter(Boolean)
    .join(' and ');
  const isWorse = metric === 'score' && high < -margin;
  const reasons = [
    newFailures.length > 0 &&
      `${plural(newFailures.length, 'case')} that passed now ${newFailures.length === 1 ? 'fails' : 'fail'}`,
    isWorse && `the score is worse${allowance && ` by more than ${allowance}`}`,
    strict && dropped.length > 0 && `${plural(dropped.length, 'case')} dropped (--strict)`,
    failOn &&
      !isWorse &&
      metric === 'score' &&
      (decision === 'undecided' || low < -margin) &&
      'the noise leaves it undecided (--fail-on)',
  ];
  return reasons.filter((reason) => typeof reason === 'string');
}

/** Stored timings play no part: machines drift too much for that. */
export function checkAgainstBaseline(baseline: RunRecord, run: RunRecord, rules: GateRules): Gate {
  const pairing = pairUp(baseline, run);
  const samples = pairing.pairs.map(({ sample }) => sample);
  const noise =
    noiseOfSum(
      pairing.pairs.flatMap(({ scaled }) => scaled),
      rules.alpha,
    ) / samples.length;
  const exact = baseline.setup.deterministic && noise === 0;
  const margin = rules.margin ?? (exact ? 0 : DEFAULT_MARGINS.score);
  const change = meanChangeOf(samples);
  const interval =
    samples.length === 0 ? null : bounded([change - noise, change + noise] satisfies Interval, pairing);
  const metric = run.setup.rules.objective === null ? 'verdicts' : 'score';
  const comparison = toComparison(pairing, {
    metric,
    samples,
    interval,
    exact,
    alpha: rules.alpha,
    margin,
    decision: decide(interval, margin),
  });
  const dropped = pairing.pairs
    .filter((pair) => pair.change < 0)
    .toSorted((left, right) => left.change - right.change);
  return { comparison, dropped, reasons: reasonsToFail(comparison, dropped, rules) };
}
