import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { diffTexts, type FileDiff } from '../../../text/source-diff.ts';
import { type PageSource, sourcesBlock } from '../../../view/page.ts';
import { unpack, useLoaded } from '../blocks.ts';
import { Card, Choice, Diff } from '../parts.tsx';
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

/** The two versions that are being compared if they are one solution's, or else the latest edit of any solution. */
function firstPair(sources: PageSource[], { problem, comparison }: View): [before: number, after: number] {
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

function Differ({ sources, view }: { sources: PageSource[]; view: View }): VNode {
  const [[before, after], setPair] = useState(() => firstPair(sources, view));
  const files = useMemo(() => diffSources(sources[before], sources[after]), [sources, before, after]);
  const options = sources.map(({ solution, id }) => `${solution}@${id}`);
  return (
    <Card
      title="Source changes"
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

export function SourceDiff({ view }: { view: View }): VNode | null {
  const sources = useLoaded(sourcesBlock(view.problemIndex), unpack<PageSource[]>);
  if (!sources || sources.length < 2) return null;
  return <Differ key={view.route.comparison} sources={sources} view={view} />;
}
