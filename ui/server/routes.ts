// Everything under api/. A GET reads, and a POST changes or runs something.
import * as path from 'node:path';
import { type Context, Hono } from 'hono';
import { streamSSE } from 'hono/streaming';
import { type RunningOperation, Session } from '../../api/index.ts';
import { hasCode, UserError } from '../../common/errors/user-error.ts';
import { paramSettings } from '../../model/runs/params.ts';
import { asBuilt, type RunHeader } from '../../model/runs/records.ts';
import { diffVersions, filesOfVersion } from '../../reports/text/source-diff.ts';
import { describeApplied } from '../../reports/text/tuning/applying.ts';
import type { Answers } from '../protocol.ts';
import type { QueryJob } from './job.ts';
import type { Live } from './live.ts';
import { parse, type Sent, type SHAPES } from './requests.ts';
import type { SlowQueries } from './slow-queries.ts';
import { jobFor } from './start.ts';
import { commandsView, versionsView, workspaceView } from './views/lists.ts';
import type { Results } from './views/results.ts';
import type { Visualisers } from './visualisers.ts';

export interface Services {
  session: Session;
  live: Live;
  slowQueries: SlowQueries;
  results: Results;
  visualisers: Visualisers;
}

async function bodyOf(context: Context): Promise<unknown> {
  return context.req.json().catch((error: unknown) => {
    throw error instanceof SyntaxError ? new UserError('invalid-value', 'the request is not JSON') : error;
  });
}

async function withWarnings<Findings>(
  operation: RunningOperation<Findings, unknown>,
): Promise<[Findings, string[]]> {
  const warnings: string[] = [];
  for await (const event of operation.events) if (event.type === 'warning') warnings.push(event.message);
  return [await operation.findings, warnings];
}

function addQueries(app: Hono, { session, live, slowQueries, results }: Services): void {
  const query = <Name extends keyof Answers>(
    name: Name,
    answer: (given: Record<string, string>) => Promise<Answers[Name]>,
  ): unknown => app.get(name, async (context) => context.json<object>(await answer(context.req.query())));
  const slowly = async (context: Context, job: QueryJob): Promise<Response> => {
    const reply = await slowQueries.answer(job, live.revision, context.req.raw.signal);
    return 'error' in reply ? context.json(reply, 400) : context.json(reply.answer);
  };

  query('workspace', () => workspaceView(session));
  query('versions', async (given) => {
    const view = await versionsView(session, parse('problem', given).problem);
    live.watchSources(view.versions.map((version) => version.path));
    return view;
  });
  query('commands', (given) => {
    const { problem, limit } = parse('commands', given);
    return commandsView(session, problem, limit);
  });
  query('results', (given) => results.view(parse('subject', given)));
  query('evidence', (given) => results.evidence(parse('evidence', given)));
  query('source', async (given) =>
    (await session.ask('sourcesOf', [parse('run', given).run])).flatMap(filesOfVersion),
  );
  query('diff', async (given) => {
    const { base, candidate } = parse('pair', given);
    const [before, after] = await session.ask('sourcesOf', [base, candidate]);
    return before && after ? diffVersions(before, after) : [];
  });
  app.get('ranking', (context) =>
    slowly(context, { kind: 'ranking', query: parse('ranking', context.req.query()) }),
  );
  app.get('trend', (context) =>
    slowly(context, { kind: 'trend', query: parse('trend', context.req.query()) }),
  );
  app.get('stream', async (context) => {
    const bytes = await results.stream(parse('stream', context.req.query()));
    // Whatever a solution wrote, it is shown as text.
    return context.body(new Uint8Array(bytes), 200, { 'Content-Type': 'text/plain; charset=utf-8' });
  });
  app.get('live', (context) =>
    streamSSE(context, async (stream) => {
      const unsubscribe = live.subscribe((update) => void stream.writeSSE({ data: JSON.stringify(update) }));
      await new Promise<void>((resolve) => stream.onAbort(resolve));
      unsubscribe();
    }),
  );
}

function addActions(app: Hono, { session, live, results, visualisers }: Services): void {
  const action = <Shape extends keyof typeof SHAPES>(
    name: string,
    shape: Shape,
    act: (given: Sent<Shape>, origin: string) => Promise<object | void> | void,
  ): unknown =>
    app.post(name, async (context) =>
      context.json((await act(parse(shape, await bodyOf(context)), new URL(context.req.url).origin)) ?? {}),
    );
  const solutionOf = async (id: number): Promise<{ solution: string; run: RunHeader }> => {
    const run = await session.ask('ownRun', id);
    return { solution: `${run.path}@run${id}`, run };
  };

  app.post('start', async (context) => {
    const job = await jobFor(session, parse('start', await bodyOf(context)));
    const error = await live.queue.add(job);
    return error ? context.json({ error }, 400) : context.json({ id: job.activity.id });
  });
  action('stop', 'stop', ({ id }) => live.queue.stop(id));
  action('view', 'view', async (given, origin) => visualisers.open(await results.locate(given), origin));
  action('tag', 'tag', async (given) => {
    const [, warnings] = await withWarnings(session.start('annotate', given));
    live.refresh();
    return { warnings };
  });
  // The page's copy of a note may be out of date, so what is added to and what is replaced is read here.
  action('note', 'note', async ({ run, text, adds }) => {
    const replaced = (await session.ask('storedRun', run)).note ?? '';
    await session.start('annotate', { run, note: adds && replaced ? `${replaced} · ${text}` : text })
      .findings;
    live.refresh();
    return { replaced };
  });
  action('untag', 'tag', async ({ run, tag }) => {
    await session.ask('removeTag', run, tag);
    live.refresh();
  });
  action('forget', 'forget', async (given) => {
    await session.start('forget', given).findings;
    live.refresh();
  });
  action('apply', 'run', async (given) => {
    const { id } = await session.ask('ownRun', given.run);
    const { applied } = await session.start('tune', { apply: true, run: id }).findings;
    live.refresh();
    if (applied?.status === 'written') return { said: describeApplied(applied) };
    throw new UserError('tuning', applied ? describeApplied(applied) : 'that tuning has nothing to apply');
  });
  action('restore', 'run', async (given) => {
    const { solution, run } = await solutionOf(given.run);
    const { files } = await session.start('restore', { solution }).result.catch((error: unknown) => {
      if (!hasCode(error, 'file') || !error.hint?.includes('--out')) throw error;
      throw new UserError(
        'file',
        error.message,
        'Run the file first, which keeps them. Or download this version with Bundle.',
      );
    });
    live.refresh();
    return { files, unwritten: paramSettings(asBuilt(run).params) };
  });
  action('bundle', 'run', async (given) => {
    const { solution, run } = await solutionOf(given.run);
    const [bundle, warnings] = await withWarnings(session.start('bundle', { solution }));
    return { name: path.basename(run.path), base64: bundle.bytes.toString('base64'), warnings };
  });
}

export function apiRoutes(services: Services): Hono {
  const app = new Hono();
  addQueries(app, services);
  addActions(app, services);
  return app;
}
