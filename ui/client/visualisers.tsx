// The contest's own visualiser, for each version side by side. Its code is not ours, so it has an origin of its own.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ViewJson } from '../../reports/json/types/parts.ts';
import { post, useAction } from './requests.ts';
import { ActionButton, ActionOutcome } from './states.tsx';

export function Visualisers({ about, versions }: { about: object; versions: number[] }): VNode {
  const [views, setViews] = useState<ViewJson[]>([]);
  const action = useAction();
  const open = async (): Promise<string[]> => {
    const opened: ViewJson[] = [];
    // They are opened in turn, as the first may have to download the visualiser.
    for (const version of versions) opened.push(await post('view', { ...about, version }));
    setViews(opened.filter(({ url }) => url !== null));
    return opened.some(({ url }) => url === null) ? ["It is playing in the tester's own window."] : [];
  };
  if (views.length > 0)
    return (
      <div class="pictures visualisers">
        {views.map(({ url, solution, version }) => (
          <figure key={url}>
            <iframe class="foreign" title={`Visualiser of ${solution}@${version}`} src={url ?? ''} />
            <a href={url ?? ''} target="_blank" rel="noreferrer">
              Open in a tab
            </a>
          </figure>
        ))}
      </div>
    );
  return (
    <>
      <ActionButton action={action} work={open}>
        {versions.length > 1 ? 'Open both in the visualiser' : 'Open in the visualiser'}
      </ActionButton>
      <ActionOutcome action={action} />
    </>
  );
}
