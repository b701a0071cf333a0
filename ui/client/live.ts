// The page's copy of what is going on. A hidden tab lets go of its connection, and so costs nothing.
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Activity } from '../../reports/progress/activity.ts';
import type { LiveUpdate } from '../protocol.ts';

const RETRY_MS = 2000;

interface LiveState {
  /** `refused`: a later dashboard has this port, and another secret. */
  connection: 'open' | 'lost' | 'refused';
  reconnections: number;
  /** The history's revision. Undefined until the first update. */
  revision: string | undefined;
  activities: Activity[];
}

let state: LiveState = { connection: 'open', reconnections: 0, revision: undefined, activities: [] };
const listeners = new Set<() => void>();
let source: EventSource | undefined;

function change(part: Partial<LiveState>): void {
  state = { ...state, ...part };
  for (const listener of listeners) listener();
}

function receive({ revision, ids, changed }: LiveUpdate): void {
  const known = new Map([...state.activities, ...changed].map((activity) => [activity.id, activity]));
  const reconnections = state.reconnections + Number(state.connection !== 'open');
  change({
    connection: 'open',
    reconnections,
    revision,
    activities: ids.flatMap((id) => known.get(id) ?? []),
  });
}

function connect(): void {
  source?.close();
  // A tab that is opened in the background still needs its first update.
  if (document.hidden && state.revision !== undefined) return;
  const own = new EventSource('api/live');
  source = own;
  own.addEventListener('message', ({ data }: MessageEvent<string>) => {
    receive(JSON.parse(data) as LiveUpdate);
    if (document.hidden) own.close();
  });
  own.addEventListener('error', () => {
    const isRefused = own.readyState === EventSource.CLOSED;
    own.close();
    change({ connection: isRefused ? 'refused' : 'lost' });
    if (!isRefused) setTimeout(() => source === own && connect(), RETRY_MS);
  });
}

export function startLive(): void {
  document.addEventListener('visibilitychange', connect);
  connect();
}

/** Draws the component again only when this part changes. */
export function useLive<Key extends keyof LiveState>(key: Key): LiveState[Key] {
  const [value, setValue] = useState(state[key]);
  useLayoutEffect(() => {
    const update = (): void => setValue(state[key]);
    update();
    listeners.add(update);
    return () => void listeners.delete(update);
  }, [key]);
  return value;
}
