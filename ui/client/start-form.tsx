import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { OPTION_DEFAULTS } from '../../api/options/option-rules.ts';
import { Card } from '../../reports/html/client/parts.tsx';
import { OPERATIONS, type VersionEntry, type WorkspaceView } from '../protocol.ts';
import { adjust, type Here } from './place.ts';
import { send, useAction } from './requests.ts';
import { ActionOutcome } from './states.tsx';
import { nameWithNote, versionOfRun } from './version-name.tsx';

type OperationName = (typeof OPERATIONS)[number];

/** An option's label and example, and the operations that take it. */
const FIELDS: [name: string, label: string, example: string, operations: readonly OperationName[]][] = [
  ['seeds', 'Seeds', 'e.g. 1..100', OPERATIONS],
  ['where', 'Where', 'e.g. N < 20', OPERATIONS],
  ['param', 'Parameters', 'e.g. T=0.5 STEPS=100', ['run', 'compare', 'stress']],
  ['param', 'Parameters to search', 'e.g. T=0.1..1', ['tune']],
  ['budget', 'Budget', OPTION_DEFAULTS.budget, ['tune']],
  ['generator', 'Generator', "the problem's own", ['stress']],
  ['for', 'Search for', OPTION_DEFAULTS.for, ['stress']],
  ['timeLimit', 'Time limit', "the problem's own", OPERATIONS],
  ['jobs', 'Jobs', 'as configured', OPERATIONS],
  ['note', 'Note', 'what has changed', ['run', 'compare', 'tune']],
];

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

function optionOf(name: string, text: string): string | number | string[] {
  if (name === 'param') return text.split(/\s+/);
  return name === 'jobs' ? Number(text) : text;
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
  const fields = FIELDS.filter(([, , , operations]) => operations.includes(operation));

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
    const given = fields.flatMap(([name, label]) => {
      const text = values[label]?.trim();
      return text ? [[name, optionOf(name, text)]] : [];
    });
    const options = {
      ...Object.fromEntries(given),
      ...(operation === 'compare' && chosen.everyCase && { earlyStop: false }),
      ...(operation === 'stress' && chosen.reference && { reference: chosen.reference }),
    };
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
        {fields.map(([name, label, example]) => (
          <label key={label} class={name === 'param' || name === 'note' ? 'field wide' : 'field'}>
            <span>{label}</span>
            <input
              placeholder={example}
              value={values[label] ?? ''}
              onInput={(event) => setValues({ ...values, [label]: event.currentTarget.value })}
            />
          </label>
        ))}
        {operation === 'compare' && (
          <label class="check wide">
            <input
              type="checkbox"
              checked={Boolean(chosen.everyCase)}
              onChange={(event) =>
                setChosen({ ...chosen, everyCase: event.currentTarget.checked ? 'yes' : '' })
              }
            />
            Run every case, with no early stop
          </label>
        )}
        <button class="primary wide" disabled={start.isBusy}>
          Start {operation}
        </button>
      </form>
      <ActionOutcome action={start} />
    </Card>
  );
}
