import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { diffTexts, type FileDiff } from '../../../text/source-diff.ts';
import { type PageSource, sourcesBlock } from '../../../view/page.ts';
import { unpack, useLoaded } from '../blocks.ts';
import { Card, Choice, Diff } from '../parts.tsx';
import { type Route, SOURCE_CHANGES_ID } from '../route.ts';
import type { View } from '../view.ts';

function diffSources(before: PageSource | undefined, after: PageSource | undefined): FileDiff[] {
  const [old, current] = [new Map(before?.files), new Map(after?.files)];
  return [...new Set([...old.keys(), ...current.keys()])]
    .map((name) => ({
      include: name || null,
      lines: diffTexts(old.get(name) ?? '', current.get(name) ?? ''),
    }))
    .filter(({ lines }) => lines.length > 0);
}

/** The versions in the address, or the compared two if they are one solution's, or else any solution's latest edit. */
function firstPair(
  sources: PageSource[],
  { problem, comparison }: View,
  route: Route,
): [before: number, after: number] {
  const [from = -1, to = -1] = [route.from, route.to].map((wanted) =>
    sources.findIndex(({ id }) => id === wanted),
  );
  if (from !== -1 && to !== -1) return [from, to];
  const indexOf = (version = -1): number =>
    sources.findIndex(({ id }) => id === problem.versions[version]?.id);
  const [base, candidate] = [indexOf(comparison?.base), indexOf(comparison?.candidate)];
  const isEdit = (before: number, after: number): boolean =>
    before !== after && before >= 0 && sources[before]?.solution === sources[after]?.solution;
  if (isEdit(base, candidate)) return [base, candidate];
  const latest = sources.findLastIndex((_, index) => isEdit(index - 1, index));
  if (latest !== -1) return [latest - 1, latest];
  // Some keep each version in a file of its own.
  const languageOf = (index: number): string | undefined => sources[index]?.solution.split('.').at(-1);
  return base >= 0 && languageOf(base) === languageOf(candidate) ? [base, candidate] : [0, 0];
}

export function FileDiffs({ files }: { files: FileDiff[] }): VNode {
  return (
    <>
      {files.map(({ include, lines }) => (
        <>
          {include !== null && <h4>{include}</h4>}
          <Diff lines={lines} />
        </>
      ))}
    </>
  );
}

function Differ({ sources, view, route }: { sources: PageSource[]; view: View; route: Route }): VNode {
  const [[before, after], setPair] = useState(() => firstPair(sources, view, route));
  const files = useMemo(() => diffSources(sources[before], sources[after]), [sources, before, after]);
  const options = sources.map(({ solution, id }) => `${solution}@${id}`);
  return (
    <Card
      title="Source changes"
      anchor={SOURCE_CHANGES_ID}
      controls={
        <>
          <Choice
            label="From"
            options={options}
            chosen={before}
            onChoose={(index) => setPair([index, after])}
          />
          <Choice
            label="To"
            options={options}
            chosen={after}
            onChoose={(index) => setPair([before, index])}
          />
        </>
      }
    >
      {files.length === 0 && (
        <p class="muted">{before === after ? 'Choose two different versions.' : 'Their text is the same.'}</p>
      )}
      <FileDiffs files={files} />
    </Card>
  );
}

export function useSources(problemIndex: number): PageSource[] | undefined {
  return useLoaded(sourcesBlock(problemIndex), unpack<PageSource[]>);
}

export function SourceDiff({
  sources = [],
  view,
  route,
}: {
  sources: PageSource[] | undefined;
  view: View;
  route: Route;
}): VNode | null {
  if (sources.length < 2) return null;
  return (
    <Differ
      key={[route.comparison, route.from, route.to].join()}
      sources={sources}
      view={view}
      route={route}
    />
  );
}
