// Whether the first place is settled, and who could still take it.
import { sum } from '../../common/collections.ts';
import { DEFAULT_ALPHA } from '../comparison.ts';
import { MIN_SAMPLES } from '../statistics/confidence-sequence.ts';
import { lastRadius, unseenFailureRate } from '../statistics/stopping.ts';
import { differenceOf, type Measure } from './difference.ts';
import { isFair, select } from './selection.ts';
import type { ScoreTable, TableRow } from './table.ts';

const P = (name: string, value: number): number => Number(process.env[name] ?? value);
/** A contender within this many standard errors of the leader could still be best. */
const STANDARD_ERRORS = P('SE', 3);
/** What a case is taken to stray by at least, while too few are shared to tell. */
const UNKNOWN_DEVIATION = 0.1;
/** What the moment at which a solution ran may be worth, within speeds that count as equal. */
const DRIFT = 0.005;
/** The order may be another at the problem's own limits, or after a shift. This many places stay open until it is measured. */
export const OPEN_PLACES = 5;

export interface Rival {
  row: TableRow;
  /** By how much it could be better than the leader. Infinite if nothing bounds that. */
  reach: number;
  /** It has met the leader fairly on every case, so only more cases could settle it. */
  isExhausted: boolean;
}

export interface LeadRules {
  /** A difference within this does not matter. */
  margin: number;
  /** How many cases there are to run. */
  cases: number;
}

function byScores(
  leader: TableRow,
  row: TableRow,
  place: number,
  table: ScoreTable,
  measure: Measure,
  rules: LeadRules,
): Rival {
  const { meetings, isCurrent, mismatch } = select(leader, row, { limits: table.limits, orNearest: true });
  const { cases, ratio, deviation } = differenceOf(meetings, measure);
  const unfair = meetings.filter((meeting) => !isFair(meeting)).length / meetings.length;
  const isComplete = cases >= rules.cases;
  const isExhausted = isCurrent && isComplete && unfair === 0;
  if (!Number.isFinite(ratio) || (!isCurrent && !mismatch && place < OPEN_PLACES))
    return { row, reach: Infinity, isExhausted };
  const gap = measure.sign * (ratio - 1);
  const isExact = isComplete && [leader, row].every(({ run }) => run.setup.deterministic);
  const radius =
    isComplete && cases >= MIN_SAMPLES
      ? lastRadius(cases, DEFAULT_ALPHA)
      : STANDARD_ERRORS / Math.sqrt(cases);
  const noise = isExact
    ? 0
    : radius * Math.max(deviation, cases < MIN_SAMPLES && !isComplete ? UNKNOWN_DEVIATION : 0);
  const reach = gap + noise + DRIFT * unfair - (mismatch?.effect[0] ?? 0);
  // As in a comparison, the lead must survive the failures that the leader's cases cannot exclude.
  const risk =
    place === 1 && leader.cases.length < Math.min(rules.cases, P('RISK', 1e9))
      ? gap + unseenFailureRate(leader.cases.length, DEFAULT_ALPHA)
      : -1;
  return { row, reach: Math.max(reach, risk), isExhausted };
}

/** Without scores, only cases that one of the two has not run leave anything open. */
function byVerdicts(leader: TableRow, row: TableRow, { cases }: LeadRules): Rival {
  const failuresOf = ({ failureRates }: TableRow): number => sum(failureRates);
  const mayWin =
    leader.points && row.points
      ? row.points.possible > leader.points.earned
      : failuresOf(row) < failuresOf(leader) + cases - leader.cases.length;
  const isExhausted = Math.min(leader.cases.length, row.cases.length) >= cases;
  return { row, reach: mayWin && !isExhausted ? Infinity : 0, isExhausted };
}

/** `ranked` are in their order, and all keep the limits or all need looser ones. */
export function rivalsOf(
  [leader, ...others]: TableRow[],
  table: ScoreTable,
  measure: Measure,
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
