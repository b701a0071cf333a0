// Rankings and trends read many results. Each is worked out once for a revision, in a child of the lowest priority.
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { UserError } from '../../common/errors/user-error.ts';
import { type JobCommand, type QueryJob, type QueryReply, startJob } from './job.ts';

const ANSWERS_KEPT = 30;

export class SlowQueries {
  readonly #oneAtATime = pLimit(1);
  readonly #launch: JobCommand;
  readonly #answers = new LRUCache<string, QueryReply>({ max: ANSWERS_KEPT });
  readonly #closing = new AbortController();

  constructor(launch: JobCommand) {
    this.#launch = launch;
  }

  /** A query is not worked out if its page has moved on before its turn comes. */
  answer(job: QueryJob, revision: string, wanted: AbortSignal): Promise<QueryReply> {
    const key = JSON.stringify([revision, job]);
    const known = this.#answers.get(key);
    if (known) return Promise.resolve(known);
    return this.#oneAtATime(async () => {
      if (wanted.aborted || this.#closing.signal.aborted)
        throw new UserError('cancelled', 'it is no longer wanted');
      const reply = this.#answers.get(key) ?? (await this.#ask(job));
      if ('answer' in reply) this.#answers.set(key, reply);
      return reply;
    });
  }

  close(): void {
    this.#closing.abort();
  }

  #ask(job: QueryJob): Promise<QueryReply> {
    return new Promise((resolve, reject) => {
      const kill = (): boolean => child.kill('SIGKILL');
      const child = startJob(this.#launch, job, resolve, (how) => {
        this.#closing.signal.removeEventListener('abort', kill);
        reject(new UserError('system', `the ${job.kind} could not be worked out: ${how}`));
      });
      this.#closing.signal.addEventListener('abort', kill);
    });
  }
}
