import type { VNode } from 'preact';
import type { CaseEvidence } from '../../../view/page.ts';
import { Command } from '../command.tsx';
import { Diff } from '../parts.tsx';
import { labelOf, labelWithRun, type View } from '../view.ts';

const OPEN_STREAMS = new Set(['stderr', 'transcript']);
/** These streams belong to the case, and are the same for every version. */
const CASE_STREAMS = new Set(['input', 'answer']);

interface StreamsProps {
  view: View;
  index: number;
  versions: CaseEvidence['versions'];
  shown: number;
  /** The versions whose streams stand side by side. */
  sides: number[];
}

function Stream({ view, index, versions, shown, sides, name }: StreamsProps & { name: string }): VNode {
  const owners = CASE_STREAMS.has(name) ? [shown] : sides;
  return (
    <details open={OPEN_STREAMS.has(name)}>
      <summary>{name}</summary>
      <div class="sides">
        {owners.map((version) => {
          const text = versions[version]?.streams.find((stream) => stream.name === name)?.text;
          const address = text && view.store.addressOf?.(index, version, name);
          return (
            <figure>
              <figcaption class="note">
                {!CASE_STREAMS.has(name) && <span>{labelWithRun(view, version, versions)}</span>}
                {address && (
                  <a href={address} target="_blank">
                    Open the whole {name}
                  </a>
                )}
              </figcaption>
              {text ? <pre tabIndex={0}>{text}</pre> : <p class="muted">Empty</p>}
            </figure>
          );
        })}
      </div>
    </details>
  );
}

export function Streams(props: StreamsProps): VNode | null {
  const { view, versions, shown, sides } = props;
  const own = versions[shown];
  if (!own) return null;
  const { remarks, detail, diff, command } = own;
  const names = new Set(
    [shown, ...sides].flatMap((version) => versions[version]?.streams.map(({ name }) => name) ?? []),
  );
  return (
    <>
      {remarks.map((remark) => (
        <p class="message neutral">
          {sides.length > 1 && <b>{labelOf(view, shown)}: </b>}
          {remark}
        </p>
      ))}
      {detail && <pre tabIndex={0}>{detail}</pre>}
      {diff.length > 0 && (
        <details open class="mismatch">
          <summary>the output against the answer, from the first line that differs</summary>
          <Diff lines={diff} names={{ '-': 'expected', '+': 'got' }} />
        </details>
      )}
      {[...names].map((name) => (
        <Stream key={name} {...props} name={name} />
      ))}
      <h4>Run it again, from the workspace's root</h4>
      <Command text={command} />
    </>
  );
}
