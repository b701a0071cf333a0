// How results add up to the points of groups. A case with no judged result earns nothing.
import { groupBy, largest, smallest, sum } from '../common/collections.ts';
import { printable } from '../common/text/printable.ts';
import type { Group } from '../model/problem/groups.ts';
import type { ResultRecord } from '../model/runs/records.ts';
import { isFailure, type Verdict } from '../scorer/problem.ts';

/** Checkers print few digits, so a score this close to the full one, relatively, is the full one. */
export const SCORE_TOLERANCE = 1e-6;
const DIGITS_KEPT = 12;

export type CaseResult = Pick<ResultRecord, 'case' | 'verdict' | 'score'>;

/** `blocked`: a group that it requires failed. `unfinished`: cases that were not judged could still change its points. */
export type GroupStatus =
  'passed' | 'partial' | 'failed' | 'blocked' | 'unfinished' | 'unmatched' | 'invalid';

export interface PointsTotal {
  earned: number;
  /** The most that could still be earned. It is above `earned` only if some cases have no judged result. */
  possible: number;
  /** The maximum. Null if there is no limit. */
  max: number | null;
}

export interface GroupPoints extends PointsTotal {
  name: string;
  status: GroupStatus;
  /** The verdict of the group's first failed case. */
  verdict: Verdict | null;
  cases: number;
  passed: number;
  /** The required groups that failed. */
  blockedBy: string[];
  /** Why the group is `unmatched` or `invalid`. */
  fault: string | null;
}

export interface Points extends PointsTotal {
  groups: GroupPoints[];
}

interface CaseValue {
  name: string;
  /** The case's worst verdict. Undefined if it has no judged result. */
  verdict: Verdict | undefined;
  score: number | null;
  worth: number;
  earned: number;
}

/** A group's points before `requires` is applied. `passes` is undefined while unjudged cases could change it. */
type OwnPoints = Omit<GroupPoints, 'status' | 'blockedBy'> & { passes: boolean | undefined };

/** Rounds away floating-point error, so that thirds add up to a whole. */
function rounded(points: number): number {
  return Number(points.toPrecision(DIGITS_KEPT));
}

function worthOf({ points, aggregate, casePoints, cases }: Group, index: number): number {
  return casePoints?.[index] ?? (points ?? Infinity) / (aggregate === 'sum' ? cases.length : 1);
}

function earnedBy(score: number | null, worth: number, { points, fullScore }: Group): number {
  // In a group with no points, such as the samples, scores mean nothing.
  if (score === null || points === 0) return worth;
  const full = fullScore === 'points' ? worth : fullScore;
  if (Math.abs(score / full - 1) <= SCORE_TOLERANCE) return worth;
  return fullScore === 'points' ? score : (worth * score) / fullScore;
}

/** The worst of a case's repeats, which is the one that counts. */
function worstOf(repeats: CaseResult[] = []): CaseResult | undefined {
  const failure = repeats.find(({ verdict }) => isFailure(verdict));
  if (failure || repeats.some(({ verdict }) => verdict !== 'AC')) return failure;
  const lowest = smallest(repeats.flatMap(({ score }) => score ?? []));
  return repeats.find(({ score }) => score === lowest);
}

function valuesOf(group: Group, results: Map<string, CaseResult[]>): CaseValue[] {
  return group.cases.map((name, index) => {
    const { verdict, score = null } = worstOf(results.get(name)) ?? {};
    const worth = worthOf(group, index);
    const otherwise = verdict === undefined || verdict === 'CE' ? 0 : group.rejectPoints;
    return {
      name,
      verdict,
      score,
      worth,
      earned: verdict === 'AC' ? earnedBy(score, worth, group) : otherwise,
    };
  });
}

function addUp(group: Group, values: CaseValue[]): number {
  const stop = group.stopsAtFailure ? values.findIndex(({ verdict }) => verdict !== 'AC') : -1;
  const earned = (stop === -1 ? values : values.slice(0, stop + 1)).map((value) => value.earned);
  if (group.aggregate === 'all') return values.every(isFullyRight) ? (group.points ?? 0) : 0;
  if (group.aggregate === 'min') return smallest(earned) ?? 0;
  if (group.aggregate === 'max') return largest(earned) ?? 0;
  return sum(earned) / (group.aggregate === 'mean' ? values.length : 1);
}

function isFullyRight({ verdict, earned, worth }: CaseValue): boolean {
  return verdict === 'AC' && earned >= worth;
}

