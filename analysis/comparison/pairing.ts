// Lines two runs up case by case, and says what each case adds to the mean change under the problem's ranking.
import type { RunRecord } from '../../model/runs/records.ts';
import { isFailure } from '../../scorer/problem.ts';
import { type Objective, objectiveOf, type Score } from '../objective.ts';
import { type CaseSummary, type RunSummary, summarise } from '../summary.ts';
import { onCommonCases } from './common-cases.ts';
import { meanChange, type ScaledCase, scaleFor } from './scales.ts';

export type Side = 'base' | 'candidate';

export interface CasePair extends ScaledCase {
  name: string;
  base: CaseSummary;
  candidate: CaseSummary;
  /** The case's change, from −1 to 1. It is averaged over the repeats, which are not independent cases. */
  change: number;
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

  const scoresOf = ({ results }: CaseSummary): Score[] => results.map((result) => objective.valueOf(result));
  const sides = [...base.cases].flatMap(([name, ofBase]) => {
    const ofCandidate = candidate.cases.get(name);
    return ofCandidate
      ? [{ name, ofBase, ofCandidate, before: scoresOf(ofBase), after: scoresOf(ofCandidate) }]
      : [];
  });

  const scale = scaleFor(objective, sides);
  const pairs = sides.map((scores): CasePair => {
    const { name, ofBase, ofCandidate } = scores;
    const { sample, scaled } = scale.of(scores);
    return {
      name,
      base: ofBase,
      candidate: ofCandidate,
      change:
        meanChange(scores, objective) ||
        (candidate.points ? partialChange(ofBase.score, ofCandidate.score, objective) : 0),
      sample: sample || 0,
      scaled,
    };
  });
  return { base, candidate, pairs, failureLoss: scale.failureLoss };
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
