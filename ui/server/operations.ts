// The operations that the page has asked for. Each has a process from the moment that it is asked for, which holds the
// sources as they were then. One runs at a time, and none beside a terminal's command.
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { UserError } from '../../common/errors/user-error.ts';
import type { ErrorJson } from '../../reports/json/types/parts.ts';
import { type Activity, isOver, isUnderWay } from '../../reports/progress/activity.ts';
import { type JobCommand, type OperationJob, type Order, startJob } from './job.ts';

const MAX_WAITING = 20;
const FINISHED_KEPT = 10;

interface Asked {
  /** The activity is replaced, never changed. */
  activity: Activity;
  child: ChildProcess;
  /** The child has found nothing wrong with the request. Until then the operation is not listed. */
  isAccepted: boolean;
}

function endedEarly(how: string): ErrorJson {
  const hint = 'The cases that had finished are in the history.';
  return { code: 'system', message: `its process ended early: ${how}`, hint, option: null };
}

function tell({ child }: Asked, order: Order): void {
  if (child.connected) child.send(order);
}

export class OperationQueue {
  readonly #launch: JobCommand;
  readonly #onChange: () => void;
  /** The operations by id, in the order of their requests. */
  readonly #asked = new Map<string, Asked>();
  /** The operations whose process has not ended. */
  readonly #alive = new Set<Asked>();
  #running: Asked | undefined;

  constructor(launch: JobCommand, onChange: () => void) {
    this.#launch = launch;
    this.#onChange = onChange;
  }

  get activities(): Activity[] {
    return [...this.#asked.values()].flatMap(({ activity, isAccepted }) => (isAccepted ? activity : []));
  }

  get isBusy(): boolean {
    return this.#running !== undefined;
  }

  /** Resolves once the operation is planned, with its error if it cannot run. */
  add(job: OperationJob): Promise<ErrorJson | null> {
    if (this.#waiting().length >= MAX_WAITING)
      throw new UserError(
        'invalid-value',
        `${MAX_WAITING} operations are waiting already`,
        'Remove one first.',
      );
    for (const { id } of this.activities.filter(isOver).slice(0, -FINISHED_KEPT)) this.#asked.delete(id);
    const activity: Activity = { ...job.activity, status: 'queued' };
    return new Promise((resolve) => {
      const update = (latest: Activity): void => {
        if (!own.isAccepted && latest.error) this.#asked.delete(activity.id);
        own.isAccepted = true;
        resolve(latest.error);
        this.#change(own, isOver(latest) ? latest : { ...latest, status: own.activity.status });
      };
      const child = startJob(this.#launch, { ...job, activity }, update, (how) => {
        this.#alive.delete(own);
        if (this.#running === own) this.#running = undefined;
        const failure = { status: 'failed', stage: '', error: endedEarly(how) } as const;
        update(isOver(own.activity) ? own.activity : { ...own.activity, ...failure });
      });
      const own: Asked = { activity, child, isAccepted: false };
      this.#asked.set(activity.id, own);
      this.#alive.add(own);
    });
  }

  /** Stops an operation that runs, and takes any other off the list. */
  stop(id: string): void {
    const own = this.#asked.get(id);
    if (!own) throw new UserError('invalid-value', 'the dashboard did not start that operation');
    tell(own, 'stop');
    if (!isUnderWay(own.activity)) this.#asked.delete(id);
    this.#change(own, isUnderWay(own.activity) ? { status: 'stopping' } : {});
  }

  startNext(): void {
    const [next] = this.#waiting();
    if (!next?.isAccepted || this.#running) return;
    this.#running = next;
    next.activity = { ...next.activity, status: 'running', startedAt: Date.now() };
    tell(next, 'start');
  }

  async close(): Promise<void> {
    const ends = [...this.#alive].map(({ child }) => once(child, 'close'));
    for (const id of [...this.#asked.keys()].toReversed()) this.stop(id);
    await Promise.allSettled(ends);
  }

  #waiting(): Asked[] {
    return [...this.#asked.values()].filter(({ activity }) => activity.status === 'queued');
  }

  #change(own: Asked, change: Partial<Activity>): void {
    own.activity = { ...own.activity, ...change };
    this.#onChange();
  }
}
