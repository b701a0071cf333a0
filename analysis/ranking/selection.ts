// Selects which of two contenders' results are compared. The ranking and every figure of a pair use this selection.
import type { Limits } from '../../model/problem/rules.ts';
import type { ConditionsMismatch } from '../../model/runs/conditions.ts';
import { MIN_SAMPLES } from '../statistics/confidence-sequence.ts';
import { hasSameLimits, SPEED_TOLERANCE, speedGap, STRICT_SPEED_TOLERANCE } from './series.ts';
import type { SeriesColumns, TableRow } from './table.ts';

/** The factor by which another machine or job count is assumed to differ in speed, where no probe has measured it. */
const UNKNOWN_SPEED_GAP = 2;

/** One case that both contenders ran: the series of each, and the case's index in them. */
export interface CaseMatch {
  case: number;
  base: SeriesColumns;
  baseAt: number;
  candidate: SeriesColumns;
  candidateAt: number;
}

export interface Selection {
  /** The matches, in the order of their cases. A case may have several, under different conditions. */
  caseMatches: CaseMatch[];
  /** Whether the matches are at the problem's own limits, and neither contender's scores have shifted since. */
  isCurrent: boolean;
  /** Set if no case has equal conditions, so that the matches have only the nearest ones. */
  mismatch?: ConditionsMismatch | undefined;
}

interface SeriesMatch {
  base: SeriesColumns;
  candidate: SeriesColumns;
  mismatch: ConditionsMismatch['kind'] | undefined;
}

export function ranTogether(left: SeriesColumns, right: SeriesColumns): boolean {
  return [...left.batches].some((batch) => right.batches.has(batch));
}

function mismatchOf(
  left: SeriesColumns,
  right: SeriesColumns,
  [first, second]: [TableRow, TableRow],
): SeriesMatch['mismatch'] {
  const isTogether = ranTogether(left, right);
  const hasLimits =
    hasSameLimits(left.limits, right.limits) || (isTogether && (first.ignoresLimits || second.ignoresLimits));
  if (!hasLimits) return 'limits';
  const [free, bound] = left.ignoresMachine ? [left, right] : [right, left];
  if (bound.ignoresMachine) return undefined;
  if (free.ignoresMachine) {
    const isHandicapped = bound.isSlowed || (bound.speed ?? Infinity) * SPEED_TOLERANCE < (free.speed ?? 0);
    return isHandicapped && !isTogether ? 'speed' : undefined;
  }
  if (left.machine !== right.machine) return 'machine';
  if (left.jobs !== right.jobs) return 'jobs';
  const tolerance = first.followsSpeed || second.followsSpeed ? STRICT_SPEED_TOLERANCE : SPEED_TOLERANCE;
  return isTogether || speedGap(left, right) <= tolerance ? undefined : 'speed';
}

/** Bounds the effect of unequal conditions: a score grows at most in proportion to the work that they allow. */
function describeMismatch(
  { base, candidate }: SeriesMatch,
  kind: ConditionsMismatch['kind'],
): ConditionsMismatch {
  const isSpeedKnown = base.speed !== null && candidate.speed !== null;
  const isOtherPlace = base.machine !== candidate.machine || base.jobs !== candidate.jobs;
  const isFree = base.ignoresMachine && candidate.ignoresMachine;
  const work =
    (candidate.limits.timeMs / base.limits.timeMs) *
    (isSpeedKnown && !isFree ? (candidate.speed ?? 1) / (base.speed ?? 1) : 1);
  const slack = !isOtherPlace || isFree ? 1 : isSpeedKnown ? STRICT_SPEED_TOLERANCE : UNKNOWN_SPEED_GAP;
  const conditionsOf = ({ limits, machine, jobs, speed }: SeriesColumns): ConditionsMismatch['base'] => ({
    limits,
    machine,
    jobs,
    speed,
  });
  return {
    kind,
    base: conditionsOf(base),
    candidate: conditionsOf(candidate),
    effect: [Math.min(0, work / slack - 1), Math.max(0, 1 - 1 / (work * slack))],
  };
}

/** Every pair of the two contenders' series, the closest conditions first. */
function matchesOf(base: TableRow, candidate: TableRow): SeriesMatch[] {
  const matches = base.series.flatMap((left) =>
    candidate.series.map((right) => ({
      base: left,
      candidate: right,
      mismatch: mismatchOf(left, right, [base, candidate]),
    })),
  );
  const distance = ({ base: left, candidate: right }: SeriesMatch): number =>
    ranTogether(left, right)
      ? 0
      : speedGap(left, right) + Math.abs(Math.log(left.limits.timeMs / right.limits.timeMs));
  return matches.length === 1 ? matches : matches.toSorted((left, right) => distance(left) - distance(right));
}

const AT_OWN_LIMITS = 3;
const SINCE_SHIFT = 2;
const BEST_GRADE = AT_OWN_LIMITS + SINCE_SHIFT;

