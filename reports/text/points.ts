// Points and groups in words, the same in every kind of report.
import { type Mismatch, mismatchesOf } from '../../analysis/checks/declared.ts';
import type { Comparison } from '../../analysis/comparison/comparison.ts';
import { pointsOfRun } from '../../analysis/objective.ts';
import type { GroupPoints, Points, PointsTotal } from '../../analysis/points.ts';
import { printable } from '../../common/text/printable.ts';
import type { PointsRange } from '../../model/problem/groups.ts';
import type { RunRecord } from '../../model/runs/records.ts';
import { formatScore, NONE } from './format.ts';

export function isOpen({ earned, possible }: PointsTotal): boolean {
  return possible > earned;
}

/** Writes points as `40/100`, or `40+/100` where cases that were not judged could add to them. */
export function formatPoints(tally: PointsTotal | null | undefined): string {
  if (!tally) return NONE;
  const { earned, max } = tally;
  return `${formatScore(earned)}${isOpen(tally) ? '+' : ''}${max === null ? '' : `/${formatScore(max)}`}`;
}

/** Writes points as "40 of 100 points". */
export function describePoints(tally: PointsTotal): string {
  const { earned, max } = tally;
  const limit = max === null ? '' : ` of ${formatScore(max)}`;
  return `${isOpen(tally) ? 'at least ' : ''}${formatScore(earned)}${limit} point${(max ?? earned) === 1 ? '' : 's'}`;
}

/** Why a group did not get all its points, in a word or two. */
export function groupRemark({ status, verdict, blockedBy, passed, cases }: GroupPoints): string {
  if (status === 'unmatched') return 'no cases';
  if (status === 'invalid') return 'bad score';
  if (status === 'blocked') return `needs ${printable(blockedBy[0] ?? '')}`;
  if (verdict !== null) return verdict;
  if (status === 'unfinished') return passed < cases ? `${passed} of ${cases} judged` : 'unfinished';
  return status === 'passed' ? 'AC' : 'partial';
}

export interface GroupRow {
  name: string;
  /** One cell for each of the runs. */
  cells: (GroupPoints | undefined)[];
}

/** Sets the groups of several runs of one problem side by side. */
export function groupRows(all: (Points | null)[]): GroupRow[] {
  const names = new Set(all.flatMap((points) => points?.groups.map(({ name }) => name) ?? []));
  return [...names].map((name) => ({
    name: printable(name),
    cells: all.map((points) => points?.groups.find((group) => group.name === name)),
  }));
}

export function formatGroup(group: GroupPoints | undefined): string {
  return group ? `${groupRemark(group)} ${formatPoints(group)}` : NONE;
}

export function describeGroupFaults(runs: RunRecord[]): string[] {
  const groups = runs.flatMap((run) => pointsOfRun(run)?.groups ?? []);
  const faults = groups.flatMap(({ name, fault }) =>
    fault === null ? [] : [`the group ${printable(name)} earns nothing: ${fault}`],
  );
  return [...new Set(faults)];
}

export function describeRange({ min, max, above, below }: PointsRange): string {
  if (min !== undefined && min === max) return `${min}`;
  const bounds = { 'at least': min, 'more than': above, 'at most': max, 'less than': below };
  return Object.entries(bounds)
    .flatMap(([words, bound]) => (bound === undefined ? [] : [`${words} ${bound}`]))
    .join(' and ');
}

function describeMismatch(mismatch: Mismatch): string {
  const where = mismatch.group === null ? '' : ` in ${printable(mismatch.group)}`;
  if (mismatch.kind === 'missed') return `${mismatch.verdicts.join(' or ')}${where}, and no case did`;
  if (mismatch.kind === 'unsaid')
    return `the message "${printable(mismatch.message)}"${where}, and no case did`;
  if (mismatch.kind === 'unexpected')
    return `${mismatch.declared.join(' or ') || 'AC'}${where}, and got ${mismatch.verdict} on ${printable(mismatch.case)}`;
  const { declared, tally } = mismatch;
  const range = isOpen(tally) ? ` to ${formatScore(tally.possible)}` : '';
  return `${describeRange(declared)} points${where}, and got ${formatScore(tally.earned)}${range}`;
}

/** How a run differs from what its solution declares. Each text is written to follow the solution's name. */
export function describeMismatches(run: RunRecord): string[] {
  return mismatchesOf(run).map((mismatch) => `is expected to get ${describeMismatch(mismatch)}`);
}

/** Writes both sides' points as "100 points against 40". Undefined without groups. */
export function describePointsOfBoth({ base, candidate }: Comparison): string | undefined {
  if (!base.points || !candidate.points) return undefined;
  const [before, after] = [base.points.earned, candidate.points.earned];
  const figure = `${formatScore(after)} point${after === 1 ? '' : 's'}`;
  const scope = isOpen(base.points) || isOpen(candidate.points) ? ' on the cases that both ran' : '';
  return `${figure} ${before === after ? 'each' : `against ${formatScore(before)}`}${scope}`;
}

/** The groups in which the candidate gains or loses. */
export function describeGroupChanges({ base, candidate }: Comparison): string {
  const changes = groupRows([base.points, candidate.points]).flatMap(({ name, cells: [before, after] }) => {
    const gain = (after?.earned ?? 0) - (before?.earned ?? 0);
    return gain === 0 ? [] : [`${gain > 0 ? '+' : ''}${formatScore(gain)} in ${name}`];
  });
  return changes.join(', ');
}
