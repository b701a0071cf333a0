import { mapLimited } from '../../common/collections.ts';
import { physicalCores } from '../machine.ts';
import type { ToolRunner } from '../tools/toolbox.ts';
import { type CaseRef, type CaseSource, loadCase } from './case.ts';

/** Leaves out each case whose input is among the hashes in `seen`, or is that of an earlier case. */
export async function distinctCases(
  cases: CaseRef[],
  source: CaseSource,
  toolbox: ToolRunner,
  seen: Iterable<string> = [],
): Promise<CaseRef[]> {
  const hashes = await mapLimited(cases, physicalCores(), async (ref) => {
    const { input, fault } = await loadCase(ref, source, toolbox);
    // A faulty case stays in, to be reported.
    return fault === undefined ? input.hash : ref.name;
  });
  const met = new Set(seen);
  return cases.filter((_, index) => {
    const hash = hashes[index] ?? '';
    return !met.has(hash) && met.add(hash);
  });
}