/** Higher is better evidence: the problem's own limits first, then both since a shift, then both before it. */
function gradeOf(
  { base, baseAt, candidate, candidateAt }: CaseMatch,
  shiftedAt: number,
  isAtOwn: boolean,
): number {
  const left = shiftedAt === 0 || (base.latestBatches[baseAt] ?? 0) >= shiftedAt;
  const right = shiftedAt === 0 || (candidate.latestBatches[candidateAt] ?? 0) >= shiftedAt;
  return (isAtOwn ? AT_OWN_LIMITS : 0) + (left === right ? (left ? SINCE_SHIFT : 1) : 0);
}

/** The first place from `from` on in the sorted `cases` that has `wanted` or a later case. */
function seek(cases: number[], from: number, wanted: number): number {
  let at = from;
  while (at < cases.length && (cases[at] ?? 0) < wanted) at++;
  return at;
}

function isTaken({ case: index, base, candidate }: CaseMatch, others: CaseMatch[]): boolean {
  return others.some(
    (other) => other.case === index && (other.base === base || other.candidate === candidate),
  );
}

/** The case matches by grade. Within a grade, a series is matched with at most one other on each case. */
function caseMatchesOf(
  matches: SeriesMatch[],
  [first, second]: [TableRow, TableRow],
  own: Limits,
  mostCases: number,
): CaseMatch[][] {
  const shiftedAt = Math.max(first.shiftedAt, second.shiftedAt);
  const byGrade = Array.from({ length: BEST_GRADE + 1 }, (): CaseMatch[] => []);
  if (matches.length === 0) return byGrade;
  const cursors = matches.map(({ base, candidate }) => ({
    base,
    candidate,
    baseAt: 0,
    candidateAt: 0,
    isAtOwn: hasSameLimits(base.limits, own) && hasSameLimits(candidate.limits, own),
  }));
  let cases = 0;
  for (const index of (first.cases.length < second.cases.length ? first : second).cases) {
    let isShared = false;
    for (const cursor of cursors) {
      const { base, candidate } = cursor;
      const baseAt = (cursor.baseAt = seek(base.cases, cursor.baseAt, index));
      const candidateAt = (cursor.candidateAt = seek(candidate.cases, cursor.candidateAt, index));
      if (base.cases[baseAt] !== index || candidate.cases[candidateAt] !== index) continue;
      const caseMatch = { case: index, base, baseAt, candidate, candidateAt };
      const caseMatches = byGrade[gradeOf(caseMatch, shiftedAt, cursor.isAtOwn)] ?? [];
      if (!isShared || !isTaken(caseMatch, caseMatches.slice(-matches.length))) caseMatches.push(caseMatch);
      isShared = true;
    }
    if (isShared && ++cases === mostCases) break;
  }
  return byGrade;
}

/** Counts the cases, up to as many as an interval needs. */
function countCases(caseMatches: CaseMatch[]): number {
  let count = 0;
  for (let at = 0; at < caseMatches.length && count < MIN_SAMPLES; at++)
    if (at === 0 || caseMatches[at]?.case !== caseMatches[at - 1]?.case) count++;
  return count;
}

export interface SelectionRules {
  /** The problem's own limits. */
  limits: Limits;
  /** The most shared cases to select. */
  mostCases?: number;
  /** Whether to take the nearest conditions where there are no equal ones. */
  orNearest?: boolean;
}

/** Selects the best grade of matches that has enough cases for an interval, or as many as any grade has. */
export function selectMatches(
  base: TableRow,
  candidate: TableRow,
  { limits, mostCases = Infinity, orNearest }: SelectionRules,
): Selection {
  const matches = matchesOf(base, candidate);
  const among = (chosen: SeriesMatch[]): Selection => {
    const byGrade = caseMatchesOf(chosen, [base, candidate], limits, mostCases);
    const counts = byGrade.map(countCases);
    const grade = counts.lastIndexOf(Math.max(1, ...counts));
    return { caseMatches: byGrade[grade] ?? [], isCurrent: grade === BEST_GRADE };
  };
  const equal = among(matches.filter(({ mismatch }) => !mismatch));
  if (equal.caseMatches.length > 0 || !orNearest) return equal;
  for (const match of matches) {
    const { caseMatches } = among([match]);
    if (match.mismatch && caseMatches.length > 0)
      return { caseMatches, isCurrent: false, mismatch: describeMismatch(match, match.mismatch) };
  }
  return equal;
}

/** The matches at the problem's own limits since the last shift, however few. */
export function currentCaseMatches(base: TableRow, candidate: TableRow, limits: Limits): CaseMatch[] {
  const equal = matchesOf(base, candidate).filter(({ mismatch }) => !mismatch);
  return caseMatchesOf(equal, [base, candidate], limits, Infinity)[BEST_GRADE] ?? [];
}

/** How many results both sides of a match have. */
export function sharedCount({ base, baseAt, candidate, candidateAt }: CaseMatch): number {
  return Math.min(base.counts[baseAt] ?? 1, candidate.counts[candidateAt] ?? 1);
}

/** Whether neither side of a match can have been helped by the moment at which it ran. */
export function isFair({ base, baseAt, candidate, candidateAt }: CaseMatch): boolean {
  return (
    (base.ignoresMachine && candidate.ignoresMachine) ||
    base.latestBatches[baseAt] === candidate.latestBatches[candidateAt]
  );
}
