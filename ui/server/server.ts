// The dashboard's server: on loopback, behind the guard, until it is closed.
import { createServer } from 'node:http';
import type { Socket } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { type KeptAccess, readClient, Session, type SessionOptions } from '../../api/index.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { isAnotherUsers } from '../../common/loopback-peer.ts';
import { KIB } from '../../common/text/units.ts';
import { hashValue } from '../../model/content.ts';
import { errorJson } from '../../reports/json/errors.ts';
import { PROOF_PATH } from '../protocol.ts';
import { listenWithAccess } from './access.ts';
import { guard, proofOf } from './guard.ts';
import type { JobCommand } from './job.ts';
import { Live } from './live.ts';
import { apiRoutes, type Services } from './routes.ts';
import { SlowQueries } from './slow-queries.ts';
import { workspaceView } from './views/lists.ts';
import { Results } from './views/results.ts';
import { Visualisers } from './visualisers.ts';

const MAX_BODY_BYTES = 64 * KIB;
const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Arbiter</title>
<link rel="icon" href="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Crect width='16' height='16' rx='4' fill='%230b63b6'/%3E%3Cpath d='M4 8.5l3 3 5-7' fill='none' stroke='%23fff' stroke-width='2'/%3E%3C/svg%3E">
<link rel="stylesheet" href="client.css">
<div id="app"></div>
<noscript>The dashboard needs JavaScript.</noscript>
<script src="client.js"></script>
</html>
`;

export interface DashboardOptions extends JobCommand, Pick<SessionOptions, 'env'> {
  /** The port, or 0 for any free one. By default it is that of the last start. */
  port: number | undefined;
  /** Is called with errors that are arbiter's own bugs. */
  onBug: (error: unknown) => void;
}

export interface Dashboard {
  address: string;
  /** Stops the operation that is under way, and waits for it. */
  close(): Promise<void>;
}

function createApp(
  access: KeptAccess,
  { script, style }: ReturnType<typeof readClient>,
  services: Services,
  onBug: DashboardOptions['onBug'],
): Hono {
  const home = `/${access.secret}`;
  const tooLarge = new UserError('invalid-value', 'the request is too large');
  const app = new Hono();
  app
    .use(guard(access))
    .use(
      bodyLimit({
        maxSize: MAX_BODY_BYTES,
        onError: (context) => context.json({ error: errorJson(tooLarge) }, 413),
      }),
    )
    .get(PROOF_PATH, (context) => context.text(proofOf(context.req.query('challenge') ?? '', access)))
    .get(home, (context) => context.redirect(`${home}/`))
    .get(`${home}/`, (context) => context.html(PAGE))
    .get(`${home}/client.js`, (context) => context.body(script, 200, { 'Content-Type': 'text/javascript' }))
    .get(`${home}/client.css`, (context) => context.body(style, 200, { 'Content-Type': 'text/css' }))
    .route(`${home}/api`, apiRoutes(services))
    .onError((error, context) => {
      if (!(error instanceof UserError)) onBug(error);
      return context.json({ error: errorJson(error) }, error instanceof UserError ? 400 : 500);
    });
  return app;
}

/** Works out the first view's ranking while the browser opens. */
async function rankAhead(session: Session, { revision }: Live, slowQueries: SlowQueries): Promise<void> {
  const [problem] = (await workspaceView(session)).problems;
  if (problem !== undefined)
    await slowQueries.answer({ kind: 'ranking', query: { problem } }, revision, new AbortController().signal);
}

export async function startDashboard(options: DashboardOptions): Promise<Dashboard> {
  const server = createServer();
  const { port, access, close } = await listenWithAccess(server, options.root, options.port);
  const strangers = new WeakSet<Socket>();
  server.on('connection', (socket) => isAnotherUsers(socket, port) && strangers.add(socket));
  // The session starts from the root, where the page's paths and commands start.
  const session = new Session({ cwd: options.root, env: options.env });
  const client = readClient('dashboard');
  const live = new Live(options, hashValue(client));
  const slowQueries = new SlowQueries(options);
  const results = new Results(session, () => live.revision, access.nonce);
  const visualisers = new Visualisers(session);
  const app = createApp(access, client, { session, live, slowQueries, results, visualisers }, options.onBug);
  // A fault is reported when the page asks for the same.
  void rankAhead(session, live, slowQueries).catch(() => {});
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  server.on('request', (request, response) => {
    if (!strangers.has(request.socket)) void listener(request, response);
    else response.writeHead(403, { Connection: 'close' }).end("This dashboard is another user's.\n");
  });
  return {
    address: `http://127.0.0.1:${port}/${access.secret}/`,
    async close() {
      await close();
      slowQueries.close();
      await live.close();
      await session.close();
    },
  };
}
