// Tracks a queue's workers for one command: which are present, what each has built, and which have room.
import { nowMs } from '../../../common/async/clock.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import { plural } from '../../../common/text/wording.ts';
import type { Contents } from '../../../model/content.ts';
import type { PackedTemplate } from '../job-template.ts';
import { type QueuedJob, type QueueRequest, SCHEMA } from '../messages.ts';
import type { Connection } from '../redis/connection.ts';
import { differencesAmong, whyNotBuilt } from './differences.ts';
import { listWorkers, readPresence } from './presence.ts';
import { type BuildResponse, RemoteWorker } from './remote-worker.ts';
import { RequestTracker, type WorkerResponse } from './request-tracker.ts';
import { WaitList } from './wait-list.ts';

/** The limit on attempts, so that a request which crashes every worker is not retried for ever. */
export const MAX_ATTEMPTS = 5;

/** A freed slot usually gets a new case at once, so rebalancing waits this long. */
const IDLE_BEFORE_MOVING_MS = 20;

export interface WorkerPoolOptions {
  needsSandbox: boolean;
  /** How long to wait when there is no Redis, or no worker that will do. */
  waitLimitMs: number;
  warn: (message: string) => void;
}

export class WorkerPool {
  readonly #connection: Connection;
  readonly #options: WorkerPoolOptions;
  readonly #tracker: RequestTracker;
  readonly #waiting: WaitList;
  /** The workers by id. An incompatible one is null. */
  readonly #workers = new Map<string, RemoteWorker | null>();
  readonly #templates = new Map<string, PackedTemplate>();
  readonly #warned = new Set<string>();

  #rebalancing: NodeJS.Timeout | undefined;

