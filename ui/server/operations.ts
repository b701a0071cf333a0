// The operations that the page has asked for. One runs at a time, and none beside a terminal's command.
import type { ChildProcess } from 'node:child_process';
import { UserError } from '../../common/errors/user-error.ts';
import { type Activity, isOver, isUnderWay } from '../../reports/progress/activity.ts';
import { type JobCommand, type OperationJob, startJob } from './job.ts';

const MAX_WAITING = 20;
const FINISHED_KEPT = 10;

export class OperationQueue {
  readonly #launch: JobCommand;
  readonly #onChange: () => void;
  /** The jobs, in the order of their requests. A job's activity is replaced, never changed. */
  readonly #jobs = new Map<string, OperationJob>();
  #running: { child: ChildProcess; ended: Promise<void> } | undefined;

  constructor(launch: JobCommand, onChange: () => void) {
    this.#launch = launch;
    this.#onChange = onChange;
  }

  get activities(): Activity[] {
    return [...this.#jobs.values()].map(({ activity }) => activity);
  }

  get isBusy(): boolean {
    return this.#running !== undefined;
  }

  add(job: OperationJob): void {
    if (this.activities.filter(({ status }) => status === 'queued').length >= MAX_WAITING)
      throw new UserError(
        'invalid-value',
        `${MAX_WAITING} operations are waiting already`,
        'Remove one first.',
      );
    for (const { id } of this.activities.filter(isOver).slice(0, -FINISHED_KEPT)) this.#jobs.delete(id);
    this.#jobs.set(job.activity.id, job);
    this.#change(job, { status: 'queued' });
  }

  stop(id: string): void {
    const job = this.#jobs.get(id);
    if (!job) throw new UserError('invalid-value', 'the dashboard did not start that operation');
    if (job.activity.status === 'queued') {
      this.#jobs.delete(id);
      this.#onChange();
    } else if (job.activity.status === 'running') {
      this.#running?.child.send('stop');
      this.#change(job, { status: 'stopping' });
    }
  }

  startNext(): void {
    const job = [...this.#jobs.values()].find(({ activity }) => activity.status === 'queued');
    if (!job || this.#running) return;
    job.activity = { ...job.activity, status: 'running', startedAt: Date.now() };
    const onReply = (latest: Activity): void =>
      this.#change(job, isOver(latest) ? latest : { ...latest, status: job.activity.status });
    const child = startJob(this.#launch, job, onReply, (how) => {
      this.#running = undefined;
      const hint = 'The cases that had finished are in the history.';
      const error = {
        code: 'system',
        message: `its process ended early: ${how}`,
        hint,
        option: null,
      } as const;
      this.#change(job, isUnderWay(job.activity) ? { status: 'failed', stage: '', error } : {});
    });
    this.#running = { child, ended: new Promise((resolve) => child.once('close', () => resolve())) };
  }

  async close(): Promise<void> {
    for (const { id } of this.activities.toReversed()) this.stop(id);
    await this.#running?.ended;
  }

  #change(job: OperationJob, change: Partial<Activity>): void {
    job.activity = { ...job.activity, ...change };
    this.#onChange();
  }
}
