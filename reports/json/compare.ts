import type { Comparison } from '../../analysis/comparison/comparison.ts';
import { groupByFeature, losingRegion } from '../../analysis/comparison/regions.ts';
import type { Findings } from '../../analysis/findings.ts';
import { failureRateBound, moreNeeded } from '../text/comparison/sentences.ts';
import { comparisonJson } from './comparisons.ts';
import { leaderboardJson } from './rankings.ts';
import { reportJson } from './runs.ts';
import type { CompareDocument } from './types/documents.ts';

function countReuse({ base, candidate }: Comparison): { ran: number; reused: number } {
  const results = [...base.run.results, ...candidate.run.results];
  const reused = results.filter(({ copyOf }) => copyOf !== null).length;
  return { ran: results.length - reused, reused };
}

export function compareDocument(findings: Findings): CompareDocument {
  if (!findings.compared) return { schema: 1, comparisons: [], leaderboard: [] };
  const { comparisons, ranking, settings } = findings.compared;
  return {
    schema: 1,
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
    ...reportJson(findings),
  };
}
