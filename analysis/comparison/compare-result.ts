// A whole `compare`, put together from its stored runs.
import type { CompareSettings } from '../../model/runs/compare-settings.ts';
import type { RunHeader, RunRecord } from '../../model/runs/records.ts';
import { type Ranking, rankRuns } from '../ranking/ranking.ts';
import { compareAll, compareRuns, rulesForOneOf } from './compare.ts';
import type { Comparison } from './comparison.ts';

export interface CompareResult {
  /** The runs, the base first, each cut down to the results that the answer rests on. */
  runs: RunRecord[];
  comparisons: Comparison[];
  ranking: () => Ranking;
  settings: CompareSettings;
  /** How many cases were planned, or for a pass/fail problem how many rounds. */
  plannedUnits: number;
}

/**
 * Rebuilds a comparison from its stored runs. `order` has the cases as planned. Results that came in after the stop are
 * left out: they are the quick ones, and so no fair sample.
 */
export function compareResultOf(
  stored: RunRecord[],
  order: string[],
  settings: CompareSettings,
): CompareResult {
  const isTimed = stored[0]?.setup.rules.objective === null;
  const counted = new Set(order.slice(0, settings.units));
  const runs = stored.map((run) => ({
    ...run,
    results: run.results.filter((result) =>
      isTimed ? result.repeat < settings.units : counted.has(result.case),
    ),
  }));
  return {
    runs,
    comparisons: compareAll(runs, settings),
    ranking: () => rankRuns(runs, { isSequential: true }),
    settings,
    plannedUnits: isTimed ? (stored[0]?.planned ?? 0) / order.length : order.length,
  };
}

/** Compares any two of a comparison's runs by its own rules. Undefined if either is not among its runs. */
export function comparisonWithin(
  { runs, settings }: CompareResult,
  base: RunHeader,
  candidate: RunHeader,
): Comparison | undefined {
  const [before, after] = [base, candidate].map((wanted) => runs.find(({ id }) => id === wanted.id));
  return before && after && compareRuns(before, after, rulesForOneOf(runs.length - 1, settings));
}
