// Takes posts from a browser extension on this machine, and from no web page.
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { readLimited } from '../../common/async/read-limited.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { listenOnLoopback, type LoopbackServer } from '../../common/loopback-server.ts';
import { quote } from '../../common/text/printable.ts';
import { formatBytes, MIB } from '../../common/text/units.ts';

const MAX_BODY_BYTES = 16 * MIB;
const MAX_CONNECTIONS = 32;
const REQUEST_TIMEOUT_MS = 10_000;
const OWN_HOST = /^(localhost|127\.0\.0\.1)(:\d+)?$/i;
const EXTENSION_ORIGIN = /^(chrome|moz|safari-web)-extension:\/\/[\w-]+$/;
const JSON_TYPE = /^application\/json\s*(;|$)/i;

export interface Handlers {
  /** Called with one body at a time. It throws a `UserError` to refuse the body. */
  receive(body: Buffer): Promise<void>;
  refused(error: UserError): void;
}

class RefusedRequest extends UserError {
  readonly status: number;

  constructor(status: number, reason: string) {
    super('import', `refused a request: ${reason}`);
    this.status = status;
  }
}

/**
 * A page's post carries its Origin. A page whose own name has been pointed at this machine shows in Host. And a page
 * may only send JSON after a preflight, which is never granted.
 */
function checkSender({
  method,
  headers: { host = '', origin, 'content-type': type = '' },
}: IncomingMessage): void {
  if (!OWN_HOST.test(host)) throw new RefusedRequest(403, `it is addressed to ${quote(host)}`);
  if (origin !== undefined && !EXTENSION_ORIGIN.test(origin))
    throw new RefusedRequest(403, `it comes from the web page ${quote(origin)}`);
  if (method !== 'POST') throw new RefusedRequest(405, 'it is not a POST');
  if (!JSON_TYPE.test(type)) throw new RefusedRequest(415, 'its Content-Type is not application/json');
}

async function readBody(request: IncomingMessage): Promise<Buffer> {
  // The request stays open, so that the refusal can be sent.
  const body = await readLimited(request.iterator({ destroyOnReturn: false }), MAX_BODY_BYTES).catch(() => {
    throw new RefusedRequest(400, 'it was cut short');
  });
  if (body) return body;
  request.resume();
  throw new RefusedRequest(413, `it is above the limit of ${formatBytes(MAX_BODY_BYTES)}`);
}

/** Closing the server waits for a problem that is being written. */
export async function listenOn(port: number, handlers: Handlers): Promise<LoopbackServer> {
  let queue: Promise<unknown> = Promise.resolve();
  const answer = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    try {
      checkSender(request);
      const body = await readBody(request);
      const received = queue.then(() => handlers.receive(body));
      queue = received.catch(() => {});
      await received;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      handlers.refused(error);
      response.writeHead(error instanceof RefusedRequest ? error.status : 422, { connection: 'close' });
    }
    response.end();
  };
  const server = createServer({ requestTimeout: REQUEST_TIMEOUT_MS }, (...call) => void answer(...call));
  server.maxConnections = MAX_CONNECTIONS;
  const hint =
    'Choose another with --port. The extension also posts to 1327, 4244, 6174, 10042, 10045 and 27121.';
  const listening = await listenOnLoopback(server, port, (message) => new UserError('import', message, hint));
  return { ...listening, close: () => listening.close().finally(() => queue) };
}
