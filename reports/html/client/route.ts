// What is open lives in the address, so that every case has a link and Back closes it.
import { useLayoutEffect, useState } from 'preact/hooks';

export type Route = Partial<Record<'problem' | 'comparison' | 'case' | 'version', string>>;

function readRoute(): Route {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

export function linkTo(route: Route): string {
  const entries = Object.entries(route).filter(([, value]) => value !== undefined);
  return `#${new URLSearchParams(entries).toString()}`;
}

export function go(route: Route): void {
  location.hash = linkTo(route);
}

export function useRoute(): Route {
  const [route, setRoute] = useState(readRoute);
  useLayoutEffect(() => {
    const update = (): void => setRoute(readRoute());
    addEventListener('hashchange', update);
    return () => removeEventListener('hashchange', update);
  }, []);
  return route;
}
