// One command's results.
import type { VNode } from 'preact';
import type { VersionEntry } from '../../protocol.ts';
import type { Here } from '../place.ts';
import { SourceChanges } from './pair.tsx';
import { Results, useResults } from './results.tsx';

export function RunResults({
  here: { problem, run },
  versions,
}: {
  here: Here;
  versions: VersionEntry[];
}): VNode {
  const loaded = useResults({ problem, run });
  const [shown] = loaded.answer?.page.problems ?? [];
  const [pair] = shown?.comparisons ?? [];
  const [base, candidate] = (pair?.isEdit ? [pair.base, pair.candidate] : []).map((side) => {
    const own = shown?.versions[side];
    return own?.run ?? versions.findLast(({ id }) => id === own?.id)?.run;
  });
  return (
    <Results key={run} loaded={loaded}>
      {base && candidate && shown?.comparisons.length === 1 && (
        <SourceChanges base={`${base}`} candidate={`${candidate}`} />
      )}
    </Results>
  );
}
