// A comparison in plain words, the same in every kind of report.
import type { Comparison } from '../../../analysis/comparison/comparison.ts';
import { gainInterval, gainOf } from '../../../analysis/comparison/gain.ts';
import { hasFailed, hasNoScores, neitherCompiles, type Side } from '../../../analysis/comparison/pairing.ts';
import { losingRegion, type Region } from '../../../analysis/comparison/regions.ts';
import { objectiveOf } from '../../../analysis/objective.ts';
import { samplesStillNeeded } from '../../../analysis/statistics/confidence-sequence.ts';
import type { Interval } from '../../../analysis/statistics/decision.ts';
import { highestPlausibleRate } from '../../../analysis/statistics/failure-rate.ts';
import { mean } from '../../../analysis/statistics/numbers.ts';
import { unseenFailureRate } from '../../../analysis/statistics/stopping.ts';
import { printable } from '../../../common/text/printable.ts';
import { plural } from '../../../common/text/wording.ts';
import { formatChange, formatFactor, formatPercent, formatSpeed } from '../format.ts';
import { labelAmong } from '../labels.ts';
import { describeGroupChanges, describePointsOfBoth } from '../points.ts';
import { describeMismatch } from './conditions.ts';

export const FAILURES_NAMED = 5;

type Labels = { base: string; candidate: string };

export function labelsOf({ base, candidate }: Comparison): Labels {
  const runs = [base.run, candidate.run];
  return { base: labelAmong(base.run, runs), candidate: labelAmong(candidate.run, runs) };
}

/** A change from no score at all has no percentage, so an interval may lack an end. */
export function formatInterval(interval: Interval | null, write = formatChange): string {
  if (!interval) return '';
  const [low = '', high = ''] = interval.map((end) => write(end));
  if (!`${low}${high}`.includes('∞')) return `${low} to ${high}`;
  if (low.includes('∞')) return Math.abs(interval[1]) < 1 ? `${high} downwards` : 'unbounded';
  return interval[0] > -1 ? `${low} upwards` : 'unbounded';
}

/** The side that does not compile, if only one does not. Its failures say nothing of its scores. */
export function sideNotCompiled({ base, candidate }: Comparison): Side | undefined {
  const [isBase, isCandidate] = [base, candidate].map(
    ({ verdicts }) => verdicts.size === 1 && verdicts.has('CE'),
  );
  return isBase === isCandidate ? undefined : isBase ? 'base' : 'candidate';
}

function claim(comparison: Comparison, { base, candidate }: Labels): string {
  const { decision, metric, margin, exact } = comparison;
  const change = gainOf(comparison.change ?? 0, comparison);
  const interval = gainInterval(comparison.interval, comparison);
  const confidence = `${Number((100 * (1 - comparison.alpha)).toFixed(2))}% interval`;
  if (metric === 'verdicts') {
    if (comparison.newFailures.length + comparison.fixed.length === 0 && decision === 'same')
      return `${candidate} passes the same cases as ${base}`;
    const standing =
      decision === 'undecided' || decision === 'same'
        ? `${candidate} and ${base} fail different cases`
        : `${candidate} is ${decision} than ${base}`;
    return `${standing}: it has ${plural(comparison.newFailures.length, 'new failure')} and mends ${comparison.fixed.length}`;
  }
  if (comparison.unconfirmed) {
    const standing = comparison.unconfirmed === 'better' ? 'ahead of' : 'behind';
    return `${candidate} is ${standing} ${base} by ${formatPercent(Math.abs(change))}, which takes more cases to confirm`;
  }
  if (interval && (decision === 'better' || decision === 'worse')) {
    const size = metric === 'time' ? formatFactor : formatPercent;
    const [near = 0, far = 0] = interval.map(Math.abs).toSorted((left, right) => left - right);
    // A gain from no score at all has no percentage.
    if (!Number.isFinite(change)) return `${candidate} is ${decision} than ${base}`;
    const amount = metric === 'time' ? `: ${formatSpeed(change)}` : ` by ${size(Math.abs(change))}`;
    return `${candidate} is ${decision} than ${base}${amount} (${exact ? 'exactly' : `${confidence} ${formatInterval([near, far], size)}`})`;
  }
  // A percentage would pass off 50 times as fast as +98%. "Same" keeps it, to match its margin.
  const isFactor = metric === 'time' && decision === 'undecided';
  const write = isFactor ? formatSpeed : formatChange;
  const estimate = write(change) + (metric === 'time' && !isFactor ? ' in speed' : '');
  const range = interval && !exact ? ` (${confidence} ${formatInterval(interval, write)})` : '';
  if (decision === 'same')
    return `${candidate} is the same as ${base}${margin > 0 ? ` to within ${formatPercent(margin)}` : ''}: ${estimate}${range}`;
  return `It is undecided whether ${candidate} is better than ${base}: ${estimate}${range}`;
}

