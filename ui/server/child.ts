// The child's side of a job.
import { once } from 'node:events';
import { constants, setPriority } from 'node:os';
import { ActivityTracker } from '../../api/session/activity/tracker.ts';
import type { Core } from '../../api/session/core.ts';
import { errorJson } from '../../api/session/operation.ts';
import type { OperationJob, QueryJob, QueryReply } from './job.ts';
import { rankingView, trendView } from './views/rankings.ts';

/** The parent may be gone, which is no reason to lose results. */
function reply(message: unknown): Promise<void> {
  return new Promise((resolve) => process.send?.(message, () => resolve()));
}

async function operate(
  arbiter: Core,
  { kind, options, activity }: OperationJob,
  signal: AbortSignal,
): Promise<void> {
  let sent = Promise.resolve();
  const tracker = new ActivityTracker(activity, (latest) => void (sent = reply(latest)));
  for await (const event of arbiter[kind](options, { signal, omitsRuns: true }).events) tracker.update(event);
  await sent;
}

async function answer(arbiter: Core, job: QueryJob): Promise<QueryReply> {
  // A solution that is being timed goes first.
  setPriority(constants.priority.PRIORITY_LOW);
  try {
    return {
      answer: await (job.kind === 'ranking'
        ? rankingView(arbiter, job.query)
        : trendView(arbiter, job.query)),
    };
  } catch (error) {
    return { error: errorJson(error) };
  }
}

export async function serveJob(arbiter: Core, interrupt: AbortSignal): Promise<void> {
  const stopping = new AbortController();
  const stop = (): void => stopping.abort();
  // Two messages may arrive in one tick, so the listener for the second is there from the start.
  let messages = 0;
  process.addListener('message', () => ++messages > 1 && stop());
  process.once('disconnect', stop);
  const [job] = (await once(process, 'message')) as [OperationJob | QueryJob];
  if ('activity' in job) await operate(arbiter, job, AbortSignal.any([interrupt, stopping.signal]));
  else await reply(await answer(arbiter, job));
  // Left to close with the process: after a disconnect from this side, the parent's `close` event is not certain.
  process.channel?.unref();
}
