import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { parseDecimal } from '../../../common/text/decimal.ts';
import { Card } from '../../../reports/html/client/parts.tsx';
import {
  type Field,
  type OperationName,
  OPERATIONS,
  type VersionEntry,
  type WorkspaceView,
} from '../../protocol.ts';
import { useStart } from '../activity/start.ts';
import { adjust, type Here } from '../place.ts';
import type { RequestError } from '../requests.ts';
import { Failure } from '../states.tsx';
import { useFormValues } from './memory.ts';
import { type Choices, choicesOf, SolutionOptions, splitName, usualBase } from './solutions.tsx';

const PURPOSES: Record<OperationName, string> = {
  run: 'Judges a solution on the cases.',
  compare: 'Runs two versions side by side, until it is clear which is better.',
  best: 'Races the leading versions until the first place is settled.',
  tune: "Searches for parameters' values, and confirms them on other cases.",
  stress: 'Looks for a small input on which a solution fails.',
  validate: 'Checks that a solution is safe to submit.',
};
const WIDE = new Set(['param', 'note']);
/** These are about one operation, and are emptied once it has started. */
const ONE_OFF = { note: '', resume: '' };
const FAULT_ID = 'form-fault';

function valueOf({ kind, isOn }: Field, text: string): string | number | boolean | string[] {
  if (kind === 'flag') return !isOn;
  if (kind === 'list') return text.split(/\s+/);
  return kind === 'number' ? (parseDecimal(text) ?? text) : text;
}

interface FormProps {
  here: Here;
  operation: OperationName;
  fields: Field[];
  choices: Choices;
  versions: VersionEntry[];
}

function Form({ here, operation, fields, choices, versions }: FormProps): VNode {
  const [given, fill] = useFormValues(here, operation);
  const { start, action, activity } = useStart(here.problem);
  const form = useRef<HTMLFormElement>(null);
  const [mended, setMended] = useState<RequestError>();
  // A mistake that shows only once the cases have been generated is marked at its field too.
  const latestFault = action.fault ?? (activity?.error?.option ? activity.error : undefined);
  const fault = latestFault === mended ? undefined : latestFault;
  const faulty = fields.find(({ name }) => name === fault?.option)?.name;
  useLayoutEffect(() => {
    if (action.fault) form.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
  }, [action.fault]);

  const candidate = given('candidate') ?? (choices.files[0] ?? choices.stored[0])?.name ?? '';
  const base = given('base') ?? usualBase(candidate, choices, versions);
  const set = (name: string, value: string): void => {
    fill({ [name]: value });
    if (name === faulty) setMended(fault);
  };
  const markOf = (name: string): object =>
    name === faulty ? { 'aria-invalid': true, 'aria-describedby': FAULT_ID } : {};
  const row = (name: string, className: string, content: ComponentChildren): VNode[] => [
    <label key={name} class={className}>
      {content}
    </label>,
    ...(fault && name === faulty ? [<Failure key={FAULT_ID} id={FAULT_ID} fault={fault} />] : []),
  ];
  const select = (name: string, label: string, chosen: string, among: Partial<Choices>): VNode[] =>
    row(name, 'field wide', [
      <span>{label}</span>,
      <select value={chosen} onChange={(event) => set(name, event.currentTarget.value)} {...markOf(name)}>
        {name === 'reference' && <option value="">none</option>}
        <SolutionOptions choices={among} chosen={chosen} />
      </select>,
    ]);
  const control = ({ name, kind, label, example }: Field): VNode[] => {
    const value = given(name) ?? '';
    if (name === 'reference') return select(name, label, value, { files: choices.files });
    if (kind === 'flag')
      return row(name, 'check wide', [
        <input
          type="checkbox"
          checked={value !== ''}
          onChange={(event) => set(name, event.currentTarget.checked ? 'yes' : '')}
          {...markOf(name)}
        />,
        label,
      ]);
    return row(name, WIDE.has(name) ? 'field wide' : 'field', [
      <span>{label}</span>,
      <input
        placeholder={example}
        value={value}
        onInput={(event) => set(name, event.currentTarget.value)}
        {...markOf(name)}
      />,
    ]);
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    const options = fields.flatMap((field) => {
      const text = given(field.name)?.trim();
      return text ? [[field.name, valueOf(field, text)]] : [];
    });
    const names = { compare: [base, candidate], best: [] }[operation as string] ?? [candidate];
    action.perform(async () => {
      await start(operation, names.map(splitName), Object.fromEntries(options));
      fill(ONE_OFF);
    });
  };

  return (
    <form class="start" ref={form} onSubmit={submit}>
      {operation === 'compare' && select('base', 'Base', base, choices)}
      {operation !== 'best' &&
        select('candidate', operation === 'compare' ? 'Candidate' : 'Solution', candidate, choices)}
      {fields.flatMap(control)}
      {fault && faulty === undefined && <Failure fault={fault} />}
      <button class="primary wide" aria-disabled={action.isBusy}>
        Start {operation}
      </button>
    </form>
  );
}

export function StartForm({
  here,
  workspace,
  versions,
}: {
  here: Here;
  workspace: WorkspaceView;
  versions: VersionEntry[];
}): VNode {
  const operation = OPERATIONS.find((name) => name === here.operation) ?? 'run';
  const choices = choicesOf(here.problem, workspace, versions);
  if (choices.files.length + choices.stored.length === 0)
    return (
      <Card title="Start">
        <p class="muted">
          There is nothing to run. Put a solution in <code>solutions/{here.problem}/</code>.
        </p>
      </Card>
    );
  return (
    <Card title="Start">
      <div class="segments" role="group" aria-label="Operation">
        {OPERATIONS.map((name) => (
          <button aria-pressed={name === operation} onClick={() => adjust({ operation: name })}>
            {name}
          </button>
        ))}
      </div>
      <p class="note">{PURPOSES[operation]}</p>
      <Form
        key={operation}
        here={here}
        operation={operation}
        fields={workspace.fields[operation] ?? []}
        choices={choices}
        versions={versions}
      />
    </Card>
  );
}
