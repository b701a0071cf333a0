// Compares the bins' values with the winner and with the defaults, on the held-out cases.
import { sum } from '../../common/collections.ts';
import type { RunRecord } from '../../model/runs/records.ts';
import type { TuneSettings } from '../../model/runs/tuning.ts';
import { compareRuns, rulesForOneOf } from '../comparison/compare.ts';
import { assess } from '../comparison/regions.ts';
import { binResultsOf, type BinsComparison } from './result.ts';

/**
 * `base` and `winner` hold only the results that count. `own` has each bin's run, if its values are not the
 * winner's. The bins are judged as one solution, by one test: it is the whole that would be submitted.
 */
export function compareBins(
  settings: TuneSettings,
  [base, winner]: [RunRecord, RunRecord],
  own: (RunRecord | undefined)[],
): BinsComparison {
  const counted = new Set(winner.results.map((result) => result.case));
  const ofBins = own.map((run) => run?.results.filter((result) => counted.has(result.case)) ?? []);
  const casesOf = ofBins.map((results) => new Set(results.map((result) => result.case)));
  const elsewhere = winner.results.filter((result) => !casesOf.some((cases) => cases.has(result.case)));
  const merged = { ...winner, results: [...ofBins.flat(), ...elsewhere] };
  const bins = binResultsOf(settings);
  const passedElsewhere = bins.some(({ standing }) => standing?.failures)
    ? 0
    : sum(bins.map(({ standing }) => standing?.cases ?? 0));
  const rules = { ...rulesForOneOf(1, settings.confirmation), passedElsewhere };
  // The single winner is as untried as the bins' values, so unseen failures count only against the defaults.
  const againstWinner = compareRuns(winner, merged, { ...rules, passedElsewhere: Infinity });
  const regions = assess(
    bins.map(({ label, where }, bin) => ({
      feature: settings.grouping?.by ?? '',
      label,
      where,
      items: againstWinner.pairs.filter(({ name }) => casesOf[bin]?.has(name)),
    })),
    againstWinner,
  );
  return {
    bins: bins.map((bin, index) => ({ ...bin, region: regions[index]?.cases ? regions[index] : undefined })),
    againstWinner,
    againstDefaults: compareRuns(base, merged, rules),
  };
}
