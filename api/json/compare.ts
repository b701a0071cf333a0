import type { CompareResult } from '../../analysis/comparison/compare-result.ts';
import type { Comparison } from '../../analysis/comparison/comparison.ts';
import { groupByFeature, losingRegion } from '../../analysis/comparison/regions.ts';
import { failureRateBound, moreNeeded } from '../../reports/text/sentences.ts';
import type { CompareDocument } from '../types/documents.ts';
import { comparisonJson } from './comparisons.ts';
import { leaderboardJson } from './rankings.ts';

function countReuse({ base, candidate }: Comparison): { ran: number; reused: number } {
  const results = [...base.run.results, ...candidate.run.results];
  const reused = results.filter(({ copyOf }) => copyOf !== null).length;
  return { ran: results.length - reused, reused };
}

export function compareJson({
  comparisons,
  ranking,
  settings,
}: CompareResult): Pick<CompareDocument, 'comparisons' | 'leaderboard'> {
  return {
    comparisons: comparisons.map((comparison) => ({
      ...comparisonJson(comparison),
      stoppedEarly: settings.stoppedEarly,
      stopReason: settings.stopReason ?? null,
      reuse: { bases: settings.reuse?.bases ?? [], refusal: settings.reuse?.refusal?.reason ?? null },
      ...countReuse(comparison),
      failureRateBound: failureRateBound(comparison),
      moreNeeded: moreNeeded(comparison),
      groups: settings.groupBy === undefined ? [] : groupByFeature(comparison, settings.groupBy),
      losingRegion: losingRegion(comparison) ?? null,
    })),
    leaderboard: leaderboardJson(ranking()),
  };
}
