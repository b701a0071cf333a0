// A version's tags, and its runs with their notes.
import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { Card } from '../../../reports/html/client/parts.tsx';
import type { RunEntry, VersionEntry } from '../../protocol.ts';
import { ForgetButton } from '../forget-button.tsx';
import { addressFrom, type Here } from '../place.ts';
import { type Action, post, send, useAction } from '../requests.ts';
import { Setting } from '../setting.tsx';
import { ActionButton, ActionOutcome, Failure } from '../states.tsx';

async function saveNote(action: Action, run: number, text: string, adds = false): Promise<VNode[]> {
  const { replaced: old } = await post<{ replaced: string }>('note', { run, text, adds });
  const undo = async (): Promise<string[]> => {
    await send('note', { run, text: old });
    return [`The note of run ${run} is as it was.`];
  };
  return [
    <>
      The note of run {run} is saved{old && `. It was “${old}”`}.{' '}
      <button onClick={() => action.perform(undo)}>Undo</button>
    </>,
  ];
}

/** The user may have typed on while the text was being saved. */
function clear(input: HTMLInputElement, saved: string): void {
  if (input.value.trim() === saved) input.value = '';
}

export function Labels({ version: { run, runs, tags } }: { version: VersionEntry }): VNode {
  const [noting, tagging, untagging] = [useAction(), useAction(), useAction()];
  const faultId = useId();
  const first = runs.findLast(({ isOfFile }) => isOfFile) ?? runs.at(-1);
  const addNote = (text: string, input: HTMLInputElement): void => {
    if (!text || !first) return;
    noting.perform(async () => {
      const said = await saveNote(noting, first.run, text, true);
      clear(input, text);
      return said;
    });
  };
  const addTag = (tag: string, input: HTMLInputElement): void =>
    tagging.perform(async () => {
      const said = tag ? (await post<{ warnings: string[] }>('tag', { run, tag })).warnings : [];
      clear(input, tag);
      return said;
    });
  return (
    <>
      <div class="labels">
        <Setting label="Add a note" placeholder="What sets this version apart" value="" onCommit={addNote} />
        <Setting
          label="Add a tag"
          placeholder="e.g. submitted"
          value=""
          faultId={tagging.fault && faultId}
          onCommit={addTag}
        />
        {tags.map((tag) => (
          <span key={tag} class="tag">
            {tag}
            <ActionButton
              action={untagging}
              label={`Remove the tag ${tag}`}
              work={() => send('untag', { run, tag })}
            >
              ×
            </ActionButton>
          </span>
        ))}
      </div>
      <ActionOutcome action={noting} />
      {tagging.fault ? (
        <Failure
          id={faultId}
          fault={{
            ...tagging.fault,
            message: tagging.fault.message.replace('--tag', 'The tag is not added'),
          }}
        />
      ) : (
        <ActionOutcome action={tagging} />
      )}
      <ActionOutcome action={untagging} />
    </>
  );
}

function Run({ here, entry }: { here: Here; entry: RunEntry }): VNode {
  const { run, purpose, date, note, isForgotten } = entry;
  const action = useAction();
  return (
    <li>
      <div>
        <a href={addressFrom(here, { view: 'run', run })}>
          {purpose} {run}
        </a>
        <span class="muted">{date}</span>
        {isForgotten && <span class="loss">forgotten</span>}
        <Setting
          label={`Note of run ${run}`}
          placeholder="none"
          value={note}
          onCommit={(text) => action.perform(() => saveNote(action, run, text))}
        />
        <ForgetButton run={run} isForgotten={isForgotten} />
      </div>
      <ActionOutcome action={action} />
    </li>
  );
}

export function RunsOfVersion({ here, version }: { here: Here; version: VersionEntry }): VNode {
  return (
    <Card title="Its runs" note="A forgotten run keeps its results, and counts for no ranking.">
      <ul class="commands own-runs">
        {version.runs.map((entry) => (
          <Run key={entry.run} here={here} entry={entry} />
        ))}
      </ul>
    </Card>
  );
}
