// Cases that are open in a contest's own visualiser. Each is a `view`, with a server and an origin of its own.
import { type OptionsOf, Session } from '../../api/index.ts';
import type { ViewJson } from '../../reports/json/types/parts.ts';

const MAX_OPEN = 6;

export class Visualisers {
  readonly #session: Session;
  /** The open views, the oldest first. They end when the session is closed. */
  readonly #open: AbortController[] = [];

  constructor(session: Session) {
    this.#session = session;
  }

  /** `embeddedIn` is the origin of the page that may put the visualiser in a frame. */
  async open(options: OptionsOf<'view'>, embeddedIn: string): Promise<ViewJson> {
    const closing = new AbortController();
    this.#open.push(closing);
    for (const old of this.#open.splice(0, this.#open.length - MAX_OPEN)) old.abort();
    const operation = this.#session.start('view', options, { signal: closing.signal, embeddedIn });
    for await (const event of operation.events) if (event.type === 'viewing') return event;
    return operation.result;
  }
}