/** Reports a score outside its range, which shows that `full_score` does not fit the checker. */
function scoreFault(group: Group, values: CaseValue[], earned: number): string | undefined {
  const { points, fullScore } = group;
  if (points === 0) return undefined;
  const highest = fullScore === 'points' ? Infinity : fullScore * (1 + SCORE_TOLERANCE);
  for (const { name, score, worth } of values.filter(({ verdict }) => verdict === 'AC')) {
    const subject = printable(name);
    if (score === null && worth === Infinity)
      return `${subject} has no score, and the group has no \`points\``;
    if (score !== null && score < 0) return `${subject} has the score ${score}, which is negative`;
    if (score !== null && score > highest)
      return `${subject} has the score ${score}, above its \`full_score\` of ${fullScore}`;
  }
  return points !== null && earned > points * (1 + SCORE_TOLERANCE)
    ? `its cases earn ${rounded(earned)}, above its \`points\` of ${points}`
    : undefined;
}

function ownPoints(group: Group, results: Map<string, CaseResult[]>): OwnPoints {
  const { name, points: max, unmatched } = group;
  const values = valuesOf(group, results);
  const atBest = values.map((value): CaseValue => {
    const most = group.fullScore === 'points' ? (max ?? Infinity) : value.worth;
    return value.verdict ? value : { ...value, verdict: 'AC', earned: most };
  });
  const facts = {
    name,
    max,
    verdict: values.find(({ verdict }) => verdict && verdict !== 'AC')?.verdict ?? null,
    cases: values.length,
    passed: values.filter(({ verdict }) => verdict === 'AC').length,
  };
  if (unmatched.length > 0) {
    const fault = `no case matches ${printable(unmatched.join(', '))}`;
    return { ...facts, earned: 0, possible: 0, passes: false, fault };
  }
  const earned = addUp(group, values);
  const fault = scoreFault(group, values, earned);
  if (fault !== undefined)
    return { ...facts, earned: 0, possible: max ?? Infinity, passes: undefined, fault };

  const allPass = (all: CaseValue[]): boolean =>
    all.every((value) => (group.aggregate === 'all' ? isFullyRight(value) : value.verdict === 'AC'));
  const capped = (points: number): number => rounded(Math.min(points, max ?? Infinity));
  return {
    ...facts,
    earned: capped(earned),
    possible: capped(addUp(group, atBest)),
    passes: allPass(values) === allPass(atBest) ? allPass(values) : undefined,
    fault: null,
  };
}

function statusOf(
  group: Group,
  own: OwnPoints,
  { earned, possible }: PointsTotal,
  isBlocked: boolean,
): GroupStatus {
  if (own.fault !== null) return group.unmatched.length > 0 ? 'unmatched' : 'invalid';
  if (isBlocked && own.verdict === null) return 'blocked';
  if (possible > earned || own.passes === undefined) return 'unfinished';
  if (own.passes && earned >= rounded(own.max ?? 0)) return 'passed';
  return earned > 0 ? 'partial' : 'failed';
}

/** The points by group and in all. Null if no result is of a case in a group, as for a run on other inputs. */
export function pointsOf(groups: Group[], results: CaseResult[]): Points | null {
  const byCase = groupBy(results, (result) => result.case);
  const named = groups.flatMap(({ cases }) => cases);
  if (named.length > 0 && !named.some((name) => byCase.has(name))) return null;
  const owns = groups.map((group) => ({ group, own: ownPoints(group, byCase) }));
  const all = owns.map(({ group, own }): GroupPoints => {
    const required = owns.map((other) => other.own).filter(({ name }) => group.requires.includes(name));
    const failed = required.filter(({ passes }) => passes === false).map(({ name }) => name);
    const { passes: _passes, ...facts } = own;
    const tally = {
      earned: required.every(({ passes }) => passes) ? own.earned : 0,
      possible: failed.length > 0 ? 0 : own.possible,
      max: own.max === null ? null : rounded(own.max),
    };
    const blockedBy = failed.filter((name) => name !== group.name);
    return { ...facts, ...tally, blockedBy, status: statusOf(group, own, tally, blockedBy.length > 0) };
  });
  const total = (part: keyof PointsTotal): number =>
    rounded(sum(all.map((group) => group[part] ?? Infinity)));
  const max = total('max');
  return {
    earned: total('earned'),
    possible: total('possible'),
    max: max === Infinity ? null : max,
    groups: all,
  };
}
