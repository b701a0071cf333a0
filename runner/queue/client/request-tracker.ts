// Sends a command's requests to workers, and settles each exactly once: with the reply, or as lost. Each
// request has a lease in Redis, which the command renews and the worker watches. The work is cancelled when
// the lease is deleted or expires. A retry has a new id, so a late reply to the old one is ignored.
import { LRUCache } from 'lru-cache';
import { type Bytes, inMemory } from '../../../common/bytes.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import type { Contents } from '../../../model/content.ts';
import { thisMachine } from '../../system/machine.ts';
import { type QueueReply, type QueueRequest, replySchema } from '../messages.ts';
import { receiveArtefacts } from '../redis/artefacts.ts';
import { type Connection, isRefusal, redisError } from '../redis/connection.ts';
import { offerContent } from '../redis/content-store.ts';
import { Endpoint } from '../redis/endpoint.ts';
import { CONTENT_MS, keys, LEASE_MS, MESSAGE_MS, renew } from '../redis/keys.ts';

const REPLIES_AT_ONCE = 64;
const FILES_REMEMBERED = 100_000;
/** A worker deletes the lease as it replies, so the reply gets this many heartbeats to arrive. */
const BEATS_TO_MISS = 3;

/** Why a request got no reply. `withdrawn` is not the request's fault, and does not count as an attempt. */
export type RequestLoss = { kind: 'worker-lost' | 'withdrawn' | 'again'; reason: string };
export type WorkerResponse = Exclude<QueueReply<Record<string, Bytes>>, { kind: 'again' }> | RequestLoss;

interface Pending {
  to: string;
  contents: Contents;
  stage: 'sending' | 'sent' | 'replied';
  beatsMissed: number;
  resolve: (answer: WorkerResponse) => void;
  reject: (error: unknown) => void;
}

export interface RequestTrackerOptions {
  onBeat: () => Promise<void>;
  /** Called when Redis refuses a heartbeat or another command that belongs to no request. */
  onRefusal: (error: UserError) => void;
}

export class RequestTracker {
  readonly #connection: Connection;
  readonly #endpoint: Endpoint;
  readonly #pending = new Map<string, Pending>();
  readonly #withdrawals = new Set<Promise<unknown>>();
  readonly #sent = new LRUCache<string, Promise<void>>({ max: FILES_REMEMBERED, ttl: CONTENT_MS / 2 });
  #count = 0;

