import { compareResultOf } from '../../../analysis/comparison/compare-result.ts';
import type { Findings } from '../../../analysis/findings.ts';
import { objectiveOf } from '../../../analysis/objective.ts';
import type { Decision } from '../../../analysis/statistics/decision.ts';
import { SCORE_PRECISION } from '../../../analysis/statistics/stopping.ts';
import { firstUnjudged } from '../../../analysis/summary.ts';
import type { CompareSettings } from '../../../model/runs/compare-settings.ts';
import { compareDocument } from '../../../reports/json/compare.ts';
import { comparisonJson } from '../../../reports/json/comparisons.ts';
import type { Batch } from '../../../runner/schedule/batch.ts';
import type { Checked } from '../../options/index.ts';
import { openBatch, warnIfUnjudged } from '../../scope/batch.ts';
import type { Scope } from '../../scope/scope.ts';
import { withReport } from '../report/option.ts';
import { type ComparePlan, contenders, planComparison, thresholdsOf } from './plan.ts';
import { Reuse } from './reuse.ts';
import { CompareStrategy } from './strategy.ts';

type CompareRequest = Checked<'compare'>;

interface CompareAttempt {
  batch: Batch;
  settings: CompareSettings;
  /** Only the doubt about reused scores keeps the comparison from an answer. */
  isInDoubt: boolean;
}

/** Returns undefined if the comparison is cancelled while building. `onlyFrom` is the batch of a first attempt. */
async function measure(
  scope: Scope,
  plan: ComparePlan,
  options: CompareRequest,
  onlyFrom?: number,
): Promise<CompareAttempt | undefined> {
  const { entries, shuffleSeed, fewestCases, baseFailures } = plan;
  const batch = await openBatch(scope, { purpose: 'compare', options, entries, shuffleSeed });
  const [base, ...candidates] = await batch.addRuns(entries);
  if (!base) return undefined;
  const { isScored } = objectiveOf(base);
  const thresholds = thresholdsOf(base.setup.rules, options);
  // Times are never reused.
  const reuse =
    isScored && !options.fresh
      ? new Reuse(scope.history, batch.runs, batch.machines, { alpha: thresholds.alpha, onlyFrom })
      : undefined;
  const strategy = new CompareStrategy([base, ...candidates], batch.records(), {
    ...thresholds,
    precision: isScored ? SCORE_PRECISION : undefined,
    earlyStop: options.earlyStop,
    fewestCases,
    baseFailures,
    reuse,
    onLook: (comparisons) =>
      scope.emit({ type: 'comparison-updated', comparisons: comparisons.map(comparisonJson) }),
  });
  await batch.execute(strategy);
  const { units, finished, stopReason, rules } = strategy;
  const comparisons = strategy.weigh();
  const runsFound = (wanted: Decision): number[] =>
    comparisons.filter(({ decision }) => decision === wanted).map(({ candidate }) => candidate.run.id);
  const hasDoubt = Object.keys(rules.drifts ?? {}).length > 0 && !batch.interrupted;
  const trusting = hasDoubt ? strategy.weigh({ ...rules, drifts: undefined }) : [];
  const settings = {
    ...rules,
    groupBy: options.groupBy,
    units,
    stoppedEarly: finished,
    stopReason,
    winners: runsFound('better'),
    losers: runsFound('worse'),
    reuse: reuse?.report,
  };
  batch.finish(settings);
  return {
    batch,
    settings,
    isInDoubt: trusting.some(({ decision }, at) => decision !== comparisons[at]?.decision),
  };
}

/** Where the doubt about stored scores changes the answer, their cases are measured after all. */
async function measureReliably(
  scope: Scope,
  plan: ComparePlan,
  options: CompareRequest,
): Promise<CompareAttempt | undefined> {
  const first = await measure(scope, plan, options);
  return first?.isInDoubt ? measure(scope, plan, options, first.batch.id) : first;
}

export const toJson = compareDocument;

export async function perform(scope: Scope, options: CompareRequest): Promise<Findings> {
  const plan = await planComparison(scope, await contenders(scope, options), options);
  const measured = await measureReliably(scope, plan, options);
  if (!measured) return { runs: [] };
  const { batch, settings } = measured;

  const order = plan.entries[0]?.plan.cases.map(({ name }) => name) ?? [];
  const compared = compareResultOf(batch.records(), order, settings);

  warnIfUnjudged(scope, firstUnjudged(compared.runs));
  return withReport(scope, options, { runs: compared.runs, compared });
}
