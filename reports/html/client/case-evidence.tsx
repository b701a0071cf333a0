import type { VNode } from 'preact';
import type { Evidence, Picture } from '../page.ts';
import { Diff } from './parts.tsx';
import { labelOf, type View } from './view.ts';

const OPEN_STREAMS = new Set(['stderr', 'transcript']);

/** The two that are compared if the version is one of them, and otherwise any picture that has it. */
function choosePictures({ comparison }: View, pictures: Picture[], shown: number): Picture[] {
  const pair = comparison ? [comparison.candidate, comparison.base] : [];
  const ofPair = pictures.filter(({ versions }) => versions.every((version) => pair.includes(version)));
  if (ofPair.some(({ versions }) => versions.includes(shown))) return ofPair;
  return pictures.filter(({ versions }) => versions.includes(shown)).slice(0, 1);
}

/** A frame follows the system's theme, and knows nothing of the page's button. */
function inPageTheme(html: string): string {
  return `${html}<style>:root{color-scheme:${getComputedStyle(document.documentElement).colorScheme}}</style>`;
}

export function Pictures({
  view,
  pictures,
  shown,
}: {
  view: View;
  pictures: Picture[];
  shown: number;
}): VNode {
  return (
    <div class="pictures">
      {choosePictures(view, pictures, shown).map(({ versions, html, isBuiltIn }) => {
        const labels = versions.map((version) => labelOf(view, version));
        return (
          // A frame that is given new content adds to the browser's history, so each picture gets its own.
          <figure key={html}>
            <figcaption>
              {labels.map((label) => (
                <b>{label}</b>
              ))}
            </figcaption>
            <iframe
              title={`Picture of ${labels.join(' beside ')}`}
              class={isBuiltIn ? undefined : 'foreign'}
              sandbox={isBuiltIn ? 'allow-scripts' : ''}
              srcdoc={isBuiltIn ? inPageTheme(html) : html}
            />
          </figure>
        );
      })}
    </div>
  );
}

export function Streams({
  evidence: { remarks, detail, diff, streams, command },
}: {
  evidence: Evidence;
}): VNode {
  return (
    <>
      {remarks.map((remark) => (
        <p class="message neutral">{remark}</p>
      ))}
      {detail && <pre tabIndex={0}>{detail}</pre>}
      {diff.length > 0 && (
        <details open class="mismatch">
          <summary>expected (−) against actual (+), from the first line that differs</summary>
          <Diff lines={diff} />
        </details>
      )}
      {streams.map(({ name, text }) => (
        <details key={name} open={OPEN_STREAMS.has(name)}>
          <summary>{name}</summary>
          <pre tabIndex={0}>{text}</pre>
        </details>
      ))}
      <h4>Run it again, from the workspace's root</h4>
      <pre class="command">{command}</pre>
    </>
  );
}
