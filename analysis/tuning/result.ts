import type { Params } from '../../model/runs/params.ts';
import type { RunRecord } from '../../model/runs/records.ts';
import type { TuneSettings, TuningBin } from '../../model/runs/tuning.ts';
import type { Comparison } from '../comparison/comparison.ts';
import type { Region } from '../comparison/regions.ts';
import { winnerOf } from './stages.ts';

export interface BinResult extends TuningBin {
  values: Params;
  /** The bin's values against the winner on its held-out cases, if they differ and such a case ran. */
  region?: Region | undefined;
}

/** Each held-out case with the values of its bin, against one setting for all. */
export interface BinsComparison {
  bins: BinResult[];
  againstWinner: Comparison;
  againstDefaults: Comparison;
}

export interface Tuning extends TuneSettings {
  /** The defaults' run on the held-out cases. */
  base: RunRecord;
  isComplete: boolean;
  /** The winner against the defaults. Undefined until that is finished, or if the winner's values are the defaults. */
  comparison: Comparison | undefined;
  /** The bins against the winner and the defaults, once that is finished and if some bin has other values. */
  byBin?: BinsComparison | undefined;
}

export function isGain({ comparison }: Tuning): boolean {
  return comparison?.decision === 'better';
}

type Finding = Pick<Comparison, 'decision' | 'change' | 'margin'>;

/** The bins must win by the margin, because two searches for one value end a little apart even without noise. */
export function binsWin(againstWinner: Finding, againstDefaults: Finding): boolean {
  return (
    againstWinner.decision === 'better' &&
    (againstWinner.change ?? 0) > againstWinner.margin &&
    againstDefaults.decision === 'better'
  );
}

export function isGainByBin({ byBin }: Tuning): boolean {
  return byBin !== undefined && binsWin(byBin.againstWinner, byBin.againstDefaults);
}

/** Each bin with its values. Empty until the search has ended. */
export function binResultsOf(tuning: TuneSettings & Pick<Tuning, 'byBin'>): BinResult[] {
  const { grouping, winner, byBin } = tuning;
  if (!grouping || !winner) return [];
  return (
    byBin?.bins ?? grouping.bins.map((bin, index) => ({ ...bin, values: winnerOf(tuning, index) ?? winner }))
  );
}
