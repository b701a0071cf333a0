// Keeps a keyboard user's place. A browser sends the focus back to the top whenever its element is removed or moved.

/** The focused element, and then the sections that hold it. */
let trail: HTMLElement[] = [];
/** By a view's address: the link by which it was left. */
const departures = new Map<string, string>();
/** The link to give the focus back to after Back, once its view has loaded. */
let awaited: string | undefined;

export function noteDeparture(): void {
  const href = document.activeElement?.getAttribute('href');
  awaited = undefined;
  if (href) departures.set(location.search, href);
}

function focus(element: HTMLElement): void {
  if (!element.matches('a, button, input, select, summary, [tabindex]')) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

function restore(): void {
  const link = awaited && document.querySelector<HTMLElement>(`a[href="${CSS.escape(awaited)}"]`);
  if (link) {
    awaited = undefined;
    link.focus();
  } else if (document.activeElement === document.body) {
    const nearest = trail.find(({ isConnected }) => isConnected);
    if (nearest) focus(nearest);
  }
}

export function keepFocus(): void {
  addEventListener('focusin', ({ target }) => {
    trail = [];
    let element = target instanceof HTMLElement ? target : undefined;
    for (; element; element = element.parentElement?.closest<HTMLElement>('section, main') ?? undefined)
      trail.push(element);
  });
  // After a click on the background the focus is nowhere on purpose.
  addEventListener('pointerdown', () => ([trail, awaited] = [[], undefined]));
  addEventListener('keydown', () => (awaited = undefined));
  addEventListener('popstate', ({ isTrusted }) => {
    if (!isTrusted) return;
    awaited = departures.get(location.search);
    departures.delete(location.search);
  });
  new MutationObserver(restore).observe(document.body, { childList: true, subtree: true });
}
