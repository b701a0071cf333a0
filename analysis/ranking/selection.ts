// Selects which of two contenders' results are compared. The ranking and every figure of a pair use this selection.
import { largest } from '../../common/collections.ts';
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

/** The index of `wanted` in the sorted `cases`, or undefined. */
function indexIn(cases: number[], wanted: number): number | undefined {
  if (cases[wanted] === wanted) return wanted;
  let [low, high] = [0, Math.min(cases.length, wanted)];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((cases[middle] ?? 0) < wanted) low = middle + 1;
    else high = middle;
  }
  return cases[low] === wanted ? low : undefined;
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

/** Higher is better evidence: the problem's own limits first, then both since a shift, then both before it. */
function gradeOf(
  { base, baseAt, candidate, candidateAt }: CaseMatch,
  shiftedAt: number,
  own: Limits,
): number {
  const isRecent = (series: SeriesColumns, at: number): boolean =>
    (series.latestBatches[at] ?? 0) >= shiftedAt;
  const [left, right] = [isRecent(base, baseAt), isRecent(candidate, candidateAt)];
  const isAtOwn = hasSameLimits(base.limits, own) && hasSameLimits(candidate.limits, own);
  return (isAtOwn ? AT_OWN_LIMITS : 0) + (left === right ? (left ? SINCE_SHIFT : 1) : 0);
}

/** The case matches by grade. Within a grade, a series is matched with at most one other on each case. */
function caseMatchesOf(
  matches: SeriesMatch[],
  [first, second]: [TableRow, TableRow],
  own: Limits,
  mostCases: number,
): Map<number, CaseMatch[]> {
  const shiftedAt = Math.max(first.shiftedAt, second.shiftedAt);
  const byGrade = new Map<number, CaseMatch[]>();
  let cases = 0;
  for (const index of matches.length === 0
    ? []
    : (first.cases.length < second.cases.length ? first : second).cases) {
    let isShared = false;
    for (const { base, candidate } of matches) {
      const baseAt = indexIn(base.cases, index);
      const candidateAt = indexIn(candidate.cases, index);
      if (baseAt === undefined || candidateAt === undefined) continue;
      const caseMatch = { case: index, base, baseAt, candidate, candidateAt };
      const grade = gradeOf(caseMatch, shiftedAt, own);
      const caseMatches = byGrade.get(grade) ?? [];
      const isTaken =
        isShared &&
        caseMatches
          .slice(-matches.length)
          .some((other) => other.case === index && (other.base === base || other.candidate === candidate));
      if (!isTaken && caseMatches.push(caseMatch) === 1) byGrade.set(grade, caseMatches);
      isShared = true;
    }
    if (isShared && ++cases === mostCases) break;
  }
  return byGrade;
}

function countCases(caseMatches: CaseMatch[]): number {
  return caseMatches.reduce(
    (count, caseMatch, at) => count + Number(caseMatch.case !== caseMatches[at - 1]?.case),
    0,
  );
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
    const grades = [...caseMatchesOf(chosen, [base, candidate], limits, mostCases)];
    const enough = Math.min(
      MIN_SAMPLES,
      largest(grades.map(([, caseMatches]) => countCases(caseMatches))) ?? 0,
    );
    const [grade, caseMatches = []] =
      grades.toSorted(([left], [right]) => right - left).find(([, own]) => countCases(own) >= enough) ?? [];
    return { caseMatches, isCurrent: grade === AT_OWN_LIMITS + SINCE_SHIFT };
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
  return caseMatchesOf(equal, [base, candidate], limits, Infinity).get(AT_OWN_LIMITS + SINCE_SHIFT) ?? [];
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
