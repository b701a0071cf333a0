// What a view shows in place of its content.
import type { ComponentChildren, VNode } from 'preact';
import type { Action, RequestError, Loaded } from './requests.ts';

export function Failure({ fault: { message, hint } }: { fault: RequestError }): VNode {
  return (
    <p class="message bad failure" role="alert">
      <b>{message}</b>
      {hint && <span>{hint}</span>}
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
