// Any two versions, from their stored results.
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Card, Choice } from '../../../reports/html/client/parts.tsx';
import { FileDiffs } from '../../../reports/html/client/sections/source-diff.tsx';
import type { VersionEntry } from '../../protocol.ts';
import { formAddress } from '../form/memory.ts';
import { storedName } from '../form/solutions.tsx';
import { adjust } from '../place.ts';
import { useAnswer } from '../requests.ts';
import { WhereSetting } from '../setting.tsx';
import { Empty, Pending } from '../states.tsx';
import { hasRun, nameWithNote, versionOfRun } from '../version-name.tsx';
import type { ViewProps } from './props.ts';
import { Results, useResults } from './results.tsx';

export function SourceChanges({ base, candidate }: Record<'base' | 'candidate', string>): VNode {
  const loaded = useAnswer('diff', { base, candidate });
  return (
    <Card title="Source changes">
      {loaded.answer ? (
        <FileDiffs files={loaded.answer} />
      ) : (
        <Pending loaded={loaded}>Reading the sources…</Pending>
      )}
      {loaded.answer?.length === 0 && <p class="muted">Their text is the same.</p>}
    </Card>
  );
}

interface PairProps extends ViewProps {
  /** The versions that can be compared, the newest first. */
  byAge: VersionEntry[];
  base: string;
  candidate: string;
}

function Compared({ here, list, byAge, base, candidate }: PairProps): VNode {
  const { problem, where } = here;
  const loaded = useResults({ problem, base, candidate, where });
  const choice = (label: string, side: 'base' | 'candidate', run: string): VNode => (
    <Choice
      label={label}
      options={byAge.map(nameWithNote)}
      chosen={byAge.findIndex((version) => hasRun(version, run))}
      onChoose={(index) => adjust({ base, candidate, [side]: byAge[index]?.run })}
    />
  );
  const [before, after] = [base, candidate].map((run) => versionOfRun(byAge, run));
  const seeds = loaded.answer?.seeds;
  return (
    <>
      <div class="toolbar">
        {choice('Base', 'base', base)}
        {choice('Candidate', 'candidate', candidate)}
        <button onClick={() => adjust({ base: candidate, candidate: base })}>Swap</button>
        <WhereSetting here={here} list={list} />
        {before && after && seeds !== undefined && (
          <a
            class="button last"
            href={formAddress(here, 'compare', {
              base: storedName(before),
              candidate: storedName(after),
              seeds,
              where: where ?? '',
            })}
          >
            Measure side by side…
          </a>
        )}
      </div>
      <Results key={`${base} ${candidate}`} loaded={loaded}>
        <SourceChanges base={base} candidate={candidate} />
      </Results>
    </>
  );
}

export function Pair({ here, list }: ViewProps): VNode {
  const byAge = list.versions
    .filter((version) => version.counts || hasRun(version, here.base) || hasRun(version, here.candidate))
    .toSorted((left, right) => right.run - left.run);
  const candidate = here.candidate ?? `${byAge[0]?.run}`;
  const chosen = versionOfRun(byAge, candidate);
  const earlier = chosen ? byAge.slice(byAge.indexOf(chosen) + 1) : [];
  const usual =
    earlier.find(({ path }) => path === chosen?.path) ??
    earlier[0] ??
    byAge.find((other) => other !== chosen);
  const base = here.base ?? usual?.run.toString();
  // The pair is written into the address, or it would change when a new version is run.
  useLayoutEffect(() => {
    if (base !== undefined && (here.base ?? here.candidate) === undefined) adjust({ base, candidate });
  }, [here.base, here.candidate, base, candidate]);
  if (base !== undefined)
    return <Compared here={here} list={list} byAge={byAge} base={base} candidate={candidate} />;
  return (
    <Empty title="There is only one version so far">
      <p>Edit the solution and run it again, and the two can be compared here.</p>
    </Empty>
  );
}
