import { shrinkBlindly } from './blindly.ts';
import { type Evidence, LayoutShrinker } from './by-layout.ts';
import type { Reduction } from './reduction.ts';

export type Shrinker = (reduction: Reduction) => Promise<void>;

/** Returns undefined if there is neither a layout nor a validator: a failure on a malformed input would be no bug. */
export function textShrinker(evidence: Evidence): Shrinker | undefined {
  const byLayout = LayoutShrinker.from(evidence);
  if (!evidence.isValidated) return byLayout && ((reduction) => byLayout.shrink(reduction));
  return async (reduction) => {
    await byLayout?.shrink(reduction);
    await shrinkBlindly(reduction);
  };
}
