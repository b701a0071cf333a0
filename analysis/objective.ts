// What "better" means for a problem: the direction, the clock, what a failure is worth, and how cases add up.
import { largest, smallest, sum } from '../common/collections.ts';
import {
  type Clock,
  type Direction,
  type ProblemRules,
  type RankingMethod,
  timeOn,
} from '../model/problem/rules.ts';
import type { Outcome } from '../model/runs/outcome.ts';
import type { RunHeader, RunRecord } from '../model/runs/records.ts';
import { isFailure } from '../scorer/problem.ts';
import { type CaseResult, type Points, pointsOf } from './points.ts';
import { clamp } from './statistics/numbers.ts';

/** A score, or null for a failure. */
export type Score = number | null;

/** The relative change between two scores, from −1 to 1. It is positive when the candidate is better. */
export function change(base: Score, candidate: Score, direction: Direction): number {
  if (base === candidate) return 0;
  if (base === null || candidate === null) return candidate === null ? -1 : 1;
  const gain = direction === 'max' ? candidate - base : base - candidate;
  return clamp(gain / Math.max(Math.abs(base), Math.abs(candidate)), -1, 1);
}

type VerdictAndScore = Pick<Outcome, 'verdict' | 'score'>;

export class Objective {
  /** False for a pass/fail problem, and for one with groups: its cases pass or fail, and only its groups earn points. */
  readonly isScored: boolean;
  /** How the cases add up. Without scores, that is `relative`. */
  readonly method: RankingMethod;
  readonly hasGroups: boolean;
  readonly direction: Direction;
  /** The factor that makes a higher score the better one. */
  readonly sign: 1 | -1;
  readonly #rules: ObjectiveRules;

  constructor(rules: ObjectiveRules) {
    const { objective, ranking, groups } = rules;
    this.isScored = objective !== null;
    this.method = this.isScored ? ranking : 'relative';
    this.hasGroups = groups !== undefined;
    this.direction = objective ?? 'max';
    this.sign = this.direction === 'max' ? 1 : -1;
    this.#rules = rules;
  }

  /** The score that the contest would count. */
  scoreOf({ verdict, score }: VerdictAndScore): Score {
    return verdict === 'AC' || (verdict === 'WA' && this.#rules.rankInvalid) ? score : null;
  }

  /** Like `scoreOf`, but in a pass/fail problem every pass is worth 1. */
  valueOf(result: VerdictAndScore): Score {
    if (this.isScored) return this.scoreOf(result);
    return isFailure(result.verdict) ? null : 1;
  }

  /** An outcome's time by the problem's clock, or its wall time if that was not measured. */
  timeOf(outcome: Pick<Outcome, 'cpuMs' | 'wallMs'>): number {
    return timeOn(this.#rules.limits, outcome);
  }

  change(base: Score, candidate: Score): number {
    return change(base, candidate, this.direction);
  }

  /** The usual score ÷ best or best ÷ score, defined for zero and negative scores too. */
  relative(score: Score, best: number | undefined): number {
    return score === null ? 0 : 1 + Math.min(0, this.change(best ?? score, score));
  }

  /** The best of the scores. Undefined if all are failures. */
  best(scores: Score[]): number | undefined {
    const highest = largest(scores.map((score) => score && score * this.sign));
    return highest === null ? undefined : highest && highest * this.sign;
  }

  /** What a failure counts as in a sum: worse than every score seen, by as much again, or 0 where that is worst. */
  failureScore(scores: Score[]): number {
    if (this.direction === 'max' && scores.every((score) => (score ?? 0) >= 0)) return 0;
    const worst = largest(scores.map((score) => score && -score * this.sign)) ?? 0;
    return -(worst + (Math.abs(worst) || 1)) * this.sign;
  }

  /**
   * What each of these scores adds to a total under `sum` or `log`; more is better. A score with no logarithm counts as
   * 1, or as half the smallest one that has.
   */
  termsFor(scores: Score[]): (score: Score) => number {
    const isLog = this.method === 'log';
    const floor = isLog
      ? Math.min(1, (smallest(scores.map((score) => score ?? 0).filter((score) => score > 0)) ?? 2) / 2)
      : 0;
    const termOf = (score: Score): Score =>
      isLog && score !== null ? Math.log(Math.max(score, floor)) : score;
    const failed = this.failureScore(scores.map(termOf));
    return (score) => this.sign * (termOf(score) ?? failed);
  }

  /** A score's place among a case's scores, which include it: 1 for the best alone, and 0 for a failure. */
  rankScore(score: Score, scores: Score[]): number {
    if (score === null) return 0;
    const ahead = sum(scores.map((other) => (other === score ? 0.5 : Number(this.change(score, other) > 0))));
    return 1 - Math.max(0, ahead - 0.5) / scores.length;
  }

  /** Sums the means of each case's repeats. Null if there is no score, or if omitting a failure would flatter it. */
  total(cases: Score[][]): number | null {
    let [total, hasScore, hasFailure, hasNegative] = [0, false, false, false];
    for (const repeats of cases) {
      let ofCase = 0;
      for (const score of repeats) {
        ofCase += score ?? 0;
        hasScore ||= score !== null;
        hasFailure ||= score === null;
        hasNegative ||= score !== null && score < 0;
      }
      total += ofCase / repeats.length;
    }
    const isZeroWorst = this.isScored && this.direction === 'max' && !hasNegative;
    return hasScore && (!hasFailure || isZeroWorst) ? total : null;
  }

  /** The points that the results earn. Null without groups, or if none of their cases is among the results. */
  pointsOf(results: CaseResult[]): Points | null {
    return this.#rules.groups ? pointsOf(this.#rules.groups, results) : null;
  }
}

type ObjectiveRules = Pick<ProblemRules, 'objective' | 'ranking' | 'rankInvalid' | 'groups'> & {
  limits: Clock;
};

export function objectiveOf({ setup }: Pick<RunHeader, 'setup'>): Objective {
  return new Objective(setup.rules);
}

/** The points that a run earns. A run on a single `--input` earns none, even if that has the name of a case. */
export function pointsOfRun(run: RunRecord): Points | null {
  return run.purpose === 'input' ? null : objectiveOf(run).pointsOf(run.results);
}
