// Where one version beats another: the change, by the value of a feature.
import {
  type Facts,
  type Grouping,
  groupingByName,
  isExpression,
  parseGrouping,
} from '../../common/expression.ts';
import type { CaseRange } from '../../model/problem/case-ref.ts';
import { change } from '../objective.ts';
import { sequentialInterval } from '../statistics/confidence-sequence.ts';
import { decide, type Decision, type Interval } from '../statistics/decision.ts';
import { mean } from '../statistics/numbers.ts';
import { type Bin, binsOf, quantileBins, valuesOf } from './bins.ts';
import { bounded, type Comparison } from './comparison.ts';
import { type CasePair, hasFailed } from './pairing.ts';

/** The ranges of a feature's quantiles that are searched for a loss even without `--group-by`. */
// prettier-ignore
const SEARCHED: Interval[] = [[0, 0.1], [0, 0.25], [0, 0.5], [0.25, 0.5], [0.5, 0.75], [0.5, 1], [0.75, 1], [0.9, 1]];

export interface Region extends CaseRange {
  feature: string;
  cases: number;
  wins: number;
  losses: number;
  change: number;
  interval: Interval | null;
  decision: Decision;
}

/** What a case can be grouped by: its input's features, and what the solutions reported as `[DATA]`. */
export function factsOfPair({ base, candidate }: CasePair): Facts {
  return { ...candidate.shown.data, ...base.shown.data, ...base.shown.features };
}

type Slice = Bin<CasePair> & { feature: string };

/** A case's change in the comparison's metric. */
export function sampleOf(pair: CasePair, comparison: Pick<Comparison, 'metric'>): number {
  return isTimed(pair, comparison) ? change(pair.base.timeMs, pair.candidate.timeMs, 'min') : pair.sample;
}

export function isTimed(pair: CasePair, { metric }: Pick<Comparison, 'metric'>): boolean {
  return metric === 'time' && !hasFailed(pair.base) && !hasFailed(pair.candidate);
}

/** Estimates the change in each slice. They share the allowed error, so that one of many does not stand out by luck. */
export function assess(slices: Slice[], comparison: Comparison): Region[] {
  return slices.map(({ items: pairs, feature, label, where }) => {
    const samples = pairs.map((pair) => sampleOf(pair, comparison));
    const interval = bounded(sequentialInterval(samples, comparison.alpha / slices.length), comparison);
    return {
      feature,
      label,
      where,
      cases: pairs.length,
      wins: samples.filter((sample) => sample > 0).length,
      losses: samples.filter((sample) => sample < 0).length,
      change: mean(samples),
      interval,
      decision: decide(interval, comparison.margin),
    };
  });
}

/** Parses `feature` as a name or an expression. A `[DATA]` name that no case reported need not be a valid expression. */
export function groupingFor({ pairs }: Comparison, feature: string): Grouping {
  const isName = (text: string): boolean => pairs.some((pair) => Object.hasOwn(factsOfPair(pair), text));
  return isExpression(feature) ? parseGrouping(feature, isName) : groupingByName(feature);
}

export function groupByFeature(comparison: Comparison, feature: string): Region[] {
  const bins = binsOf(comparison.pairs, groupingFor(comparison, feature), factsOfPair);
  return assess(
    bins.map((bin) => ({ ...bin, feature })),
    comparison,
  );
}

/** The region, if any, in which a candidate that is ahead overall is significantly behind. */
export function losingRegion(comparison: Comparison): Region | undefined {
  const { pairs, metric } = comparison;
  if (metric !== 'score' || (comparison.change ?? 0) <= 0) return undefined;
  const slices = Object.keys(pairs[0]?.base.shown.features ?? {}).flatMap((feature) => {
    const valued = valuesOf(pairs, groupingByName(feature), ({ base }) => base.shown.features);
    return quantileBins(valued, feature, SEARCHED).map((bin) => ({ ...bin, feature }));
  });
  const losing = assess(slices, comparison).filter(({ decision }) => decision === 'worse');
  return losing.toSorted((left, right) => left.change * left.cases - right.change * right.cases)[0];
}
