// How scores that a solution reports itself are marked.
import { isSelfReported, type ProblemRules } from '../../model/problem/rules.ts';

/** The mark for a heading, where scores are self-reported. */
export function markUnchecked(rules: ProblemRules | undefined): string | false {
  return rules !== undefined && isSelfReported(rules) && 'unchecked, self-reported scores';
}

/** The sentence for below the figures, where scores are self-reported. */
export function noteUnchecked(rules: ProblemRules | undefined): string | undefined {
  return markUnchecked(rules) ? 'The scores are unchecked: each solution reports its own.' : undefined;
}
