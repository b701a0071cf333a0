import { shrinkBlindly } from './blindly.ts';
import { type ShrinkSamples, LayoutShrinker } from './by-layout.ts';
import type { Reduction } from './reduction.ts';

export type Shrinker = (reduction: Reduction) => Promise<void>;

/** Returns undefined if there is neither a layout nor a validator: a failure on a malformed input would be no bug. */
export function textShrinker(given: ShrinkSamples): Shrinker | undefined {
  const byLayout = LayoutShrinker.from(given);
  if (!given.isValidated) return byLayout && ((reduction) => byLayout.shrink(reduction));
  return async (reduction) => {
    await byLayout?.shrink(reduction);
    await shrinkBlindly(reduction);
  };
}
