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

/** One that has no worth is only noted as failed. */
function withWorths(heat: ScoredHeat, worthOf: (score: Ranked) => number | null): Heat {
  const scores = [...heat.scores];
  return {
    case: heat.case,
    worths: new Map(
      scores.flatMap(([key, score]) => {
        const worth = worthOf(score);
        return worth === null ? [] : [[key, worth]];
      }),
    ),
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
  { objective, ranking }: Pick<ProblemRules, 'objective' | 'ranking'>,
): Heat[] {
  if (objective !== null && ranking !== 'sum') return heats.map((heat) => againstItsBest(heat, objective));
  const all = heats.flatMap(({ scores }) => [...scores.values()]);
  const size = mean(all.filter((score) => score !== null).map(Math.abs)) || 1;
  // A failure has no time. Any that stood in for one would drown the differences among those that pass.
  if (objective === null) return heats.map((heat) => withWorths(heat, (time) => time && -time / size));
  const failed = failureScore(all, objective);
  const scale = (objective === 'max' ? 1 : -1) / size;
  return heats.map((heat) => withWorths(heat, (score) => (score ?? failed) * scale));
}
