// A solution may declare how it should fail. The first verdict must occur, and the others may.
import { isFailure, type Verdict } from './problem.ts';

/** A solution that may get these verdicts may pass or fail in any way, once it has compiled. */
export const ANY_VERDICT = ['AC', 'WA', 'TLE', 'RE'] as const;

// Problem packages do not tell these verdicts apart.
const ALSO_COUNTS_AS: Partial<Record<Verdict, Verdict>> = { MLE: 'RE', OLE: 'RE', PE: 'WA', UNCHECKED: 'AC' };

export function countsAs(verdict: Verdict, declared: Verdict): boolean {
  return verdict === declared || ALSO_COUNTS_AS[verdict] === declared;
}

export function isUnexpectedVerdict(verdict: Verdict, expected: readonly Verdict[]): boolean {
  return (
    verdict === 'JE' || (isFailure(verdict) && !expected.some((declared) => countsAs(verdict, declared)))
  );
}

/** The declared failure, if none of the results has it. */
export function missedVerdict(
  results: readonly { verdict: Verdict }[],
  [first]: readonly Verdict[],
): Verdict | undefined {
  if (first === undefined || !isFailure(first)) return undefined;
  return results.some(({ verdict }) => countsAs(verdict, first)) ? undefined : first;
}
