// The view and its settings live in the address's query. The fragment belongs to the report's components.
import { useLayoutEffect, useState } from 'preact/hooks';
import { noteDeparture } from './focus.ts';

type Key =
  | 'view'
  | 'problem'
  | 'run'
  | 'base'
  | 'candidate'
  | 'solution'
  | 'operation'
  | 'find'
  | 'where'
  | 'by'
  | 'sort'
  | 'order'
  | 'limit'
  | 'start';

export type Place = Partial<Record<Key, string>>;
export type Target = Partial<Record<Key, string | number>>;

/** What every view is given. */
export type Here = Place & { problem: string };

function readPlace(): Place {
  return Object.fromEntries(new URLSearchParams(location.search));
}

export function queryOf(values: Record<string, string | number | undefined>): string {
  const entries = Object.entries(values).flatMap(([name, value = '']) =>
    value === '' ? [] : [[name, `${value}`]],
  );
  return `?${new URLSearchParams(entries).toString()}`;
}

export function addressOf(target: Target): string {
  return queryOf(target);
}

export function visit(address: string): void {
  noteDeparture();
  history.pushState(null, '', address);
  dispatchEvent(new PopStateEvent('popstate'));
  dispatchEvent(new HashChangeEvent('hashchange'));
  scrollTo(0, 0);
}

/** Changes a setting of this view, without adding a step for Back. */
export function adjust(change: Target): void {
  history.replaceState(history.state, '', addressOf({ ...readPlace(), ...change }) + location.hash);
  dispatchEvent(new PopStateEvent('popstate'));
}

function followLink(event: MouseEvent): void {
  const href = event.target instanceof Element && event.target.closest('a')?.getAttribute('href');
  if (!href || !href.startsWith('?') || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)
    return;
  event.preventDefault();
  visit(href);
}

export function usePlace(): Place {
  const [place, setPlace] = useState(readPlace);
  useLayoutEffect(() => {
    const update = (): void => setPlace(readPlace());
    addEventListener('popstate', update);
    addEventListener('click', followLink);
    return () => {
      removeEventListener('popstate', update);
      removeEventListener('click', followLink);
    };
  }, []);
  return place;
}

/** The address of a view of the same problem and the same chosen cases. */
export function addressFrom({ problem, where }: Place, target: Target): string {
  return addressOf({ problem, where, ...target });
}
