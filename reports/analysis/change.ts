// The one definition of how much better one score is than another.
import type { ResultRecord } from '../../runner/history/records.ts';
import type { ProblemRules } from '../../runner/workspace/problems.ts';
import { clamp } from '../statistics/numbers.ts';

export type Objective = 'max' | 'min';

/** A score, or null for a failure. */
export type Ranked = number | null;

export function rankedScore(
  { verdict, score }: Pick<ResultRecord, 'verdict' | 'score'>,
  rules: ProblemRules,
): Ranked {
  return verdict === 'AC' || (verdict === 'WA' && rules.rankInvalid) ? score : null;
}

/** From −1 to 1, and positive when the candidate is better. */
export function change(base: Ranked, candidate: Ranked, objective: Objective): number {
  if (base === candidate) return 0;
  if (base === null || candidate === null) return candidate === null ? -1 : 1;
  const gain = objective === 'max' ? candidate - base : base - candidate;
  return clamp(gain / Math.max(Math.abs(base), Math.abs(candidate)), -1, 1);
}

/** The usual score ÷ best or best ÷ score, defined for zero and negative scores too. */
export function relativeScore(score: Ranked, best: number | undefined, objective: Objective): number {
  return score === null ? 0 : 1 + change(best ?? score, score, objective);
}
