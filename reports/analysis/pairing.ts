// Lines two runs up case by case, and says what each case adds to the mean change under the problem's ranking.
import { largest } from '../../common/collections.ts';
import type { RunRecord } from '../../runner/history/records.ts';
import type { ProblemRules } from '../../runner/workspace/problems.ts';
import { isFailure } from '../../scorer/problem.ts';
import { mean } from '../statistics/numbers.ts';
import { change, type Objective, type Ranked, rankedScore } from './change.ts';
import { onCommonCases } from './common-cases.ts';
import { type CaseSummary, type RunSummary, summarise } from './summary.ts';

export interface CasePair {
  name: string;
  base: CaseSummary;
  candidate: CaseSummary;
  /** From −1 to 1, averaged over the repeats, which are not independent cases. */
  change: number;
  /** Its part in the overall change: `change`, or under `sum` the raw difference over the base's mean. */
  sample: number;
  /** Each side's repeats on the scale of `sample`, for judging their noise. */
  scaled: [base: number[], candidate: number[]];
}

export interface Pairing {
  base: RunSummary;
  candidate: RunSummary;
  pairs: CasePair[];
}

export function hasFailed({ shown }: CaseSummary): boolean {
  return isFailure(shown.verdict);
}

/** For a pass/fail problem, every pass is worth the same. */
function scoresOf({ results }: CaseSummary, rules: ProblemRules): Ranked[] {
  if (rules.objective === null) return results.map(({ verdict }) => (isFailure(verdict) ? null : 1));
  return results.map((result) => rankedScore(result, rules));
}

function meanChange(base: Ranked[], candidate: Ranked[], objective: Objective): number {
  if (base.length === candidate.length)
    return mean(base.map((score, repeat) => change(score, candidate[repeat] ?? null, objective)));
  return mean(base.map((score) => mean(candidate.map((other) => change(score, other, objective)))));
}

/** Worse than every score seen, by as much again: 0 when maximising the usual positive scores. */
export function failureScore(scores: Ranked[], objective: Objective): number {
  if (objective === 'max' && scores.every((score) => (score ?? 0) >= 0)) return 0;
  const badness = objective === 'min' ? 1 : -1;
  const worst = largest(scores.map((score) => score && score * badness)) ?? 0;
  return (worst + (Math.abs(worst) || 1)) * badness;
}

export function pairUp(baseRun: RunRecord, candidateRun: RunRecord): Pairing {
  const [base = summarise(baseRun), candidate = summarise(candidateRun)] = onCommonCases([
    baseRun,
    candidateRun,
  ]).map(summarise);
  const { rules } = candidateRun.setup;
  const objective = rules.objective ?? 'max';
  const sides = [...base.cases].flatMap(([name, ofBase]) => {
    const ofCandidate = candidate.cases.get(name);
    return ofCandidate
      ? [{ name, ofBase, ofCandidate, before: scoresOf(ofBase, rules), after: scoresOf(ofCandidate, rules) }]
      : [];
  });

  const all = sides.flatMap(({ before, after }) => [...before, ...after]);
  const failed = failureScore(all, objective);
  const filled = (scores: Ranked[]): number[] => scores.map((score) => score ?? failed);
  const sizeOf = (side: 'before' | 'after'): number =>
    Math.abs(mean(sides.map((pair) => mean(filled(pair[side])))));
  const meanSize = sizeOf('before') || sizeOf('after') || 1;
  const isSum = rules.objective !== null && rules.ranking === 'sum';

  const pairs = sides.map(({ name, ofBase, ofCandidate, before, after }): CasePair => {
    const caseChange = meanChange(before, after, objective);
    const caseSize = largest([...before, ...after].map((score) => Math.abs(score ?? 0))) || 1;
    const scale = (objective === 'max' ? 1 : -1) / (isSum ? meanSize : caseSize);
    const toScale = (scores: Ranked[]): number[] =>
      isSum
        ? filled(scores).map((score) => score * scale)
        : scores.map((score) => (score === null ? Math.min(0, 2 * Math.sign(scale)) : score * scale));
    const sample = isSum ? (mean(filled(after)) - mean(filled(before))) * scale : caseChange;
    return {
      name,
      base: ofBase,
      candidate: ofCandidate,
      change: caseChange,
      sample: sample || 0,
      scaled: [toScale(before), toScale(after)],
    };
  });
  return { base, candidate, pairs };
}
