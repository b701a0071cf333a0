import type { CaseRef } from '../../../model/problem/case-ref.ts';
import type { CaseSource } from './case.ts';
import { mapCases, type Planner } from './planner.ts';

/** Leaves out each case whose input is among the hashes in `seen`, or is that of an earlier case. */
export async function distinctCases(
  cases: CaseRef[],
  source: CaseSource,
  planner: Planner,
  seen: Iterable<string> = [],
): Promise<CaseRef[]> {
  // A faulty case stays in, to be reported.
  const hashes = await mapCases(cases, source, planner, ({ name, input, fault }) =>
    fault === undefined ? input.hash : name,
  );
  const met = new Set(seen);
  return cases.filter((_, index) => {
    const hash = hashes[index] ?? '';
    return !met.has(hash) && met.add(hash);
  });
}
