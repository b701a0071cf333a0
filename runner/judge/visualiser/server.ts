// Serves one case in a page that is not trusted.
//
// - The server holds that case and the page's own files in memory. It has no way to the disk or the history.
// - The page's policy lets it load from its own origin only. No policy of its own can stop a page from navigating to
//   an address with the case in it, so it lies in a sandboxed frame, and the policy of the page around it does that.
// - Those two have different origins, 127.0.0.1 and localhost, so that the inner one cannot script the outer.
// - Any other Host is refused, against DNS rebinding, and a random key keeps out this machine's other users.
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import * as path from 'node:path';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { html } from 'hono/html';
import { optionError } from '../../../common/errors/user-error.ts';
import { listenOnLoopback } from '../../../common/loopback-server.ts';
import { type PageFields, withFieldsFilled } from './fill-in.ts';
import { ASSET_TYPES, pathOf, type WebVisualiser } from './site.ts';

const KEY = 'arbiter-key';
const SANDBOX = 'allow-scripts allow-same-origin allow-downloads allow-modals';
const COMMON_HEADERS = {
  'Cache-Control': 'no-store',
  // This covers what no content security policy does: preconnect and WebRTC.
  'Connection-Allowlist': '(response-origin); webrtc=block',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'X-DNS-Prefetch-Control': 'off',
};

export interface ServeOptions {
  site: WebVisualiser;
  /** The case to fill in. Left out for a page that is a picture of the case already. */
  fields?: PageFields | undefined;
  title: string;
  /** The port to listen on. By default, any free one. */
  port?: number | undefined;
  /** The one origin that may put the page in a frame. */
  embeddedIn?: string | undefined;
  /** Called when the page asks for a script or another asset that the copy lacks. */
  onMissing?: (file: string) => void;
}

export interface VisualiserServer {
  /** The address to open in a browser. */
  url: string;
  close(): Promise<void>;
}

interface Addresses {
  outer: URL;
  inner: URL;
}

function outerApp({ title, embeddedIn }: ServeOptions, { outer, inner }: Addresses): Hono {
  const policy = `default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-src ${inner.origin}; frame-ancestors ${embeddedIn ?? "'none'"}`;
  const page = html`<!doctype html>
    <title>${title}</title>
    <link rel="icon" href="data:," />
    <body style="margin: 0; height: 100vh; display: grid; grid-template-rows: auto 1fr">
      <header style="padding: 6px 8px; font: 14px system-ui; color: #fff; background: #234">${title}</header>
      <iframe
        title="Visualiser"
        sandbox="${SANDBOX}"
        src="${inner.href}"
        style="border: 0; width: 100%; height: 100%"
      ></iframe>
    </body>`;
  const app = new Hono();
  app.get('/', (context) =>
    context.req.query(KEY) === outer.searchParams.get(KEY)
      ? context.html(page, 200, { 'Content-Security-Policy': policy })
      : context.text('Open the whole address that arbiter printed.', 403),
  );
  return app;
}

function innerApp({ site, fields, onMissing, embeddedIn }: ServeOptions, { outer, inner }: Addresses): Hono {
  const policy = [
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:",
    "frame-src 'none'; object-src 'none'; base-uri 'self'; form-action 'none'",
    `frame-ancestors ${[outer.origin, embeddedIn ?? []].flat().join(' ')}; sandbox ${SANDBOX}`,
  ].join('; ');
  const headers = { ...COMMON_HEADERS, 'Content-Security-Policy': policy };
  const page = fields ? withFieldsFilled(site.html, fields) : site.html;
  const app = new Hono();
  app.get('*', (context) => {
    // A service worker would stay, and see the next case that is served on this port.
    if (context.req.header('Service-Worker') !== undefined) return context.text('No service workers.', 403);
    const file = pathOf(new URL(context.req.url));
    if (file === pathOf(inner) && context.req.query(KEY) === inner.searchParams.get(KEY)) {
      // Opened in a tab of its own, the page would escape the outer page's policy.
      if (context.req.header('Sec-Fetch-Dest') === 'document') return context.redirect(outer.href);
      return context.html(page, 200, { ...headers, 'Clear-Site-Data': '"storage"' });
    }
    const [bytes, type] = [site.files.get(file), ASSET_TYPES[path.extname(file).slice(1)]];
    if (bytes && type) return context.body(new Uint8Array(bytes), 200, { ...headers, 'Content-Type': type });
    if (type) onMissing?.(file);
    return context.text('Not found.', 404, headers);
  });
  return app;
}

export async function serveVisualiser(options: ServeOptions): Promise<VisualiserServer> {
  const server = createServer();
  const { port, close } = await listenOnLoopback(server, options.port ?? 0, (message) =>
    optionError('port', message),
  );
  const outer = new URL(`http://127.0.0.1:${port}/`);
  const inner = new URL(`http://localhost:${port}${options.site.page}`);
  const key = randomUUID();
  for (const address of [outer, inner]) address.searchParams.set(KEY, key);
  const apps = new Map([
    [outer.host, outerApp(options, { outer, inner })],
    [inner.host, innerApp(options, { outer, inner })],
  ]);
  const listener = getRequestListener(
    (request) =>
      apps.get(request.headers.get('Host') ?? '')?.fetch(request) ??
      new Response('Wrong host.', { status: 403 }),
    { overrideGlobalObjects: false },
  );
  server.on('request', (request, response) => void listener(request, response));
  return { url: outer.href, close };
}
