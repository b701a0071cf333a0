import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Picture } from '../../../view/page.ts';
import { comparedVersions, labelOf, type View } from '../view.ts';

/** Chooses the compared pair's pictures if the shown version is one of them. A side that failed may have none. */
function choosePictures(view: View, pictures: Picture[], shown: number): Picture[] {
  const pair = comparedVersions(view);
  const having = (version: number): Picture[] =>
    pictures.filter(({ versions }) => versions.includes(version));
  if (!pair.includes(shown)) return having(shown).slice(0, 1);
  const together = pictures.find(({ versions }) => versions.join() === pair.join());
  if (together) return [together];
  const [own] = having(shown);
  return [...new Set(pair.flatMap((version) => having(version)[0] ?? []))].filter(
    (picture) => !own?.isBuiltIn || picture === own,
  );
}

/** A frame follows the system's theme, and knows nothing of the page's button. */
function inPageTheme(html: string): string {
  return `${html}<style>:root{color-scheme:${getComputedStyle(document.documentElement).colorScheme}}</style>`;
}

interface FrameProps {
  html: string;
  labels: string[];
}

/**
 * The picture reads its labels from the frame's name, and reports its height and the Escape key, which the page
 * cannot see.
 */
function BuiltInPicture({ html, labels }: FrameProps): VNode {
  const frame = useRef<HTMLIFrameElement>(null);
  const [height, setHeight] = useState<number>();
  useLayoutEffect(() => {
    const receive = ({ source, data }: MessageEvent<unknown>): void => {
      if (source !== frame.current?.contentWindow) return;
      if (data === 'Escape') frame.current.closest('dialog')?.close();
      if (typeof data === 'number') setHeight(data);
    };
    addEventListener('message', receive);
    return () => removeEventListener('message', receive);
  }, []);
  return (
    <figure class="built-in" style={{ '--content-height': height && `${height}px` }}>
      <iframe
        ref={frame}
        name={JSON.stringify(labels)}
        title={`Picture of ${labels.join(' beside ')}`}
        sandbox="allow-scripts"
        srcdoc={inPageTheme(html)}
      />
    </figure>
  );
}

function ForeignPicture({ html, labels: [label] }: FrameProps): VNode {
  return (
    <figure>
      <figcaption>
        <b>{label}</b>
      </figcaption>
      <iframe title={`Picture of ${label}`} class="foreign" sandbox="" srcdoc={html} />
    </figure>
  );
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
        const Frame = isBuiltIn ? BuiltInPicture : ForeignPicture;
        const labels = versions.map((version) => labelOf(view, version));
        // A frame that is given new content adds to the browser's history, so each picture gets its own.
        return <Frame key={versions.join() + html} html={html} labels={labels} />;
      })}
    </div>
  );
}