function headlineOfCases(comparison: Comparison, labels: Labels): string {
  const { base, candidate } = labels;
  const { pairs, samples, wins, ties, losses, metric } = comparison;
  if (pairs.length === 0)
    return `${candidate} and ${base} have no finished case in common, so there is nothing to compare.`;
  if (samples.length === 0)
    return `${candidate} and ${base} pass no case in common, so there is no time to compare.`;
  if (metric === 'score' && hasNoScores(comparison)) {
    return `Neither ${candidate} nor ${base} ${neitherCompiles(comparison) ? 'compiles' : 'passes a case'}, so there is nothing to compare.`;
  }
  if (metric === 'verdicts') return `${claim(comparison, labels)}.`;
  const tally = [plural(wins, 'win'), plural(ties, 'tie'), plural(losses, 'loss', 'losses')].join(', ');
  const unit =
    objectiveOf(comparison.candidate.run).method === 'rank'
      ? ' By rank, the change is the share of cases won less the share lost.'
      : '';
  return `${claim(comparison, labels)}; ${tally}${metric === 'time' ? ` in rounds of ${plural(pairs.length, 'case')}` : ''}.${unit}`;
}

export function headline(comparison: Comparison, labels = labelsOf(comparison)): string {
  const broken = sideNotCompiled(comparison);
  if (broken)
    return `${labels[broken]} does not compile, so it cannot be compared with ${labels[broken === 'base' ? 'candidate' : 'base']}.`;
  const points = describePointsOfBoth(comparison);
  if (comparison.metric === 'points')
    return `${labels.candidate} is ${comparison.decision} than ${labels.base}: ${points} (${describeGroupChanges(comparison)}).`;
  const { mismatch } = comparison;
  const conditions = mismatch ? ` It ran under other conditions: ${describeMismatch(mismatch)}.` : '';
  return `${points ? `${points}. ` : ''}${headlineOfCases(comparison, labels)}${conditions}`;
}

/** How many more cases or rounds an undecided comparison is likely to need. */
export function moreNeeded(comparison: Comparison): number | null {
  const isOpen =
    comparison.decision === 'undecided' &&
    comparison.metric !== 'verdicts' &&
    comparison.samples.length > 0 &&
    !comparison.candidate.run.setup.rules.takesOutputs &&
    !hasNoScores(comparison);
  if (!isOpen) return null;
  const { samples, unconfirmed, alpha, failureLoss, passedElsewhere = 0 } = comparison;
  const toExcludeFailures =
    unconfirmed === 'better'
      ? (failureLoss * unseenFailureRate(1, alpha)) / mean(samples) - passedElsewhere
      : 0;
  const needed = samplesStillNeeded(samples, comparison);
  return needed && Math.max(needed, Math.ceil(toExcludeFailures) - samples.length);
}

export function failureRateBound({ pairs, alpha }: Comparison): number {
  return highestPlausibleRate(
    pairs.filter(({ candidate }) => hasFailed(candidate)).length,
    pairs.length,
    alpha,
  );
}

export function nameNewFailures(comparison: Comparison): string[] {
  const { newFailures } = comparison;
  if (newFailures.length === 0 || sideNotCompiled(comparison)) return [];
  const names = printable(newFailures.slice(0, FAILURES_NAMED).join(', '));
  const more = newFailures.length > FAILURES_NAMED ? ', …' : '.';
  return [`${plural(newFailures.length, 'new failure')}: ${names}${more}`];
}

/** Names the base's failures. The candidate's are listed elsewhere. */
export function describeBaseFailures(
  comparison: Comparison,
  labels = labelsOf(comparison),
): string | undefined {
  const failures = comparison.pairs.filter(({ base }) => hasFailed(base));
  const [first] = failures;
  if (!first) return undefined;
  const { verdict, message } = first.base.shown;
  const what =
    verdict === 'CE'
      ? 'does not compile'
      : `fails ${plural(failures.length, 'case')}, such as ${printable(first.name)} (${verdict})`;
  return `The base, ${labels.base}, ${what}: ${message}`;
}

/** The region with its changes as gains, which is how sentences and tables give them. */
export function asGains(region: Region, comparison: Comparison): Region {
  return {
    ...region,
    change: gainOf(region.change, comparison),
    interval: gainInterval(region.interval, comparison),
  };
}

export function describeLosingRegion(comparison: Comparison): string | undefined {
  const found = losingRegion(comparison);
  if (!found) return undefined;
  const region = asGains(found, comparison);
  const evidence = `interval ${formatInterval(region.interval)}, ${plural(region.cases, 'case')}`;
  return `It loses where ${region.label}: ${formatChange(region.change)} (${evidence}). Look closer with --where '${region.where}'.`;
}
