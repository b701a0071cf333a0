// A solution's runs over time, each set against the version before it.
import { uniqueBy } from '../common/collections.ts';
import { caseKey, contenderKey, hasSameSettings, isSameScorer, scorerOfRun } from '../model/identity.ts';
import type { ConditionsMismatch } from '../model/runs/conditions.ts';
import { originalId, type ResultRecord, type RunHeader, type RunRecord } from '../model/runs/records.ts';
import { regressionReasons } from './checks/regression.ts';
import { judgedCases } from './comparison/common-cases.ts';
import { type CompareResult, comparisonWithin } from './comparison/compare-result.ts';
import {
  bounded,
  type Comparison,
  DEFAULT_ALPHA,
  meanChangeOf,
  toCaseComparison,
} from './comparison/comparison.ts';
import { pairUp, type Side } from './comparison/pairing.ts';
import { objectiveOf } from './objective.ts';
import { isRepresentative } from './ranking/contenders.ts';
import type { StoredPair } from './ranking/pair.ts';
import { sourceOf } from './ranking/series.ts';
import { MIN_SAMPLES } from './statistics/confidence-sequence.ts';
import type { Interval } from './statistics/decision.ts';
import { tInterval } from './statistics/student-t.ts';
import { type RunSummary, summarise } from './summary.ts';

/** How many earlier versions are looked at for one with enough cases in common. */
const VERSIONS_CONSIDERED = 10;

export interface TrendPoint extends RunSummary {
  /** The comparison of this version with the one before it. */
  step: Comparison | undefined;
  isRegression: boolean;
  /** Another scorer judged the run than judged the last one, so its scores are not set beside the others. */
  hasOtherScorer: boolean;
  /** The run's figures on the cases that the whole trend shares. Undefined if it has not run them all. */
  onSharedCases: (Pick<RunSummary, 'mean' | 'relative'> & { cases: number }) | undefined;
}

/** One solution's history. Results are read only where they are needed. */
export interface Timeline {
  /** The solution's runs, newest first. */
  runs: RunHeader[];
  resultsOf(run: RunHeader): ResultRecord[];
  /** The run with its results and its cases' bests. */
  load(run: RunHeader): RunRecord;
  /** Returns undefined unless the command was a `compare` that came to an end. */
  compareResultOf(batch: number): CompareResult | undefined;
  /** The results of the two runs' contenders, as the ranking selects them. */
  pairOf(base: RunHeader, candidate: RunHeader): StoredPair;
}

/** Compares runs that were not measured in pairs. Their times are never compared. */
export function compareStored(
  base: RunRecord,
  candidate: RunRecord,
  alpha = DEFAULT_ALPHA,
  mismatch?: ConditionsMismatch,
): Comparison {
  const pairing = pairUp(base, candidate);
  const samples = pairing.pairs.map(({ sample }) => sample);
  const { isScored } = objectiveOf(candidate);
  const exact =
    samples.length > 0 &&
    !mismatch &&
    (!isScored || (candidate.setup.deterministic && base.setup.deterministic));
  const change = meanChangeOf(samples);
  const measured: Interval | null = exact ? [change, change] : tInterval(samples, alpha);
  const [least, most] = mismatch?.effect ?? [0, 0];
  const interval = bounded(measured && [measured[0] - most, measured[1] - least], pairing);
  return toCaseComparison(pairing, { samples, interval, exact, alpha, mismatch });
}

/** The answer of the latest `compare` of the two contenders, unless `stored` holds results that it did not see. */
function answerOfCompare(stored: Comparison, timeline: Timeline): Comparison | undefined {
  const [bases = [], candidates = []] = [stored.base, stored.candidate].map(({ run }) =>
    timeline.runs.filter(
      (other) =>
        other.purpose === 'compare' &&
        other.version === run.version &&
        isRepresentative(other) &&
        contenderKey(other) === contenderKey(run),
    ),
  );
  const candidate = candidates.find((own) => bases.some(({ batch }) => batch === own.batch));
  const base = bases.find(({ batch }) => batch === candidate?.batch);
  const compared = candidate && timeline.compareResultOf(candidate.batch);
  const answer = base && compared && comparisonWithin(compared, base, candidate);
  if (!answer) return undefined;
  // Only `compare` measures times, so its answer stands as long as no verdict contradicts it.
  if (stored.metric !== 'score')
    return stored.newFailures.length + stored.fixed.length === 0 && stored.metric === 'verdicts'
      ? answer
      : undefined;
  const seen = new Set([base, candidate].flatMap((run) => timeline.resultsOf(run)).map(sourceOf));
  const hasNewResults = (side: Side): boolean => {
    const scores = new Map(answer[side].run.results.map((result) => [caseKey(result), result.score]));
    return stored[side].run.results.some(
      (result) => !seen.has(sourceOf(result)) && scores.get(caseKey(result)) !== result.score,
    );
  };
  return hasNewResults('base') || hasNewResults('candidate') ? undefined : answer;
}

