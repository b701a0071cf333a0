import type { Gate } from '../../analysis/checks/gate.ts';
import type { Comparison } from '../../analysis/comparison/comparison.ts';
import { gainInterval, gainOf } from '../../analysis/comparison/gain.ts';
import type { TrendPoint } from '../../analysis/trend.ts';
import { describeReasons } from '../../reports/text/gate.ts';
import { headline, labelsOf } from '../../reports/text/sentences.ts';
import type { ComparisonJson, GateJson, HistoryRunJson } from '../types/json.ts';
import { comparedPointsJson } from './points.ts';
import { referenceJson, runHeaderJson } from './runs.ts';

function finite(value: number): number | null {
  return Number.isFinite(value) ? value : null;
}

export function comparisonJson(comparison: Comparison): ComparisonJson {
  const { base, candidate, wins, ties, losses } = comparison;
  const gains = gainInterval(comparison.interval, comparison);
  return {
    problem: candidate.run.problem,
    ...labelsOf(comparison),
    metric: comparison.metric === 'time' ? 'time' : 'score',
    decision: comparison.decision,
    unconfirmed: comparison.unconfirmed ?? null,
    otherConditions: comparison.mismatch?.kind ?? null,
    pairs: wins + ties + losses,
    wins,
    ties,
    losses,
    change: comparison.change,
    interval: comparison.interval,
    gain: finite(gainOf(comparison.change ?? Number.NaN, comparison)),
    gainInterval: gains?.every(Number.isFinite) ? gains : null,
    ratio: comparison.ratio,
    newFailures: comparison.newFailures,
    fixed: comparison.fixed,
    alpha: comparison.alpha,
    margin: comparison.margin,
    exact: comparison.exact,
    sentence: headline(comparison),
    baseRun: referenceJson(base.run),
    candidateRun: referenceJson(candidate.run),
    ...comparedPointsJson(comparison),
  };
}

export function gateJson(gate: Gate): GateJson {
  const { comparison, dropped } = gate;
  const reasons = describeReasons(gate);
  return {
    ...comparisonJson(comparison),
    regressed: reasons.length > 0,
    sideBySide: gate.isSideBySide,
    reasons,
    outliers: gate.outliers,
    dropped: dropped.map(({ name, base, candidate, sample }) => ({
      case: name,
      base: base.score,
      candidate: candidate.score,
      change: sample,
    })),
  };
}

export function trendJson({ step, isRegression, ...summary }: TrendPoint): HistoryRunJson {
  return {
    ...runHeaderJson(summary.run, summary),
    regression: isRegression,
    againstPrevious: step ? comparisonJson(step) : null,
  };
}
