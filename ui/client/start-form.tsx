import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { parseDecimal } from '../../common/text/decimal.ts';
import { Card } from '../../reports/html/client/parts.tsx';
import { type Field, OPERATIONS, type VersionEntry, type WorkspaceView } from '../protocol.ts';
import { adjust, type Here } from './place.ts';
import { send, useAction } from './requests.ts';
import { ActionOutcome } from './states.tsx';
import { nameWithNote, versionOfRun } from './version-name.tsx';

interface SolutionChoice {
  label: string;
  path: string;
  revision?: string;
}

function keyOf({ path, revision }: Omit<SolutionChoice, 'label'>): string {
  return JSON.stringify({ path, revision });
}

function storedChoice(version: VersionEntry): SolutionChoice {
  return { label: nameWithNote(version), path: version.path, revision: version.revision };
}

function valueOf({ kind, isOn }: Field, text: string): string | number | boolean | string[] {
  if (kind === 'flag') return !isOn;
  if (kind === 'list') return text.split(/\s+/);
  return kind === 'number' ? (parseDecimal(text) ?? text) : text;
}

interface StartFormProps {
  here: Here;
  workspace: WorkspaceView;
  versions: VersionEntry[];
}

export function StartForm({ here, workspace, versions }: StartFormProps): VNode {
  const { problem } = here;
  const operation = OPERATIONS.find((name) => name === here.operation) ?? 'run';
  // The same cases are wanted again and again, so the tab remembers them.
  const memory = `start ${problem}`;
  const [values, setValues] = useState(
    () => JSON.parse(sessionStorage.getItem(memory) ?? '{}') as Record<string, string>,
  );
  const [chosen, setChosen] = useState<Record<string, string>>({});
  const start = useAction();

  const own = workspace.solutions.filter((solution) => solution.problem === problem);
  const files = own
    .filter(({ exists }) => exists)
    .map(({ path }): SolutionChoice => ({ label: path.replace(`solutions/${problem}/`, ''), path }));
  const relatives = files
    .filter(({ path }) => versions.some((version) => version.path === path))
    .flatMap(({ label, path }) =>
      ['prev', 'best'].map((revision) => ({ label: `${label}@${revision}`, path, revision })),
    );
  const stored = versions
    .filter(({ path }) => own.some((solution) => solution.path === path))
    .map(storedChoice);
  const all = [...files, ...relatives, ...stored];
  if (all.length === 0)
    return (
      <Card title="Start">
        <p class="muted">
          There is nothing to run. Put a solution in <code>solutions/{problem}/</code>.
        </p>
      </Card>
    );

  const asked = (run: string | undefined): SolutionChoice | undefined => {
    const version = versionOfRun(versions, run);
    return version && storedChoice(version);
  };
  const pick = (name: string, fallback: SolutionChoice | undefined): SolutionChoice | undefined =>
    all.find((choice) => keyOf(choice) === chosen[name]) ?? fallback ?? all[0];
  const candidate = pick('candidate', asked(here.candidate));
  const hasEarlier = versions.filter(({ path }) => path === candidate?.path).length > 1;
  const previous = relatives.find(({ path }) => path === candidate?.path);
  const base = pick('base', asked(here.base) ?? (hasEarlier ? previous : (files[1] ?? previous)));
  const fields = workspace.fields[operation] ?? [];
  // A box or a list starts afresh each time, and only what is typed is remembered.
  const isTyped = ({ kind, name }: Field): boolean => kind !== 'flag' && name !== 'reference';

  const select = (name: string, label: string, value: SolutionChoice | undefined): VNode => (
    <label class="field wide">
      <span>{label}</span>
      <select
        value={value && keyOf(value)}
        onChange={(event) => setChosen({ ...chosen, [name]: event.currentTarget.value })}
      >
        {Object.entries({ 'As saved now': files, Relative: relatives, 'Stored versions': stored }).map(
          ([group, choices]) =>
            choices.length > 0 && (
              <optgroup label={group}>
                {choices.map((choice) => (
                  <option value={keyOf(choice)}>{choice.label}</option>
                ))}
              </optgroup>
            ),
        )}
      </select>
    </label>
  );
  const submit = (event: Event): void => {
    event.preventDefault();
    sessionStorage.setItem(memory, JSON.stringify({ ...values, Note: '' }));
    const options = Object.fromEntries(
      fields.flatMap((field) => {
        const text = (isTyped(field) ? values[field.label] : chosen[field.name])?.trim();
        return text ? [[field.name, valueOf(field, text)]] : [];
      }),
    );
    const solutions = (operation === 'compare' ? [base, candidate] : [candidate]).map((one) => ({
      path: one?.path,
      revision: one?.revision,
    }));
    start.perform(() => send('start', { operation, problem, solutions, options }));
  };

  const switcher = (
    <div class="segments" role="group" aria-label="Operation">
      {OPERATIONS.map((name) => (
        <button aria-pressed={name === operation} onClick={() => adjust({ operation: name })}>
          {name}
        </button>
      ))}
    </div>
  );
  return (
    <Card title="Start" controls={switcher}>
      <form class="start" onSubmit={submit}>
        {operation === 'compare' && select('base', 'Base', base)}
        {select('candidate', operation === 'compare' ? 'Candidate' : 'Solution', candidate)}
        {operation === 'stress' && (
          <label class="field wide">
            <span>Reference</span>
            <select
              value={chosen.reference ?? ''}
              onChange={(event) => setChosen({ ...chosen, reference: event.currentTarget.value })}
            >
              <option value="">none</option>
              {files.map(({ label, path }) => (
                <option value={path}>{label}</option>
              ))}
            </select>
          </label>
        )}
        {fields.filter(isTyped).map(({ name, label, example }) => (
          <label key={label} class={name === 'param' || name === 'note' ? 'field wide' : 'field'}>
            <span>{label}</span>
            <input
              placeholder={example}
              value={values[label] ?? ''}
              onInput={(event) => setValues({ ...values, [label]: event.currentTarget.value })}
            />
          </label>
        ))}
        {fields
          .filter(({ kind }) => kind === 'flag')
          .map(({ name, label }) => (
            <label class="check wide">
              <input
                type="checkbox"
                checked={Boolean(chosen[name])}
                onChange={(event) =>
                  setChosen({ ...chosen, [name]: event.currentTarget.checked ? 'yes' : '' })
                }
              />
              {label}
            </label>
          ))}
        <button class="primary wide" disabled={start.isBusy}>
          Start {operation}
        </button>
      </form>
      <ActionOutcome action={start} />
    </Card>
  );
}