/** Compares two contenders. Every view uses this, so that all give the same answer. */
export function compareContenders(base: RunHeader, candidate: RunHeader, timeline: Timeline): Comparison {
  const pair = timeline.pairOf(base, candidate);
  const stored = compareStored(pair.base, pair.candidate, DEFAULT_ALPHA, pair.mismatch);
  return answerOfCompare(stored, timeline) ?? stored;
}

/** The versions that came before the run's, the latest first. */
export function earlierVersions(run: RunHeader, others: RunHeader[]): string[] {
  const earlier = others.filter((other) => other.revision === null && originalId(other) < originalId(run));
  return [...new Set(earlier.map(({ version }) => version))].filter((version) => version !== run.version);
}

/**
 * Compares a run with the version that ran beside it, or else with the latest earlier one that compiled and had the
 * same settings. A version that was tried on only a few cases is skipped, or it would hide a regression on the rest.
 * A compile error lies in the latest edit, so it is set against the version just before it.
 */
export function stepTo(run: RunHeader, timeline: Timeline): Comparison | undefined {
  if (run.revision !== null || !isRepresentative(run)) return undefined;
  const alike = timeline.runs.filter(
    (other) =>
      other.path === run.path &&
      isRepresentative(other) &&
      (!run.compiled || (other.compiled && hasSameSettings(other, run))),
  );
  const sibling = alike.findLast(({ batch, version }) => batch === run.batch && version !== run.version);
  if (sibling) return compareContenders(sibling, run, timeline);
  const enough = run.compiled
    ? Math.min(MIN_SAMPLES, judgedCases({ results: timeline.resultsOf(run) }).size)
    : 0;
  let fullest: Comparison | undefined;
  for (const version of earlierVersions(run, alike).slice(0, VERSIONS_CONSIDERED)) {
    const step = compareContenders(alike.find((other) => other.version === version) ?? run, run, timeline);
    if (!fullest || step.pairs.length > fullest.pairs.length) fullest = step;
    if (fullest.pairs.length >= enough) break;
  }
  return fullest;
}

/** Of the runs' own sets of cases, the one to show them on. Runs weigh more than cases, or one long run would blank the rest. */
function sharedCasesOf(sets: Set<string>[]): Set<string> {
  const distinct = uniqueBy(sets, (set) => [...set].join());
  const sizes = distinct.map((set) => set.size * sets.filter((other) => includesAll(other, set)).length ** 2);
  return distinct[sizes.lastIndexOf(Math.max(...sizes))] ?? new Set();
}

function includesAll(whole: Set<string>, part: Set<string>): boolean {
  return whole.size >= part.size && [...part].every((key) => whole.has(key));
}

export function trendOf(runs: RunHeader[], timelineFor: (run: RunHeader) => Timeline): TrendPoint[] {
  const hasOtherScorer = (run: RunHeader): boolean =>
    !isSameScorer(scorerOfRun(run), scorerOfRun(runs.at(-1) ?? run));
  const records = runs.map((run) => timelineFor(run).load(run));
  const sets = records.map((run) =>
    run.compiled && objectiveOf(run).isScored && !hasOtherScorer(run) ? judgedCases(run) : new Set<string>(),
  );
  // A race runs stored versions again on cases of its own choice, and a trend is about the edits.
  const ofEdits = sets.filter((set, index) => set.size > 0 && runs[index]?.revision === null);
  const shared = sharedCasesOf(ofEdits.length > 0 ? ofEdits : sets);
  return records.map((run, index) => {
    const step = stepTo(run, timelineFor(run));
    const summary = summarise(run);
    const own = sets[index] ?? new Set();
    const { mean, relative } =
      own.size === shared.size
        ? summary
        : summarise({ ...run, results: run.results.filter((result) => shared.has(caseKey(result))) });
    return {
      ...summary,
      step,
      isRegression: step !== undefined && regressionReasons(step).length > 0,
      hasOtherScorer: hasOtherScorer(run),
      onSharedCases:
        shared.size > 0 && includesAll(own, shared) ? { mean, relative, cases: shared.size } : undefined,
    };
  });
}
