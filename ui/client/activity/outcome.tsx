// What a finished operation came to, and the step that follows from it.
import type { VNode } from 'preact';
import type { Check } from '../../../common/checklist.ts';
import { Statement } from '../../../reports/html/client/statement.tsx';
import type { Activity, Outcome } from '../../../reports/progress/activity.ts';
import { useLive } from '../live.ts';
import { addressOf } from '../place.ts';
import { Advice } from '../states.tsx';

const MARKS = {
  pass: ['ok', 'good'],
  warn: ['warning', 'open'],
  fail: ['failed', 'bad'],
  skip: ['skipped', 'neutral'],
} as const;

function Checks({ checks }: { checks: Check[] }): VNode {
  return (
    <ul class="checks" aria-label="Checks">
      {checks.map(({ name, status, message }) => (
        <li>
          <span class={`badge ${MARKS[status][1]}`}>{MARKS[status][0]}</span>
          <b>{name}</b>
          <span class="muted">
            <Advice text={message} />
          </span>
        </li>
      ))}
    </ul>
  );
}

/** The card stays on the page while the user goes on editing, so it must not point at a file that has changed. */
function FileToSubmit({ id, file, version }: { id: string } & NonNullable<Outcome['submit']>): VNode {
  const isSuperseded = useLive('superseded').includes(id);
  return (
    <p class={`message ${isSuperseded ? 'bad' : 'good'}`} role="status">
      {isSuperseded
        ? `${file} has changed since it was checked as version ${version}. Validate again before you submit.`
        : `Submit ${file}, which holds version ${version}.`}
    </p>
  );
}

export function OutcomeView({ activity: { id, runs, outcome } }: { activity: Activity }): VNode | null {
  if (!outcome) return null;
  const { conclusions, submit, streams = [], checks, edit, leader } = outcome;
  const problem = runs[0]?.problem;
  return (
    <>
      {conclusions.map((conclusion) => (
        <Statement conclusion={conclusion} problems={[]} />
      ))}
      {submit && <FileToSubmit id={id} {...submit} />}
      {streams.map(({ name, text }) => (
        <figure aria-label={name}>
          <figcaption class="note">{name}</figcaption>
          <pre tabIndex={0}>{text}</pre>
        </figure>
      ))}
      {checks && <Checks checks={checks} />}
      <div class="toolbar">
        {edit && (
          <a class="button" href={addressOf({ view: 'compare', problem, ...edit })}>
            See the edit
          </a>
        )}
        {leader && (
          <a class="button" href={addressOf({ view: 'version', ...leader })}>
            Open the leader
          </a>
        )}
      </div>
    </>
  );
}
