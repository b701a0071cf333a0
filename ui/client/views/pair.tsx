// Any two versions, from their stored results.
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Card, Choice } from '../../../reports/html/client/parts.tsx';
import { FileDiffs } from '../../../reports/html/client/sections/source-diff.tsx';
import { addressOf, adjust } from '../place.ts';
import { useAnswer } from '../requests.ts';
import { Empty, Pending } from '../states.tsx';
import { nameWithNote, versionOfRun } from '../version-name.tsx';
import type { ViewProps } from './props.ts';
import { Results } from './results.tsx';

function SourceChanges({ base, candidate }: Record<'base' | 'candidate', string>): VNode {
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

export function Pair({ here, list: { versions } }: ViewProps): VNode {
  const { problem } = here;
  const byAge = versions.toSorted((left, right) => (right.runs.at(-1) ?? 0) - (left.runs.at(-1) ?? 0));
  const candidate = here.candidate ?? `${byAge[0]?.runs[0]}`;
  const chosen = versionOfRun(byAge, candidate);
  const earlier = chosen ? byAge.slice(byAge.indexOf(chosen) + 1) : [];
  const usual =
    earlier.find(({ path }) => path === chosen?.path) ??
    earlier[0] ??
    byAge.find((other) => other !== chosen);
  const base = here.base ?? usual?.runs[0]?.toString();
  // The pair is written into the address, or it would change when a new version is run.
  useLayoutEffect(() => {
    if (base !== undefined && (here.base ?? here.candidate) === undefined) adjust({ base, candidate });
  }, [here.base, here.candidate, base, candidate]);
  if (base === undefined)
    return (
      <Empty title="There is only one version so far">
        <p>Edit the solution and run it again, and the two can be compared here.</p>
      </Empty>
    );
  const choice = (label: string, side: 'base' | 'candidate', run: string): VNode => (
    <Choice
      label={label}
      options={byAge.map(nameWithNote)}
      chosen={byAge.findIndex(({ runs }) => runs.includes(Number(run)))}
      onChoose={(index) => adjust({ base, candidate, [side]: byAge[index]?.runs[0] })}
    />
  );
  return (
    <>
      <div class="toolbar">
        {choice('Base', 'base', base)}
        {choice('Candidate', 'candidate', candidate)}
        <button onClick={() => adjust({ base: candidate, candidate: base })}>Swap</button>
        <a
          class="button last"
          href={addressOf({ view: 'runs', problem, operation: 'compare', base, candidate })}
        >
          Measure side by side…
        </a>
      </div>
      <Results key={`${base} ${candidate}`} subject={{ problem, base, candidate }} />
      <SourceChanges base={base} candidate={candidate} />
    </>
  );
}
