// The child's side of a job.
import { once } from 'node:events';
import { constants, setPriority } from 'node:os';
import { addOutcome, Session } from '../../api/index.ts';
import { whenAborted } from '../../common/async/when-aborted.ts';
import { errorJson } from '../../reports/json/errors.ts';
import { reportEverySecond } from '../../reports/progress/activity.ts';
import { applyEvent } from '../../reports/progress/apply-event.ts';
import type { JobCommand, OperationJob, Order, QueryJob, QueryReply } from './job.ts';
import { rankingPage, trendPage } from './views/rankings.ts';

/** The parent may be gone, which is no reason to lose results. */
function reply(message: unknown): Promise<void> {
  return new Promise((resolve) => process.send?.(message, () => resolve()));
}

/** Plans the operation at once, from the files as they are now. The first reply tells that it waits, or why it cannot. */
async function operate(
  session: Session,
  { kind, options, activity, root }: OperationJob & Pick<JobCommand, 'root'>,
  signal: AbortSignal,
  turn: Promise<unknown>,
): Promise<void> {
  let stopReporting: (() => void) | undefined;
  let sent = Promise.resolve();
  const report = (): void => void (sent = reply(activity));
  const waitOnce = async (): Promise<void> => {
    report();
    await Promise.race([turn, whenAborted(signal)]);
    signal.throwIfAborted();
    Object.assign(activity, { status: 'running', startedAt: Date.now() });
    stopReporting = reportEverySecond(activity, report);
  };
  let waiting: Promise<void> | undefined;
  const awaitTurn = (): Promise<void> => (waiting ??= waitOnce());
  // What is left to resume depends on the operations before this one.
  if ('resume' in options) await awaitTurn().catch(() => {});
  const operation = session.start(kind, options, { signal, awaitTurn });
  await operation.events.follow((event) => applyEvent(activity, event));
  await addOutcome(root, activity, operation.findings);
  (stopReporting ?? report)();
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
  const starting = new AbortController();
  // Two messages may arrive in one tick, so the listener for orders is there from the start.
  process.addListener('message', (order) => {
    if (order === ('start' satisfies Order)) starting.abort();
    if (order === ('stop' satisfies Order)) stopping.abort();
  });
  process.once('disconnect', () => stopping.abort());
  const [job] = (await once(process, 'message')) as [(OperationJob | QueryJob) & Pick<JobCommand, 'root'>];
  const signal = AbortSignal.any([interrupt, stopping.signal]);
  if ('activity' in job) await operate(session, job, signal, whenAborted(starting.signal));
  else await reply(await answer(session, job));
  // Left to close with the process: after a disconnect from this side, the parent's `close` event is not certain.
  process.channel?.unref();
}
