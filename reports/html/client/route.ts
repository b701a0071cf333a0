// What is open lives in the address, so that every case has a link and Back closes it.
import { useLayoutEffect, useState } from 'preact/hooks';

/** Which cases the table lists, and in what order. */
export type Listing = Partial<Record<'filter' | 'show' | 'sort' | 'order', string>>;
/** `from` and `to` are the ids of the versions whose sources are compared. `upTo` is the last run of an open case. */
export type Route = Listing &
  Partial<Record<'problem' | 'comparison' | 'case' | 'version' | 'from' | 'to' | 'upTo', string>>;

export const CASE_LIST_ID = 'case-list';
export const SOURCE_CHANGES_ID = 'source-changes';
/** The state of a history entry that was added by opening a case. */
const OPENED_HERE = 'opened-here';

function parseRoute(hash: string): Route {
  return Object.fromEntries(new URLSearchParams(hash.slice(1)));
}

export function linkTo(route: Route): string {
  const entries = Object.entries(route).filter(([, value]) => value !== undefined);
  return `#${new URLSearchParams(entries).toString()}`;
}

/** Within a problem, the pair and the listing stay unless `route` sets them. An empty value clears a setting. */
function write(method: 'pushState' | 'replaceState', state: unknown, route: Route): void {
  const { problem, case: _case, version: _version, ...settings } = parseRoute(location.hash);
  const kept = (problem ?? route.problem) === route.problem ? settings : {};
  const entries = Object.entries({ ...kept, ...route }).filter(([, value]) => value);
  history[method](state, '', linkTo(Object.fromEntries(entries)));
  dispatchEvent(new HashChangeEvent('hashchange'));
}

/** Changes the address without adding a step for Back. */
export function amend(route: Route): void {
  write('replaceState', history.state, route);
}

/** An open case is one step for Back, however many cases and versions are looked at. */
export function go(route: Route): void {
  if (route.case === undefined) write('pushState', null, route);
  else if (parseRoute(location.hash).case === undefined) write('pushState', OPENED_HERE, route);
  else amend(route);
}

export function closeCase(): void {
  if (history.state === OPENED_HERE) history.back();
  else amend({ ...parseRoute(location.hash), case: '', version: '', upTo: '' });
}

/** One listener for all links, as those in charts are not ours to give a handler. */
function followLink(event: MouseEvent): void {
  const href = event.target instanceof Element && event.target.closest('a')?.getAttribute('href');
  if (!href || !href.startsWith('#') || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)
    return;
  event.preventDefault();
  const route = parseRoute(href);
  go(route);
  if (route.filter === undefined && route.to === undefined) return;
  // The card may move as the page is drawn for the new address.
  requestAnimationFrame(() => {
    const card = document.getElementById(route.to === undefined ? CASE_LIST_ID : SOURCE_CHANGES_ID);
    card?.scrollIntoView();
    card?.focus({ preventScroll: true });
  });
}

export function useRoute(): Route {
  const [route, setRoute] = useState(() => parseRoute(location.hash));
  useLayoutEffect(() => {
    const update = (): void => setRoute(parseRoute(location.hash));
    addEventListener('hashchange', update);
    addEventListener('click', followLink);
    return () => {
      removeEventListener('hashchange', update);
      removeEventListener('click', followLink);
    };
  }, []);
  return route;
}
