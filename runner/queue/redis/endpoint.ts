// A worker's or a command's end of the queue: its own BullMQ queue for incoming messages, and a heartbeat.
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue, Worker } from 'bullmq';
import { getOrAdd } from '../../../common/collections.ts';
import type { Connection } from './connection.ts';
import { HEARTBEAT_MS, keys, LEASE_MS, MESSAGE_MS, PREFIX, renew } from './keys.ts';

const CLOSE_TIMEOUT_MS = 1500;
const OUTBOX_OPTIONS = { prefix: PREFIX, skipMetasUpdate: true, skipVersionCheck: true };
const KEEP_NOTHING = { removeOnComplete: true, removeOnFail: true };

export interface EndpointOptions {
  role: 'worker' | 'command';
  /** The description that each heartbeat publishes. */
  presence: object;
  concurrency: number;
  receive: (id: string, message: unknown) => Promise<void> | void;
  onBeat?: () => Promise<unknown>;
  onError: (error: unknown) => void;
}

export class Endpoint {
  readonly id: string;
  readonly #connection: Connection;
  readonly #options: EndpointOptions;
  readonly #inbox: Worker;
  readonly #outboxes = new Map<string, Queue>();
  readonly #closing = new AbortController();

  constructor(connection: Connection, options: EndpointOptions) {
    this.id = `${options.role}-${randomBytes(8).toString('hex')}`;
    this.#connection = connection;
    this.#options = options;
    this.#inbox = new Worker(this.id, async ({ id = '', data }) => this.#take(id, data), {
      connection: connection.redis,
      prefix: PREFIX,
      concurrency: options.concurrency,
      autorun: false,
      // BullMQ's check would print its own warning about the eviction policy.
      skipVersionCheck: true,
      // A message stalls if the connection breaks during delivery. It is then delivered again.
      lockDuration: LEASE_MS,
      stalledInterval: LEASE_MS / 2,
      maxStalledCount: Number.MAX_SAFE_INTEGER,
      runRetryDelay: HEARTBEAT_MS,
      drainDelay: 3,
    });
    // BullMQ recovers from its errors, and the connection reports their cause.
    this.#inbox.on('error', () => {});
  }

  async open(): Promise<void> {
    await this.#sendHeartbeat();
    this.#inbox.run().catch(this.#options.onError);
    void this.#keepSendingHeartbeats();
  }

  /** Sends a message, unless its id is already queued. Returns false if the recipient has gone. */
  async send(to: string, id: string, message: object): Promise<boolean> {
    const { redis } = this.#connection;
    await this.#outbox(to).add('message', message, { jobId: id, ...KEEP_NOTHING });
    const [isThere] = await Promise.all([
      redis.exists(keys.presence(to)),
      renew(redis, [keys.message(to, id), ...keys.queue(to)], MESSAGE_MS),
    ]);
    if (!isThere) await this.withdraw(to, id);
    return isThere === 1;
  }

  /** Removes a queued message, unless it is already being handled. */
  async withdraw(to: string, id: string): Promise<void> {
    await this.#outbox(to).remove(id);
    await renew(this.#connection.redis, keys.queue(to), MESSAGE_MS);
  }

  forget(endpointId: string): void {
    void this.#outboxes
      .get(endpointId)
      ?.close()
      .catch(() => {});
    this.#outboxes.delete(endpointId);
  }

  /** Waits briefly for `pendingWrites`, removes this endpoint's keys, and closes the connection. */
  async close(pendingWrites?: Promise<unknown>): Promise<void> {
    this.#closing.abort();
    const { redis, outage } = this.#connection;
    const stopped = this.#inbox.close(true);
    const leave = async (): Promise<void> => {
      await Promise.all([
        redis.del(keys.presence(this.id)),
        redis.srem(keys.workers, this.id),
        pendingWrites,
        stopped,
      ]);
      await this.#outbox(this.id).obliterate({ force: true });
    };
    await Promise.race([
      leave().catch(() => {}),
      sleep(outage ? 0 : CLOSE_TIMEOUT_MS, undefined, { ref: outage !== undefined }),
    ]);
    this.#connection.close();
  }

  async #take(id: string, message: unknown): Promise<void> {
    const { role, receive } = this.#options;
    // Taking a message may recreate BullMQ's list of active ones without an expiry. A command's list empties
    // at once, so only a worker's needs renewing.
    if (role === 'worker') renew(this.#connection.redis, keys.queue(this.id), MESSAGE_MS).catch(() => {});
    await receive(id, message);
  }

  #outbox(to: string): Queue {
    return getOrAdd(this.#outboxes, to, () =>
      new Queue(to, { connection: this.#connection.redis, ...OUTBOX_OPTIONS }).on('error', () => {}),
    );
  }

  async #sendHeartbeat(): Promise<void> {
    const { redis } = this.#connection;
    const { role, presence, onBeat } = this.#options;
    await Promise.all([
      redis.set(keys.presence(this.id), JSON.stringify(presence), 'PX', LEASE_MS),
      role === 'worker' && redis.sadd(keys.workers, this.id),
      renew(redis, [...keys.queue(this.id), ...(role === 'worker' ? [keys.workers] : [])], MESSAGE_MS),
    ]);
    await onBeat?.();
  }

  async #keepSendingHeartbeats(): Promise<void> {
    const { signal } = this.#closing;
    while (await sleep(HEARTBEAT_MS, true, { signal }).catch(() => false)) {
      await this.#sendHeartbeat().catch((error: unknown) => signal.aborted || this.#options.onError(error));
    }
  }
}
