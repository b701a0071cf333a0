// What the form holds. The tab remembers all of it, as the same thing is started again and again.
import { useLayoutEffect, useState } from 'preact/hooks';
import { unlessThrown } from '../../../common/errors/user-error.ts';
import type { OperationName } from '../../protocol.ts';
import { addressFrom, adjust, type Here, type Place } from '../place.ts';

/** By the name of an option, or `base` or `candidate`. A ticked box holds any text, and an empty one nothing. */
export type FormValues = Record<string, string>;

/** Operations share these, as they say which cases to run and how. A stress test wants far more, and keeps its own. */
const SHARED = new Set(['seeds', 'where', 'timeLimit', 'timeScale', 'jobs']);

/** The address of the form, with these values filled in. */
export function formAddress(place: Place, operation: OperationName, values: FormValues): string {
  return addressFrom(place, { view: 'runs', operation, start: JSON.stringify(values) });
}

function read(text: string | null | undefined): FormValues {
  const entries = Object.entries(unlessThrown((): object => JSON.parse(text ?? '')) ?? {});
  return Object.fromEntries(entries.filter(([, value]) => typeof value === 'string'));
}

export function useFormValues(
  { problem, start }: Here,
  operation: OperationName,
): [valueOf: (name: string) => string | undefined, fill: (values: FormValues) => void] {
  const memory = `start ${problem}`;
  const [all, setAll] = useState(() => read(sessionStorage.getItem(memory)));
  const keyOf = (name: string): string =>
    SHARED.has(name) && operation !== 'stress' ? name : `${operation} ${name}`;
  const fill = (values: FormValues): void => {
    const changes = Object.entries(values).map(([name, value]) => [keyOf(name), value]);
    const next = { ...read(sessionStorage.getItem(memory)), ...Object.fromEntries(changes) };
    sessionStorage.setItem(memory, JSON.stringify(next));
    setAll(next);
  };
  // A link's values are taken once, so that Back does not put them over what the user has chosen since.
  useLayoutEffect(() => {
    if (start === undefined) return;
    fill(read(start));
    adjust({ start: '' });
  }, [start]);
  return [(name) => all[keyOf(name)], fill];
}
