// Puts results on the one scale that the search climbs, by the problem's own rules.
import { groupBy, largest } from '../../common/collections.ts';
import type { ResultRecord } from '../../runner/history/records.ts';
import type { ProblemRules } from '../../runner/workspace/problems.ts';
import { isFailure } from '../../scorer/problem.ts';
import { change, type Objective, type Ranked, rankedScore } from '../analysis/change.ts';
import { failureScore } from '../analysis/pairing.ts';
import { isJudged } from '../analysis/summary.ts';
import { mean } from '../statistics/numbers.ts';
import type { Heat } from './ratings.ts';

/** Where time is the measure, a failure counts as this many time limits: speed must not make up for it. */
const FAILURE_IN_TIME_LIMITS = 10;

export interface ScoredHeat {
  case: number;
  machine: string;
  /** By the candidate's key. */
  scores: Map<string, Ranked>;
}

/** For a pass/fail problem, its CPU time. What could not be judged counts as failed, as it may be the output's fault. */
export function measureOf(result: ResultRecord, rules: ProblemRules): Ranked {
  if (rules.objective !== null) return rankedScore(result, rules);
  return isFailure(result.verdict) || !isJudged(result) ? null : (result.cpuMs ?? result.wallMs);
}

/** Steps that had the same case on the same machine can be set against each other too. */
export function joinHeats(heats: ScoredHeat[]): ScoredHeat[] {
  return [...groupBy(heats, (heat) => `${heat.case} ${heat.machine}`).values()].map((parts) => ({
    ...parts[0],
    scores: new Map(parts.flatMap(({ scores }) => [...scores])),
  }));
}

function withWorths(heat: ScoredHeat, worthOf: (score: Ranked) => number): Heat {
  const scores = [...heat.scores];
  return {
    case: heat.case,
    worths: new Map(scores.map(([key, score]) => [key, worthOf(score)])),
    failed: new Set(scores.filter(([, score]) => score === null).map(([key]) => key)),
  };
}

function againstItsBest(heat: ScoredHeat, objective: Objective): Heat {
  const sign = objective === 'max' ? 1 : -1;
  const best = largest([...heat.scores.values()].map((score) => score && score * sign));
  return withWorths(heat, (score) => change(best && best * sign, score, objective));
}

export function toHeats(
  heats: ScoredHeat[],
  {
    objective,
    ranking,
    limits,
  }: Pick<ProblemRules, 'objective' | 'ranking'> & { limits: { timeMs: number } },
): Heat[] {
  if (objective !== null && ranking !== 'sum') return heats.map((heat) => againstItsBest(heat, objective));
  const all = heats.flatMap(({ scores }) => [...scores.values()]);
  const failed = objective === null ? FAILURE_IN_TIME_LIMITS * limits.timeMs : failureScore(all, objective);
  const size = mean(all.filter((score) => score !== null).map(Math.abs)) || 1;
  const scale = (objective === 'max' ? 1 : -1) / size;
  return heats.map((heat) => withWorths(heat, (score) => (score ?? failed) * scale));
}
