// How scores that a solution reports itself are marked.
import { isSelfReported, type ProblemRules } from '../../model/problem/rules.ts';

/** A fact for a heading. */
export function markUnchecked(rules: ProblemRules | undefined): string | false {
  return rules !== undefined && isSelfReported(rules) && 'unchecked, self-reported scores';
}

/** A sentence for below the figures. */
export function noteUnchecked(rules: ProblemRules | undefined): string | undefined {
  return markUnchecked(rules) ? 'The scores are unchecked: each solution reports its own.' : undefined;
}
