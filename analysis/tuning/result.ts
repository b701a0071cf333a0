import type { Params } from '../../model/runs/params.ts';
import type { RunRecord } from '../../model/runs/records.ts';
import type { TuneSettings, TuningBin } from '../../model/runs/tuning.ts';
import type { Comparison } from '../comparison/comparison.ts';
import type { Region } from '../comparison/regions.ts';
import type { Decision } from '../statistics/decision.ts';
import { winnerOf } from './stages.ts';

export interface BinResult extends TuningBin {
  values: Params;
  /** Its held-out cases, against the winner. None if the values are the same, or no such case was run. */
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
  /** The winner against the defaults. None until that is finished, or if the winner's values are the defaults. */
  comparison: Comparison | undefined;
  /** None until the confirmation is finished, or if every bin has the winner's values. */
  byBin?: BinsComparison | undefined;
}

export function isGain({ comparison }: Tuning): boolean {
  return comparison?.decision === 'better';
}

interface Finding {
  decision: Decision;
  change: number | null;
  margin: number;
}

/** Without noise, two searches for the same best value still end a little apart. The margin passes over that. */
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

/** None until the search has ended. */
export function binResultsOf(tuning: TuneSettings & Pick<Tuning, 'byBin'>): BinResult[] {
  const { grouping, winner, byBin } = tuning;
  if (!grouping || !winner) return [];
  return (
    byBin?.bins ?? grouping.bins.map((bin, index) => ({ ...bin, values: winnerOf(tuning, index) ?? winner }))
  );
}