  constructor(connection: Connection, { onBeat, onRefusal }: RequestTrackerOptions) {
    this.#connection = connection;
    this.#endpoint = new Endpoint(connection, {
      role: 'command',
      presence: {},
      concurrency: REPLIES_AT_ONCE,
      receive: (id, message) => this.#receive(id, message),
      onBeat: () => Promise.all([this.#renewLeases(), onBeat()]),
      onError: (error) => {
        if (!isRefusal(error)) return;
        for (const id of this.#pending.keys()) this.#fail(id, error);
        onRefusal(redisError(connection.address, error));
      },
    });
  }

  open(): Promise<void> {
    return this.#endpoint.open();
  }

  close(): Promise<void> {
    this.lose({ kind: 'withdrawn', reason: 'the command has ended' });
    return this.#endpoint.close(Promise.all(this.#withdrawals));
  }

  /** Sends those of `contents` that Redis does not have yet, then the request. */
  ask(to: string, request: QueueRequest, contents: Contents, signal?: AbortSignal): Promise<WorkerResponse> {
    const id = `${this.#endpoint.id}-${this.#count++}`;
    const cancel = (): void => this.#withdraw(id)?.reject(signal?.reason);
    signal?.addEventListener('abort', cancel);
    return new Promise<WorkerResponse>((resolve, reject) => {
      signal?.throwIfAborted();
      const pending: Pending = { to, contents, stage: 'sending', beatsMissed: 0, resolve, reject };
      this.#pending.set(id, pending);
      this.#send(id, request, pending).catch((error: unknown) => this.#fail(id, error));
    }).finally(() => signal?.removeEventListener('abort', cancel));
  }

  /** Settles the pending requests to one worker, or to all workers, as lost. */
  lose(loss: RequestLoss, worker?: string): void {
    for (const [id, { to }] of this.#pending) if (to === (worker ?? to)) this.#withdraw(id)?.resolve(loss);
    if (worker === undefined) this.#sent.clear();
    else void Promise.all(this.#withdrawals).then(() => this.#endpoint.forget(worker));
  }

  async #send(id: string, request: QueueRequest, pending: Pending): Promise<void> {
    const { redis, bulk } = this.#connection;
    const files = [...pending.contents].map(([hash, bytes]) => {
      if (!this.#sent.has(hash)) this.#sent.set(hash, offerContent(bulk, { hash, bytes: inMemory(bytes) }));
      return Promise.resolve(this.#sent.get(hash));
    });
    await Promise.all(files);
    if (!this.#pending.has(id)) return;
    const [, isThere] = await Promise.all([
      redis.set(keys.lease(id), '', 'PX', LEASE_MS),
      this.#endpoint.send(pending.to, id, { from: this.#endpoint.id, host: thisMachine().host, ...request }),
    ]);
    if (!isThere) this.#withdraw(id)?.resolve({ kind: 'worker-lost', reason: 'its worker had left' });
    else if (pending.stage === 'sending') pending.stage = 'sent';
  }

  #receive(id: string, message: unknown): void {
    const pending = this.#pending.get(id);
    if (!pending) return;
    pending.stage = 'replied';
    this.#read(message, pending.contents).then(
      (answer) => {
        if (answer.kind === 'again') this.#sent.clear();
        if (this.#pending.delete(id)) pending.resolve(answer);
      },
      (error: unknown) => this.#fail(id, error),
    );
  }

  async #read(message: unknown, known: Contents): Promise<WorkerResponse> {
    const reply: QueueReply | undefined = replySchema.safeParse(message).data;
    if (!reply) return { kind: 'unable', reason: 'its reply cannot be read', hint: '' };
    if (reply.kind !== 'ran') return reply;
    const results = reply.results.map(async ({ outcome, artefacts }) => ({
      outcome,
      artefacts: await receiveArtefacts(this.#connection.bulk, artefacts, known),
    }));
    return { ...reply, results: await Promise.all(results) };
  }

  #fail(id: string, error: unknown): void {
    const pending = this.#withdraw(id);
    this.#sent.clear();
    const explained = redisError(this.#connection.address, error);
    if (error instanceof UserError) pending?.reject(error);
    else if (isRefusal(error)) pending?.reject(explained);
    else pending?.resolve({ kind: 'again', reason: explained.message });
  }

  #withdraw(id: string): Pending | undefined {
    const pending = this.#pending.get(id);
    if (!pending) return undefined;
    this.#pending.delete(id);
    const done: Promise<unknown> = Promise.allSettled([
      this.#connection.redis.del(keys.lease(id)),
      this.#endpoint.withdraw(pending.to, id),
    ]).then(() => this.#withdrawals.delete(done));
    this.#withdrawals.add(done);
    return pending;
  }

  async #renewLeases(): Promise<void> {
    const { redis } = this.#connection;
    const sent = [...this.#pending].filter(([, { stage }]) => stage === 'sent');
    const leaseKeys = sent.map(([id]) => keys.lease(id));
    const messageKeys = sent.map(([id, { to }]) => keys.message(to, id));
    const [leases, messages] = await Promise.all([
      renew(redis, leaseKeys, LEASE_MS),
      renew(redis, messageKeys, MESSAGE_MS),
    ]);
    sent.forEach(([id, pending], index) => {
      if (pending.stage !== 'sent' || (leases[index] && messages[index])) return;
      if (++pending.beatsMissed < BEATS_TO_MISS) return;
      this.#sent.clear();
      this.#withdraw(id)?.resolve({ kind: 'again', reason: 'Redis lost the request or its reply' });
    });
  }
}
