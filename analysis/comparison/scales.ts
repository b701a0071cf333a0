// What one case adds to the change between two runs, under each way of ranking.
import { largest } from '../../common/collections.ts';
import { Objective, type Score } from '../objective.ts';
import { mean } from '../statistics/numbers.ts';

/** The two sides' scores on one case, one for each repeat. */
export interface CaseScores {
  before: Score[];
  after: Score[];
}

export interface ScaledCase {
  /** The case's part in the overall change. */
  sample: number;
  /** Each side's repeats on the scale of `sample`, for judging their noise. */
  scaled: [base: number[], candidate: number[]];
}

interface Scale {
  of(scores: CaseScores): ScaledCase;
  /** What a failure in place of an average case costs. */
  failureLoss: number;
}

function passing(scores: Score[]): number[] {
  return scores.filter((score) => score !== null);
}

/** The change between the two mean scores, where each side's failures count at their rate. */
export function meanChange({ before: base, after: candidate }: CaseScores, objective: Objective): number {
  const [before, after] = [passing(base), passing(candidate)];
  const [baseRate, candidateRate] = [before.length / base.length, after.length / candidate.length];
  const bothPass = baseRate * candidateRate;
  return candidateRate - baseRate + (bothPass && bothPass * objective.change(mean(before), mean(after)));
}

function relativeScale(objective: Objective): Scale {
  return {
    failureLoss: 1,
    of({ before, after }) {
      const size = largest([before, after].map((scores) => Math.abs(mean(passing(scores))) || 0)) || 1;
      const toScale = (score: Score): number =>
        score === null ? Math.min(0, 2 * objective.sign) : (score * objective.sign) / size;
      return {
        sample: meanChange({ before, after }, objective),
        scaled: [before.map(toScale), after.map(toScale)],
      };
    },
  };
}

/** A case adds the difference of its terms: under `sum` as a share of the base's mean, and under `log` as it is. */
function additiveScale(objective: Objective, cases: CaseScores[]): Scale {
  const termOf = objective.termsFor(cases.flatMap(({ before, after }) => [...before, ...after]));
  const meanOf = (side: keyof CaseScores): number =>
    mean(cases.map((scores) => mean(scores[side].map(termOf))));
  const size = objective.method === 'log' ? 1 : Math.abs(meanOf('before')) || Math.abs(meanOf('after')) || 1;
  return {
    failureLoss: Math.abs(meanOf('after') - termOf(null)) / size,
    of({ before, after }) {
      const [base, candidate] = [before.map(termOf), after.map(termOf)];
      const toScale = (term: number): number => term / size;
      return {
        sample: (mean(candidate) - mean(base)) / size,
        scaled: [base.map(toScale), candidate.map(toScale)],
      };
    },
  };
}

/** A case adds 1 for a win and −1 for a loss, however narrow. */
function rankScale(objective: Objective): Scale {
  const halfLeadOver = (others: Score[]) => (score: Score) =>
    mean(others.map((other) => Math.sign(objective.change(other, score)))) / 2;
  return {
    failureLoss: 1,
    of({ before, after }) {
      const [base, candidate] = [before.map(halfLeadOver(after)), after.map(halfLeadOver(before))];
      return { sample: mean(candidate) - mean(base), scaled: [base, candidate] };
    },
  };
}

const SCALES = { relative: relativeScale, sum: additiveScale, log: additiveScale, rank: rankScale };

export function scaleFor(objective: Objective, cases: CaseScores[]): Scale {
  return SCALES[objective.method](objective, cases);
}
