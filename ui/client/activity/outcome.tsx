// What a finished operation came to, and the step that follows from it.
import type { VNode } from 'preact';
import type { Check } from '../../../common/checklist.ts';
import { Statement } from '../../../reports/html/client/statement.tsx';
import type { Outcome } from '../../../reports/progress/activity.ts';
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

export function OutcomeView({ outcome, problem }: { outcome: Outcome; problem: string | undefined }): VNode {
  const { conclusions, streams = [], checks, edit, leader } = outcome;
  return (
    <>
      {conclusions.map((conclusion) => (
        <Statement conclusion={conclusion} problems={[]} />
      ))}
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
