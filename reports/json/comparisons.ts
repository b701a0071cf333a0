import type { Gate } from '../../analysis/checks/gate.ts';
import type { Comparison } from '../../analysis/comparison/comparison.ts';
import { gainInterval, gainOf } from '../../analysis/comparison/gain.ts';
import type { CheckFindings } from '../../analysis/findings.ts';
import type { TrendPoint } from '../../analysis/trend.ts';
import { originalId } from '../../model/runs/records.ts';
import { describeReasons } from '../text/comparison/gate.ts';
import { headline, labelsOf } from '../text/comparison/sentences.ts';
import { comparedPointsJson } from './points.ts';
import { referenceJson, reportJson, runHeaderJson } from './runs.ts';
import type { CheckDocument, HistoryDocument } from './types/documents.ts';
import type { ComparisonJson, GateJson, HistoryRunJson } from './types/parts.ts';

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

function gateJson(gate: Gate): GateJson {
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

function trendJson({ step, isRegression, ...summary }: TrendPoint): HistoryRunJson {
  return {
    ...runHeaderJson(summary.run, summary),
    regression: isRegression,
    againstPrevious: step ? comparisonJson(step) : null,
  };
}

export function checkDocument(findings: CheckFindings): CheckDocument {
  const { gates, skipped, errors } = findings;
  return {
    schema: 1,
    comparisons: gates.map(gateJson),
    skipped,
    errors: errors.map(({ message }) => message),
    ...reportJson(findings),
  };
}

export function historyDocument(trends: TrendPoint[][]): HistoryDocument {
  const points = trends.flat().toSorted((left, right) => originalId(left.run) - originalId(right.run));
  return { schema: 1, runs: points.map(trendJson) };
}
