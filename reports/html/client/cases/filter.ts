// Which cases the table lists, and in what order.
import { UserError } from '../../../../common/errors/user-error.ts';
import type { Predicate } from '../../../../common/logic.ts';
import { isFailure } from '../../../../scorer/problem.ts';
import type { PageVersion, Value } from '../../../view/page.ts';
import { COMPARED, type View } from '../view.ts';
import { matcherFor } from './filter-terms.ts';

export interface Subset {
  name: string;
  has: Predicate<number>;
}

function fails({ cells }: PageVersion, index: number): boolean {
  const verdict = cells[index]?.verdict ?? 'AC';
  return isFailure(verdict) || verdict === 'JE';
}

export function groupSubset(group: string): string {
  return `group ${group}`;
}

export function subsetsOf({ problem: { versions, cases, groups }, comparison }: View): Subset[] {
  const changed = (name: string, sign: number): Subset[] =>
    comparison ? [{ name, has: (index) => Math.sign(comparison.changes[index] ?? 0) === sign }] : [];
  const isCompared = (index: number): boolean => typeof comparison?.changes[index] === 'number';
  const isPartial = comparison && !cases.every((_, index) => isCompared(index));
  const failing = versions.filter((version) => cases.some((_, index) => fails(version, index)));
  return [
    { name: 'all', has: () => true },
    { name: 'failures', has: (index) => failing.some((version) => fails(version, index)) },
    ...(isPartial ? [{ name: COMPARED, has: isCompared }] : []),
    ...changed('gains', 1),
    ...changed('losses', -1),
    ...(failing.length > 1 ? failing : []).map((version): Subset => ({
      name: `failures of ${version.label}`,
      has: (index) => fails(version, index),
    })),
    ...groups.map((group): Subset => {
      const members = new Set(group.cases);
      return { name: groupSubset(group.name), has: (index) => members.has(index) };
    }),
  ];
}

/** A filter that is not understood hides nothing, and `mistake` says why. */
export function readFilter(view: View, query: string): { matches: Predicate<number>; mistake?: string } {
  try {
    return { matches: matcherFor(view, query) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return {
      matches: () => true,
      mistake: `The filter is not applied: ${error.message}. ${error.hint ?? ''}`,
    };
  }
}

/** Cases with no value come last either way. */
export function compareKeys(left: Value | null, right: Value | null, direction: number): number {
  if (left === null || right === null) return Number(left === null) - Number(right === null);
  if (typeof left === 'number' && typeof right === 'number') return (left - right) * direction;
  return `${left}`.localeCompare(`${right}`, 'en', { numeric: true }) * direction;
}
