// The dashboard's server: on loopback, behind the guard, until it is closed.
import { randomBytes } from 'node:crypto';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { readClient, Session, type SessionOptions } from '../../api/index.ts';
import { optionError, UserError } from '../../common/errors/user-error.ts';
import { listenOnLoopback } from '../../common/loopback-server.ts';
import { KIB } from '../../common/text/units.ts';
import { errorJson } from '../../reports/json/errors.ts';
import { type Access, guard } from './guard.ts';
import type { JobCommand } from './job.ts';
import { Live } from './live.ts';
import { apiRoutes, type Services } from './routes.ts';
import { SlowQueries } from './slow-queries.ts';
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
  /** The port, or 0 for any free one. */
  port: number;
  /** Is called with errors that are arbiter's own bugs. */
  onBug: (error: unknown) => void;
}

export interface Dashboard {
  address: string;
  /** Stops the operation that is under way, and waits for it. */
  close(): Promise<void>;
}

function createApp(access: Access, services: Services, onBug: DashboardOptions['onBug']): Hono {
  const { script, style } = readClient('dashboard');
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

export async function startDashboard(options: DashboardOptions): Promise<Dashboard> {
  const server = createServer();
  const { port, close } = await listenOnLoopback(server, options.port, (message) =>
    optionError('port', message, 'Choose another, or 0 for any free one.'),
  );
  const access = { secret: randomBytes(16).toString('hex'), nonce: randomBytes(16).toString('hex'), port };
  // The session starts from the root, where the page's paths and commands start.
  const session = new Session({ cwd: options.root, env: options.env });
  const live = new Live(options);
  const slowQueries = new SlowQueries(options);
  const results = new Results(session, () => live.revision, access.nonce);
  const visualisers = new Visualisers(session);
  const app = createApp(access, { session, live, slowQueries, results, visualisers }, options.onBug);
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  server.on('request', (request, response) => void listener(request, response));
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
