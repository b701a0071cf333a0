// The child's side of a job.
import { once } from 'node:events';
import { constants, setPriority } from 'node:os';
import { Session } from '../../api/index.ts';
import { errorJson } from '../../reports/json/errors.ts';
import { reportEverySecond } from '../../reports/progress/activity.ts';
import { applyEvent } from '../../reports/progress/apply-event.ts';
import type { OperationJob, QueryJob, QueryReply } from './job.ts';
import { rankingPage, trendPage } from './views/rankings.ts';

/** The parent may be gone, which is no reason to lose results. */
function reply(message: unknown): Promise<void> {
  return new Promise((resolve) => process.send?.(message, () => resolve()));
}

async function operate(
  session: Session,
  { kind, options, activity }: OperationJob,
  signal: AbortSignal,
): Promise<void> {
  let sent = Promise.resolve();
  const stopReporting = reportEverySecond(activity, (latest) => void (sent = reply(latest)));
  await session.start(kind, options, { signal }).events.follow((event) => applyEvent(activity, event));
  stopReporting();
  await sent;
}

async function answer(session: Session, job: QueryJob): Promise<QueryReply> {
  // A solution that is being timed goes first.
  setPriority(constants.priority.PRIORITY_LOW);
  try {
    return {
      answer: await (job.kind === 'ranking'
        ? rankingPage(session, job.query)
        : trendPage(session, job.query)),
    };
  } catch (error) {
    return { error: errorJson(error) };
  }
}

export async function serveJob(session: Session, interrupt: AbortSignal): Promise<void> {
  const stopping = new AbortController();
  const stop = (): void => stopping.abort();
  // Two messages may arrive in one tick, so the listener for the second is there from the start.
  let messages = 0;
  process.addListener('message', () => ++messages > 1 && stop());
  process.once('disconnect', stop);
  const [job] = (await once(process, 'message')) as [OperationJob | QueryJob];
  if ('activity' in job) await operate(session, job, AbortSignal.any([interrupt, stopping.signal]));
  else await reply(await answer(session, job));
  // Left to close with the process: after a disconnect from this side, the parent's `close` event is not certain.
  process.channel?.unref();
}
