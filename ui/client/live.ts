// The page's copy of what is going on. A hidden tab lets go of its connection, and so costs nothing.
import { useLayoutEffect, useState } from 'preact/hooks';
import { type Activity, isOver } from '../../reports/progress/activity.ts';
import type { LiveUpdate } from '../protocol.ts';
import { identifyServer, type ServerIdentity } from './proof.ts';

const RETRY_MS = 1000;

interface LiveState extends Pick<LiveUpdate, 'edits' | 'superseded'> {
  connection: ServerIdentity;
  reconnections: number;
  /** The history's revision. Undefined until the first update. */
  revision: string | undefined;
  activities: Activity[];
}

let state: LiveState = {
  connection: 'ours',
  reconnections: 0,
  revision: undefined,
  edits: 0,
  superseded: [],
  activities: [],
};
const listeners = new Set<() => void>();
let source: EventSource | undefined;
let attempts = 0;
let firstBuild: string | undefined;

function change(part: Partial<LiveState>): void {
  state = { ...state, ...part };
  for (const listener of listeners) listener();
}

function receive({ revision, edits, superseded, build, ids, changed }: LiveUpdate): void {
  if (build !== (firstBuild ??= build)) location.reload();
  const known = new Map([...state.activities, ...changed].map((activity) => [activity.id, activity]));
  change({
    connection: 'ours',
    reconnections: state.reconnections + Number(state.connection !== 'ours'),
    revision,
    edits,
    superseded,
    activities: ids.flatMap((id) => known.get(id) ?? []),
  });
}

/** Whether the port is still the dashboard's. Without a connection, another program may have taken it. */
export async function isOurServer(): Promise<boolean> {
  return source?.readyState === EventSource.OPEN || (await identifyServer()) === 'ours';
}

async function connect(): Promise<void> {
  const attempt = ++attempts;
  const retry = (connection: ServerIdentity): void => {
    // Nothing is known any more of what was waiting or running.
    change({ connection, activities: state.activities.filter(isOver) });
    setTimeout(() => attempt === attempts && void connect(), RETRY_MS);
  };
  source?.close();
  // A tab that is opened in the background still needs its first update.
  if (document.hidden && state.revision !== undefined) return;
  const identity = attempt === 1 ? 'ours' : await identifyServer();
  if (attempt !== attempts) return;
  if (identity !== 'ours') {
    retry(identity);
    return;
  }
  const own = new EventSource('api/live');
  source = own;
  own.addEventListener('message', ({ data }: MessageEvent<string>) => {
    receive(JSON.parse(data) as LiveUpdate);
    if (document.hidden) own.close();
  });
  own.addEventListener('error', () => {
    own.close();
    retry('none');
  });
}

export function startLive(): void {
  document.addEventListener('visibilitychange', () => void connect());
  void connect();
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
