// The result that every way of comparing two runs produces, and that every report starts from.
import { sum } from '../../common/collections.ts';
import type { SequentialRules } from '../../model/runs/compare-settings.ts';
import type { ConditionsMismatch } from '../../model/runs/conditions.ts';
import type { RunHeader } from '../../model/runs/records.ts';
import { objectiveOf } from '../objective.ts';
import { decide, type Decision, type Interval } from '../statistics/decision.ts';
import { clamp, mean } from '../statistics/numbers.ts';
import type { RunSummary } from '../summary.ts';
import { hasFailed, hasNoScores, type Pairing, type Side } from './pairing.ts';

export const DEFAULT_ALPHA = 0.05;
export const DEFAULT_MARGINS = { score: 0.001, time: 0.05 };

// Gains and losses that cancel exactly leave up to this much rounding error.
const ROUNDING = 1e-14;

export interface ChangeEstimate extends SequentialRules {
  /** What was compared: `verdicts` if pass/fail versions pass different cases, `points` if their groups differ. */
  metric: 'score' | 'time' | 'verdicts' | 'points';
  decision: Decision;
  /** The measured changes: one for each case, for a time one for each round, and for points one in all. */
  samples: number[];
  interval: Interval | null;
  /** Whether the change is free of noise. */
  exact: boolean;
  /** The winner that the interval names, while the cases that have not run could still overturn it. */
  unconfirmed?: 'better' | 'worse' | undefined;
  /** How the two sides' conditions differed, if they share none. The interval allows for that. */
  mismatch?: ConditionsMismatch | undefined;
}

export interface Comparison extends ChangeEstimate, Pairing {
  change: number | null;
  wins: number;
  ties: number;
  losses: number;
  /** The candidate's total divided by the base's. */
  ratio: number | null;
  newFailures: string[];
  fixed: string[];
}

export function meanChangeOf(samples: number[]): number {
  const change = mean(samples);
  return Math.abs(change) < ROUNDING * mean(samples.map(Math.abs)) ? 0 : change;
}

/** Clamps an interval to ±1, which a relative change cannot pass. */
export function bounded(interval: Interval | null, { candidate }: Pairing): Interval | null {
  if (!interval || ['sum', 'log'].includes(objectiveOf(candidate.run).method)) return interval;
  return [clamp(interval[0], -1, 1), clamp(interval[1], -1, 1)];
}

function ratioOf({ base, candidate, pairs }: Pairing, metric: ChangeEstimate['metric']): number | null {
  if (metric === 'score' || metric === 'points')
    return base.total && candidate.total !== null ? candidate.total / base.total : null;
  const passed = pairs.filter((pair) => !hasFailed(pair.base) && !hasFailed(pair.candidate));
  const baseMs = sum(passed.map((pair) => pair.base.timeMs));
  return metric === 'time' && baseMs > 0 ? sum(passed.map((pair) => pair.candidate.timeMs)) / baseMs : null;
}

/** Decides by points, which outrank cases and times. Undefined if the points are equal. */
function byPoints({ base, candidate }: Pairing, { alpha }: ChangeEstimate): ChangeEstimate | undefined {
  if (!base.points || !candidate.points || base.points.earned === candidate.points.earned) return undefined;
  const change = objectiveOf(candidate.run).change(base.points.earned, candidate.points.earned);
  const interval: Interval = [change, change];
  return {
    metric: 'points',
    decision: decide(interval, 0),
    samples: [change],
    interval,
    exact: true,
    alpha,
    margin: 0,
  };
}

export function toComparison(pairing: Pairing, ofCases: ChangeEstimate): Comparison {
  const { pairs } = pairing;
  const estimate = byPoints(pairing, ofCases) ?? ofCases;
  const changes = estimate.metric === 'time' ? estimate.samples : pairs.map((pair) => pair.change);
  const count = (sign: number): number => changes.filter((change) => Math.sign(change) === sign).length;
  const failedOnlyBy = (side: Side, other: Side): string[] =>
    pairs.filter((pair) => hasFailed(pair[side]) && !hasFailed(pair[other])).map(({ name }) => name);
  return {
    ...pairing,
    ...estimate,
    ...(estimate.metric === 'score' && hasNoScores(pairing) && { decision: 'undecided', interval: null }),
    change: estimate.samples.length === 0 ? null : meanChangeOf(estimate.samples),
    wins: count(1),
    ties: count(0),
    losses: count(-1),
    ratio: ratioOf(pairing, estimate.metric),
    newFailures: failedOnlyBy('candidate', 'base'),
    fixed: failedOnlyBy('base', 'candidate'),
  };
}

/** Compares runs that were not measured side by side: by score, or else by verdicts. An exact change needs no margin. */
export function toCaseComparison(
  pairing: Pairing,
  {
    margin: given,
    ...estimate
  }: Omit<ChangeEstimate, 'metric' | 'decision' | 'margin'> & { margin?: number | undefined },
): Comparison {
  const margin = given ?? (estimate.exact ? 0 : DEFAULT_MARGINS.score);
  const metric = objectiveOf(pairing.candidate.run).isScored ? 'score' : 'verdicts';
  return toComparison(pairing, { ...estimate, metric, margin, decision: decide(estimate.interval, margin) });
}

type Name = Partial<Pick<RunHeader, 'solution' | 'revision'>>;

/** The same comparison, with its two sides under other names. */
export function relabel(comparison: Comparison, baseName: Name, candidateName: Name): Comparison {
  const named = (side: RunSummary, { solution = side.run.solution, revision = null }: Name): RunSummary => ({
    ...side,
    run: { ...side.run, solution, revision },
  });
  return {
    ...comparison,
    base: named(comparison.base, baseName),
    candidate: named(comparison.candidate, candidateName),
  };
}

/** False for pass/fail versions with equal verdicts, as their stored times are not compared. */
export function showsAnything({ pairs, metric, wins, losses }: Comparison): boolean {
  return (
    wins + losses > 0 ||
    (metric !== 'verdicts' && pairs.some(({ base }) => metric === 'time' || base.score !== null))
  );
}
