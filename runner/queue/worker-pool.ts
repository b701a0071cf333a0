// Tracks a queue's workers for one command: which are present, what each has built, and which have room.
import { nowMs } from '../../common/async/clock.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { plural } from '../../common/text/printable.ts';
import type { Contents } from '../../model/content.ts';
import type { Connection } from './connection.ts';
import { differencesAmong, whyNotBuilt } from './differences.ts';
import type { PackedKit } from './kit.ts';
import { type QueuedJob, type Request, SCHEMA } from './messages.ts';
import { listWorkers, readPresence } from './presence.ts';
import { type BuildAnswer, RemoteWorker } from './remote-worker.ts';
import { type Answer, RequestTracker } from './request-tracker.ts';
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
  readonly #kits = new Map<string, PackedKit>();
  readonly #warned = new Set<string>();
  readonly #kitsOf = new WeakMap<AbortController, string[]>();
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
    this.#kits.clear();
    clearTimeout(this.#rebalancing);
    this.#waiting.close();
    return this.#tracker.close();
  }

  /**
   * Builds on every worker, and returns their responses. One that joins later builds before it takes a case.
   */
  build(kit: PackedKit, signal: AbortSignal): Promise<[RemoteWorker, BuildAnswer][]> {
    this.#kits.set(kit.hash, kit);
    this.#update();
    return this.#waiting.until(() => {
      const { present } = this;
      if (present.length === 0) return this.#noWorkerError([]);
      if (present.some(({ isBuilding }) => isBuilding)) return undefined;
      return present.flatMap((worker): [RemoteWorker, BuildAnswer][] => {
        const build = worker.buildOf(kit.hash);
        return build ? [[worker, build]] : [];
      });
    }, signal);
  }

  /** Makes one attempt, on the least busy worker that can run all the jobs. */
  async run(jobs: QueuedJob[], contents: Contents, signal: AbortSignal): Promise<[RemoteWorker, Answer]> {
    const kits = jobs.map(({ kit }) => kit);
    const place = new AbortController();
    const worker = await this.#waiting.until(() => this.#claim(kits, place), signal);
    const cancel = (): void => place.abort(signal.reason);
    signal.addEventListener('abort', cancel);
    this.#kitsOf.set(place, kits);
    try {
      signal.throwIfAborted();
      const sentAt = nowMs();
      const answer = await this.#ask(worker, { schema: SCHEMA, kind: 'run', jobs }, contents, place.signal);
      if (answer.kind === 'ran')
        worker.noteTimes(answer.tookMs, nowMs() - sentAt - answer.tookMs - answer.waitedMs);
      if (answer.kind === 'unable') for (const kit of kits) worker.builds.set(kit, answer);
      return [worker, answer];
    } catch (error) {
      if (signal.aborted || !place.signal.aborted) throw error;
      return [worker, { kind: 'cut', reason: 'it was moved to an idle worker' }];
    } finally {
      signal.removeEventListener('abort', cancel);
      worker.given.delete(place);
      this.#waiting.review();
      this.#rebalancing ??= setTimeout(() => this.#rebalance(), IDLE_BEFORE_MOVING_MS).unref();
    }
  }

  #able(kits: string[]): RemoteWorker[] {
    return this.present.filter((worker) =>
      kits.every((kit) => (worker.buildOf(kit)?.kind ?? 'built') === 'built'),
    );
  }

  #claim(kits: string[], place: AbortController): RemoteWorker | UserError | undefined {
    const able = this.#able(kits);
    if (able.length === 0) return this.#noWorkerError(kits);
    const crowding = ({ load, presence }: RemoteWorker): number => load / presence.slots;
    const [chosen] = able
      .filter((worker) => worker.load < worker.capacity && !worker.isBuilding)
      .toSorted((left, right) => crowding(left) - crowding(right));
    chosen?.given.add(place);
    return chosen;
  }

  /**
   * Withdraws one group that waits at a busy worker while another has a free slot. That triggers the next
   * call.
   */
  #rebalance(): void {
    this.#rebalancing = undefined;
    const hasFreeSlot = ({ load, presence, isBuilding }: RemoteWorker): boolean =>
      load < presence.slots && !isBuilding;
    this.present
      .map(({ waiting }) => waiting)
      .find((place) => place && this.#able(this.#kitsOf.get(place) ?? []).some(hasFreeSlot))
      ?.abort();
  }

  #noWorkerError(kits: string[]): UserError {
    const { outage, address } = this.#connection;
    if (outage) return outage;
    const [worker] = this.present;
    const build = kits.map((kit) => worker?.buildOf(kit)).find((answer) => answer?.kind !== 'built');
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
    request: Request,
    contents: Contents,
    signal?: AbortSignal,
  ): Promise<Answer> {
    // The worker may have left since it was chosen.
    if (!worker.isPresent) return { kind: 'cut', reason: 'its worker had left' };
    const answer = await this.#tracker.ask(worker.id, request, contents, signal);
    if (answer.kind === 'gone') this.#lose(worker);
    return answer;
  }

  async #buildOn(worker: RemoteWorker, { hash, contents }: PackedKit): Promise<void> {
    worker.builds.set(hash, 'building');
    for (let attempt = 1; ; attempt++) {
      const answer = await this.#ask(worker, { schema: SCHEMA, kind: 'build', kit: hash }, contents);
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
    this.#tracker.lose({ kind: 'gone', reason: `worker ${worker.name} was lost` }, worker.id);
  }

  /** Gives up on all requests after a lost connection, as Redis may have dropped any of them. */
  #loseAll(): void {
    const { present } = this;
    const reason = `the connection to ${this.#connection.address.shown} is lost`;
    if (present.length > 0) this.#options.warn(`${reason}; the cases under way will run again`);
    for (const worker of present) worker.isPresent = false;
    this.#tracker.lose({ kind: 'cut', reason });
  }

  #update(): void {
    const { present } = this;
    const kits = [...this.#kits.values()];
    for (const worker of present) {
      for (const kit of kits.filter(({ hash }) => !worker.builds.has(hash)))
        this.#buildOn(worker, kit).catch((error: unknown) => this.#waiting.failAll(error));
    }
    if (!present.some(({ isBuilding }) => isBuilding))
      for (const message of differencesAmong(present, kits)) this.#warnOnce(message);
    this.#waiting.review();
    this.#rebalance();
  }

  #warnOnce(message: string): void {
    if (!this.#warned.has(message)) this.#options.warn(message);
    this.#warned.add(message);
  }
}
