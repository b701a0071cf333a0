// A solution may declare how it should fail. The first verdict must occur, and the others may.
import { isFailure, type Verdict } from './problem.ts';

// Problem packages make no difference between these.
const ALSO_COUNTS_AS: Partial<Record<Verdict, Verdict>> = { MLE: 'RE', OLE: 'RE', PE: 'WA' };

export function countsAs(verdict: Verdict, declared: Verdict): boolean {
  return verdict === declared || ALSO_COUNTS_AS[verdict] === declared;
}

export function isUnexpectedVerdict(verdict: Verdict, expected: readonly Verdict[]): boolean {
  return (
    verdict === 'JE' || (isFailure(verdict) && !expected.some((declared) => countsAs(verdict, declared)))
  );
}