  constructor(connection: Connection, options: WorkerPoolOptions) {
    this.#connection = connection;
    this.#options = options;
    this.#waiting = new WaitList(options.waitLimitMs, options.warn);
    this.#tracker = new RequestTracker(connection, {
      onBeat: () => this.#refreshWorkers(),
      onRefusal: (error) => this.#waiting.failAll(error),
    });
    connection.onLost = () => this.#loseAll();
  }

  get present(): RemoteWorker[] {
    return [...this.#workers.values()].filter((worker): worker is RemoteWorker => worker?.isPresent === true);
  }

  async open(): Promise<void> {
    const warning = await this.#connection.evictionWarning();
    if (warning !== undefined) this.#options.warn(warning);
    await this.#tracker.open();
  }

  close(): Promise<void> {
    this.#templates.clear();
    clearTimeout(this.#rebalancing);
    this.#waiting.close();
    return this.#tracker.close();
  }

  /** Builds on every worker, and returns their responses. A later worker builds before it takes a case. */
  build(template: PackedTemplate, signal: AbortSignal): Promise<[RemoteWorker, BuildResponse][]> {
    this.#templates.set(template.hash, template);
    this.#update();
    return this.#waiting.until(() => {
      const { present } = this;
      if (present.length === 0) return this.#noWorkerError([]);
      if (present.some(({ isBuilding }) => isBuilding)) return undefined;
      return present.flatMap((worker): [RemoteWorker, BuildResponse][] => {
        const build = worker.buildOf(template.hash);
        return build ? [[worker, build]] : [];
      });
    }, signal);
  }

  /** Makes one attempt, on the least busy worker that can run all the jobs. */
  async run(
    jobs: QueuedJob[],
    contents: Contents,
    signal: AbortSignal,
  ): Promise<[RemoteWorker, WorkerResponse]> {
    const templates = jobs.map((job) => job.template);
    const assignment = new AbortController();
    const worker = await this.#waiting.until(() => this.#claim(templates, assignment), signal);
    const cancel = (): void => assignment.abort(signal.reason);
    signal.addEventListener('abort', cancel);

    try {
      signal.throwIfAborted();
      const sentAt = nowMs();
      const answer = await this.#ask(
        worker,
        { schema: SCHEMA, kind: 'run', jobs },
        contents,
        assignment.signal,
      );
      if (answer.kind === 'ran')
        worker.recordTimes(answer.tookMs, nowMs() - sentAt - answer.tookMs - answer.waitedMs);
      if (answer.kind === 'unable') for (const template of templates) worker.builds.set(template, answer);
      return [worker, answer];
    } catch (error) {
      if (signal.aborted || !assignment.signal.aborted) throw error;
      return [worker, { kind: 'withdrawn', reason: 'it was moved to an idle worker' }];
    } finally {
      signal.removeEventListener('abort', cancel);
      worker.assigned.delete(assignment);
      this.#waiting.review();
      this.#rebalancing ??= setTimeout(() => this.#rebalance(), IDLE_BEFORE_MOVING_MS).unref();
    }
  }

  #able(templates: string[]): RemoteWorker[] {
    return this.present.filter((worker) =>
      templates.every((template) => (worker.buildOf(template)?.kind ?? 'built') === 'built'),
    );
  }

  #claim(templates: string[], assignment: AbortController): RemoteWorker | UserError | undefined {
    const able = this.#able(templates);
    if (able.length === 0) return this.#noWorkerError(templates);
    const loadPerSlot = ({ load, presence }: RemoteWorker): number => load / presence.slots;
    const [chosen] = able
      .filter((worker) => worker.load < worker.capacity && !worker.isBuilding)
      .toSorted((left, right) => loadPerSlot(left) - loadPerSlot(right));
    chosen?.assigned.set(assignment, templates);
    return chosen;
  }

  /** Withdraws one group that waits at a busy worker while another has a free slot. */
  #rebalance(): void {
    this.#rebalancing = undefined;
    const hasFreeSlot = ({ load, presence, isBuilding }: RemoteWorker): boolean =>
      load < presence.slots && !isBuilding;
    const [movable] =
      this.present
        .map(({ waiting }) => waiting)
        .find((group) => group && this.#able(group[1]).some(hasFreeSlot)) ?? [];
    movable?.abort();
  }

  #noWorkerError(templates: string[]): UserError {
    const { outage, address } = this.#connection;
    if (outage) return outage;
    const [worker] = this.present;
    const build = templates
      .map((template) => worker?.buildOf(template))
      .find((answer) => answer?.kind !== 'built');
    if (!worker || !build)
      return new UserError(
        'queue',
        `no worker serves ${address.shown}`,
        'Start one: arbiter worker --queue URL',
      );
    const { reason, hint } = whyNotBuilt(build);
    return new UserError('queue', `no worker can run this; on ${worker.name}, ${reason}`, hint);
  }

  async #ask(
    worker: RemoteWorker,
    request: QueueRequest,
    contents: Contents,
    signal?: AbortSignal,
  ): Promise<WorkerResponse> {
    // The worker may have left since it was chosen.
    if (!worker.isPresent) return { kind: 'withdrawn', reason: 'its worker had left' };
    const answer = await this.#tracker.ask(worker.id, request, contents, signal);
    if (answer.kind === 'worker-lost') this.#lose(worker);
    return answer;
  }

  async #buildOn(worker: RemoteWorker, { hash, contents }: PackedTemplate): Promise<void> {
    worker.builds.set(hash, 'building');
    for (let attempt = 1; ; attempt++) {
      const answer = await this.#ask(worker, { schema: SCHEMA, kind: 'build', template: hash }, contents);
      if (answer.kind === 'again' && attempt < MAX_ATTEMPTS) continue;
      if (answer.kind === 'again') worker.builds.set(hash, { ...answer, kind: 'unable', hint: '' });
      else if (answer.kind === 'built' || answer.kind === 'failed' || answer.kind === 'unable')
        worker.builds.set(hash, answer);
      else worker.builds.delete(hash);
      return this.#update();
    }
  }

  async #refreshWorkers(): Promise<void> {
    const living = await listWorkers(this.#connection.redis);
    for (const worker of this.present) if (!living.has(worker.id)) this.#lose(worker);
    for (const [id, text] of living) {
      if (!this.#workers.has(id)) this.#addWorker(id, text);
      const worker = this.#workers.get(id);
      if (worker) worker.isPresent = true;
    }
    this.#update();
  }

  #addWorker(id: string, text: string): void {
    const presence = readPresence(text, this.#options.needsSandbox);
    if (typeof presence === 'string') this.#warnOnce(presence);
    this.#workers.set(id, typeof presence === 'string' ? null : new RemoteWorker(id, presence));
  }

  #lose(worker: RemoteWorker): void {
    if (!worker.isPresent) return;
    worker.isPresent = false;
    if (worker.load > 0)
      this.#options.warn(`worker ${worker.name} is gone; its ${plural(worker.load, 'case')} will run again`);
    this.#tracker.lose({ kind: 'worker-lost', reason: `worker ${worker.name} was lost` }, worker.id);
  }

  /** Gives up on all requests after a lost connection, as Redis may have dropped any of them. */
  #loseAll(): void {
    const { present } = this;
    const reason = `the connection to ${this.#connection.address.shown} is lost`;
    if (present.length > 0) this.#options.warn(`${reason}; the cases under way will run again`);
    for (const worker of present) worker.isPresent = false;
    this.#tracker.lose({ kind: 'withdrawn', reason });
  }

  #update(): void {
    const { present } = this;
    const templates = [...this.#templates.values()];
    for (const worker of present) {
      for (const template of templates.filter(({ hash }) => !worker.builds.has(hash)))
        this.#buildOn(worker, template).catch((error: unknown) => this.#waiting.failAll(error));
    }
    if (!present.some(({ isBuilding }) => isBuilding))
      for (const message of differencesAmong(present, templates)) this.#warnOnce(message);
    this.#waiting.review();
    this.#rebalance();
  }

  #warnOnce(message: string): void {
    if (!this.#warned.has(message)) this.#options.warn(message);
    this.#warned.add(message);
  }
}
