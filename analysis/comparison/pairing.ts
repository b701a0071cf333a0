// Lines two runs up case by case, and says what each case adds to the mean change under the problem's ranking.
import { largest } from '../../common/collections.ts';
import type { RunRecord } from '../../model/runs/records.ts';
import { isFailure } from '../../scorer/problem.ts';
import { type Objective, objectiveOf, type Score } from '../objective.ts';
import { mean } from '../statistics/numbers.ts';
import { type CaseSummary, type RunSummary, summarise } from '../summary.ts';
import { onCommonCases } from './common-cases.ts';

export type Side = 'base' | 'candidate';

export interface CasePair {
  name: string;
  base: CaseSummary;
  candidate: CaseSummary;
  /** The case's change, from −1 to 1. It is averaged over the repeats, which are not independent cases. */
  change: number;
  /** The case's part in the overall change: `change`, or under `sum` the raw difference over the base's mean. */
  sample: number;
  /** Each side's repeats on the scale of `sample`, for judging their noise. */
  scaled: [base: number[], candidate: number[]];
}

export interface Pairing {
  base: RunSummary;
  candidate: RunSummary;
  pairs: CasePair[];
  /** What a failure in place of an average case costs, on the scale of `sample`. */
  failureLoss: number;
}

export function hasFailed({ shown }: CaseSummary): boolean {
  return isFailure(shown.verdict);
}

function passing(scores: Score[]): number[] {
  return scores.filter((score) => score !== null);
}

/** The change between the two mean scores, where each side's failures count at their rate. */
function meanChange(base: Score[], candidate: Score[], objective: Objective): number {
  const [before, after] = [passing(base), passing(candidate)];
  const [baseRate, candidateRate] = [before.length / base.length, after.length / candidate.length];
  const bothPass = baseRate * candidateRate;
  return candidateRate - baseRate + (bothPass && bothPass * objective.change(mean(before), mean(after)));
}

/** Gives `run` the first run's groups, because points that were counted by different groups cannot be compared. */
function withGroupsOf({ setup: { rules } }: RunRecord, run: RunRecord): RunRecord {
  return { ...run, setup: { ...run.setup, rules: { ...run.setup.rules, groups: rules.groups } } };
}

/** The change in partial score on a case that both sides pass, in a problem with groups. */
function partialChange(before: Score, after: Score, objective: Objective): number {
  return before === null || after === null ? 0 : objective.change(before, after);
}

export function pairUp(baseRun: RunRecord, candidateRun: RunRecord): Pairing {
  const common = onCommonCases(withGroupsOf(candidateRun, baseRun), candidateRun);
  const [base, candidate] = [summarise(common[0]), summarise(common[1])];
  const objective = objectiveOf(candidateRun);
  const { isSum } = objective;
  const scoresOf = ({ results }: CaseSummary): Score[] => results.map((result) => objective.valueOf(result));
  const sides = [...base.cases].flatMap(([name, ofBase]) => {
    const ofCandidate = candidate.cases.get(name);
    return ofCandidate
      ? [{ name, ofBase, ofCandidate, before: scoresOf(ofBase), after: scoresOf(ofCandidate) }]
      : [];
  });

  const all = sides.flatMap(({ before, after }) => [...before, ...after]);
  const failed = objective.failureScore(all);
  const filled = (scores: Score[]): number[] => scores.map((score) => score ?? failed);
  const sizeOf = (side: 'before' | 'after'): number =>
    Math.abs(mean(sides.map((pair) => mean(filled(pair[side])))));
  const meanSize = sizeOf('before') || sizeOf('after') || 1;

  const pairs = sides.map(({ name, ofBase, ofCandidate, before, after }): CasePair => {
    const caseChange = meanChange(before, after, objective);
    const caseSize = largest([before, after].map((scores) => Math.abs(mean(passing(scores))) || 0)) || 1;
    const scale = objective.sign / (isSum ? meanSize : caseSize);
    const toScale = (scores: Score[]): number[] =>
      isSum
        ? filled(scores).map((score) => score * scale)
        : scores.map((score) => (score === null ? Math.min(0, 2 * Math.sign(scale)) : score * scale));
    const sample = isSum ? (mean(filled(after)) - mean(filled(before))) * scale : caseChange;
    return {
      name,
      base: ofBase,
      candidate: ofCandidate,
      change:
        caseChange || (candidate.points ? partialChange(ofBase.score, ofCandidate.score, objective) : 0),
      sample: sample || 0,
      scaled: [toScale(before), toScale(after)],
    };
  });
  const usualScore = mean(sides.map(({ after }) => mean(filled(after))));
  return { base, candidate, pairs, failureLoss: isSum ? Math.abs(usualScore - failed) / meanSize : 1 };
}

function holdsOnBothSides(pairs: CasePair[], test: (side: CaseSummary) => boolean): boolean {
  return pairs.length > 0 && pairs.every(({ base, candidate }) => test(base) && test(candidate));
}

/** Whether both sides fail every case, so that more cases would show nothing either. */
export function hasNoScores({ pairs }: Pairing): boolean {
  return holdsOnBothSides(pairs, ({ score }) => score === null) && pairs.every(({ change }) => change === 0);
}

export function neitherCompiles({ pairs }: Pairing): boolean {
  return holdsOnBothSides(pairs, ({ shown }) => shown.verdict === 'CE');
}
