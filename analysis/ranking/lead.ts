// Whether the first place is settled, and who could still take it.
import { sum } from '../../common/collections.ts';
import { DEFAULT_ALPHA } from '../comparison/comparison.ts';
import { MIN_SAMPLES } from '../statistics/confidence-sequence.ts';
import { unseenFailureRate } from '../statistics/stopping.ts';
import { differenceOf, type RankingMeasure, UNKNOWN_DEVIATION } from './difference.ts';
import { isFair, selectMatches } from './selection.ts';
import { isSteady, type ScoreTable, type TableRow } from './table.ts';

/** A contender within this many standard errors of the leader could still be best. */
const STANDARD_ERRORS = 2;
/** A rival keeps running while the remaining cases could put it ahead, within this many of their standard errors. */
const ERRORS_TO_GO_ON = 1.5;

/** The relative change in score that running at another moment may cause, within speeds that count as equal. */
const DRIFT = 0.005;
/** This many top places stay open until they are measured at the problem's own limits, and after any shift in scores. */
export const OPEN_PLACES = 5;

export interface Rival {
  row: TableRow;
  /** By how much the rival could be better than the leader. Infinite if nothing bounds that. */
  reach: number;
  /** Who must run more cases. With `optional`, the remaining cases are unlikely to change the order. */
  toRun: 'both' | 'leader' | 'optional' | 'nobody';
}

export interface LeadRules {
  /** The largest difference that does not matter. */
  margin: number;
  /** How many cases there are to run. */
  cases: number;
}

function byScores(
  leader: TableRow,
  row: TableRow,
  place: number,
  table: ScoreTable,
  measure: RankingMeasure,
  rules: LeadRules,
): Rival {
  const { caseMatches, isCurrent, mismatch } = selectMatches(leader, row, {
    limits: table.limits,
    orNearest: true,
  });
  const { cases, ratio, deviation } = differenceOf(caseMatches, measure);
  if (!Number.isFinite(ratio) || (!isCurrent && !mismatch && place < OPEN_PLACES))
    return { row, reach: Infinity, toRun: 'both' };
  const unseen = Math.max(0, 1 - cases / rules.cases);
  const unfair = caseMatches.filter((caseMatch) => !isFair(caseMatch)).length / caseMatches.length;
  const gap = measure.sign * (ratio - 1) * measure.unit;
  const biased = gap + DRIFT * unfair - (mismatch?.effect[0] ?? 0);
  const error =
    Math.max(deviation * measure.unit, cases < MIN_SAMPLES && unseen > 0 ? UNKNOWN_DEVIATION : 0) /
    Math.sqrt(cases);
  // A contest that takes outputs has no other cases, so scores that repeat leave no doubt.
  const isExact =
    unseen === 0 &&
    [leader, row].every(
      (own) => own.run.setup.deterministic || (own.run.setup.rules.takesOutputs && isSteady(own)),
    );

  const reach = isExact ? gap : biased + STANDARD_ERRORS * error;
  // As in a comparison, the lead must survive the failures that the leader's cases cannot exclude.
  const risk =
    place === 1 && leader.cases.length < rules.cases
      ? gap + unseenFailureRate(leader.cases.length, DEFAULT_ALPHA)
      : -1;
  // This only decides whether to go on. Cases beyond the available ones are allowed for by `reach`.
  const mayOvertake =
    unfair > 0 || !isCurrent
      ? reach > rules.margin
      : unseen > 0 && gap + ERRORS_TO_GO_ON * error * Math.sqrt(unseen) > rules.margin;
  return {
    row,
    reach: Math.max(reach, risk),
    toRun: mayOvertake ? 'both' : risk > rules.margin ? 'leader' : unseen > 0 ? 'optional' : 'nobody',
  };
}

/** Without scores, only cases that one of the two has not run leave anything open. */
function byVerdicts(leader: TableRow, row: TableRow, { cases }: LeadRules): Rival {
  const failuresOf = ({ failureRates }: TableRow): number => sum(failureRates);
  const mayWin =
    leader.points && row.points
      ? row.points.possible > leader.points.earned
      : failuresOf(row) < failuresOf(leader) + cases - leader.cases.length;
  const isExhausted = Math.min(leader.cases.length, row.cases.length) >= cases;
  return { row, reach: mayWin && !isExhausted ? Infinity : 0, toRun: 'both' };
}

/** The contenders that could still beat the leader. The rows are in ranked order, and agree in `needsLooserLimits`. */
export function rivalsOf(
  [leader, ...others]: TableRow[],
  table: ScoreTable,
  measure: RankingMeasure,
  rules: LeadRules,
): Rival[] {
  if (!leader) return [];
  return others
    .filter(
      (row) =>
        row.failureRates.some((rate) => rate < 1) || row.cases.length < Math.min(MIN_SAMPLES, rules.cases),
    )
    .map((row, index) =>
      table.objective.isScored
        ? byScores(leader, row, index + 1, table, measure, rules)
        : byVerdicts(leader, row, rules),
    )
    .filter(({ reach }) => reach > rules.margin);
}
