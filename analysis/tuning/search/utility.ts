// Converts results to the one value that the search maximises, by the problem's own rules.
import { groupBy } from '../../../common/collections.ts';
import type { ResultRecord } from '../../../model/runs/records.ts';
import { isFailure } from '../../../scorer/problem.ts';
import type { Objective, Score } from '../../objective.ts';
import { mean } from '../../statistics/numbers.ts';
import { isJudged } from '../../summary.ts';
import type { UtilityBlock } from './ratings.ts';

export interface ScoredBlock {
  case: number;
  machine: string;
  /** The scores, by the candidate's key. */
  scores: Map<string, Score>;
}

/** A result's score, or for a pass/fail problem its time. A JE counts as a failure, as it may be the output's fault. */
export function measureOf(result: ResultRecord, objective: Objective): Score {
  if (objective.isScored) return objective.scoreOf(result);
  return isFailure(result.verdict) || !isJudged(result) ? null : objective.timeOf(result);
}

/** Joins the blocks that ran the same case on the same machine, as their results are comparable. */
export function joinBlocks(blocks: ScoredBlock[]): ScoredBlock[] {
  return [...groupBy(blocks, (block) => `${block.case} ${block.machine}`).values()].map((parts) => ({
    ...parts[0],
    scores: new Map(parts.flatMap(({ scores }) => [...scores])),
  }));
}

/** Converts a block's scores to utilities. A candidate that gets none is only noted as failed. */
function withUtilities(block: ScoredBlock, utilityOf: (score: Score) => number | null): UtilityBlock {
  const utilities = new Map<string, number>();
  const failed = new Set<string>();
  for (const [key, score] of block.scores) {
    const utility = utilityOf(score);
    if (utility !== null) utilities.set(key, utility);
    if (score === null) failed.add(key);
  }
  return { case: block.case, utilities, failed };
}

export function toBlocks(blocks: ScoredBlock[], objective: Objective): UtilityBlock[] {
  if (objective.method === 'rank')
    return blocks.map((block) =>
      withUtilities(block, (score) => objective.rankScore(score, [...block.scores.values()])),
    );
  if (objective.isScored && objective.method === 'relative')
    return blocks.map((block) => {
      const best = objective.best([...block.scores.values()]) ?? null;
      return withUtilities(block, (score) => objective.change(best, score));
    });
  const all = blocks.flatMap(({ scores }) => [...scores.values()]);
  const size = mean(all.filter((score) => score !== null).map(Math.abs)) || 1;
  // A failure gets no time, as any made-up one would drown the differences among those that pass.
  if (!objective.isScored) return blocks.map((block) => withUtilities(block, (time) => time && -time / size));
  const termOf = objective.termsFor(all);
  const unit = objective.method === 'log' ? 1 : size;
  return blocks.map((block) => withUtilities(block, (score) => termOf(score) / unit));
}
