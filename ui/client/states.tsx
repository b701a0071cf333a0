// What a view shows in place of its content.
import type { ComponentChildren, VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { AdviceWording } from '../../reports/html/client/statement.tsx';
import type { Action, RequestError, Loaded } from './requests.ts';

export function Advice({ text }: { text: string }): VNode {
  return <>{useContext(AdviceWording)(text)}</>;
}

export function NoteLines({ lines }: { lines: string[] }): VNode {
  return (
    <>
      {lines.map((line) => (
        <span class="line">
          <Advice text={line} />
        </span>
      ))}
    </>
  );
}

export function Failure({ fault: { message, hint }, id }: { fault: RequestError; id?: string }): VNode {
  return (
    <p class="message bad failure" role="alert" id={id}>
      <b>
        <Advice text={message} />
      </b>
      {hint && (
        <span>
          <Advice text={hint} />
        </span>
      )}
    </p>
  );
}

export function Pending({ loaded, children }: { loaded: Loaded<unknown>; children: string }): VNode {
  if (loaded.fault) return <Failure fault={loaded.fault} />;
  return (
    <p class="pending muted" role="status">
      {children}
    </p>
  );
}

export function Empty({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section class="card empty">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function ActionOutcome({ action: { fault, said } }: { action: Action }): VNode | null {
  if (fault) return <Failure fault={fault} />;
  if (!said?.length) return null;
  return (
    <p class="message good failure" role="status">
      {said.map((line) => (
        <span>{line}</span>
      ))}
    </p>
  );
}

interface ActionButtonProps {
  action: Action;
  work: Parameters<Action['perform']>[0];
  isPrimary?: boolean;
  label?: string;
  children: ComponentChildren;
}

/** A busy button is not disabled, as that would drop the focus. */
export function ActionButton({ action, work, isPrimary, label, children }: ActionButtonProps): VNode {
  return (
    <button
      class={isPrimary ? 'primary' : undefined}
      aria-label={label}
      aria-disabled={action.isBusy}
      onClick={() => action.perform(work)}
    >
      {children}
    </button>
  );
}
