// Serves a queue: takes requests, replies to each, and stops work that is no longer wanted.
import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { inContext, messageOf, UserError } from '../../../common/errors/user-error.ts';
import { checkAgainst } from '../../../common/schema.ts';
import { thisMachine } from '../../system/machine.ts';
import {
  MAX_JOBS_PER_SLOT,
  type Presence,
  PROTOCOL_ID,
  type QueueReply,
  requestSchema,
  senderSchema,
} from '../messages.ts';
import type { QueueAddress } from '../redis/address.ts';
import { Connection, isRefusal, redisError } from '../redis/connection.ts';
import { ContentMissing } from '../redis/content-store.ts';
import { Endpoint } from '../redis/endpoint.ts';
import { keys } from '../redis/keys.ts';
import { RequestHandler, type RequestHandlerOptions } from './request-handler.ts';

const LEASE_CHECK_MS = 250;
/** A failure waits this long, as a machine that shuts down may kill a solution just before its worker. */
const SHUTDOWN_MS = 300;
const SHUTDOWN_SIGNALS = ['SIGTERM', 'SIGKILL', 'SIGHUP', 'SIGINT'];
const COMMANDS_REMEMBERED = 64;

export type WorkerEvent =
  | { type: 'serving'; host: string }
  | { type: 'unable'; reason: string }
  | { type: 'trouble'; cause: UserError }
  | { type: 'back' };

export interface QueueWorkerOptions extends RequestHandlerOptions {
  address: QueueAddress;
  name: string;
  /** Warnings for commands about this worker's measurements. */
  caveats: string[];
  emit: (event: WorkerEvent) => void;
}

function presenceOf({ name, slots, environment, caveats }: QueueWorkerOptions): Presence {
  const sandboxed = environment.exposure === 'sandbox';
  return { dialect: PROTOCOL_ID, name, slots, sandboxed, caveats, machine: thisMachine() };
}

function mayBeShutdown(reply: QueueReply): boolean {
  if (reply.kind !== 'ran') return reply.kind !== 'built';
  return reply.results.some(
    ({ outcome: { verdict, signal } }) =>
      verdict === 'JE' || (verdict === 'RE' && SHUTDOWN_SIGNALS.includes(signal ?? '')),
  );
}

export class QueueWorker {
  served = 0;
  readonly #connection: Connection;
  readonly #emit: QueueWorkerOptions['emit'];
  readonly #endpoint: Endpoint;
  readonly #handler: RequestHandler;
  readonly #active = new Map<string, AbortController>();
  readonly #commands = new LRUCache<string, true>({
    max: COMMANDS_REMEMBERED,
    dispose: (_, command) => this.#endpoint.forget(command),
  });
  readonly #stopping = new AbortController();
  #lastTrouble = '';

  private constructor(connection: Connection, options: QueueWorkerOptions) {
    this.#connection = connection;
    this.#emit = options.emit;
    this.#handler = new RequestHandler(connection.bulk, options);
    this.#endpoint = new Endpoint(connection, {
      role: 'worker',
      presence: presenceOf(options),
      concurrency: options.slots * MAX_JOBS_PER_SLOT,
      receive: (id, message) => this.#receive(id, message),
      onError: (error) => isRefusal(error) && this.#report(redisError(connection.address, error)),
    });
    connection.onLost = (cause) => this.#report(cause);
    connection.onBack = () => {
      this.#lastTrouble = '';
      this.#emit({ type: 'back' });
    };
  }

  static async start(options: QueueWorkerOptions): Promise<QueueWorker> {
    const worker = new QueueWorker(await Connection.open(options.address), options);
    try {
      await worker.#endpoint.open();
    } catch (error) {
      await worker.stop();
      throw redisError(options.address, error);
    }
    void worker.#watchLeases();
    return worker;
  }

  /** Stops without replying. Commands see that the worker has left, and run its cases elsewhere. */
  stop(): Promise<void> {
    this.#stopping.abort();
    for (const work of this.#active.values()) work.abort();
    return this.#endpoint.close();
  }

  async #receive(id: string, message: unknown): Promise<void> {
    const { from, host = '' } = senderSchema.safeParse(message).data ?? {};
    if (from === undefined || this.#active.has(id) || this.#stopping.signal.aborted) return;
    if (!this.#commands.get(from)) this.#emit({ type: 'serving', host });
    this.#commands.set(from, true);
    const work = new AbortController();
    this.#active.set(id, work);
    try {
      const reply = await this.#replyTo(from, message, work.signal);
      if (mayBeShutdown(reply)) await sleep(SHUTDOWN_MS);
      if (work.signal.aborted) return;
      if (reply.kind === 'unable') this.#emit({ type: 'unable', reason: reply.reason });
      if (reply.kind === 'ran') this.served += reply.results.length;
      await this.#endpoint.send(from, id, reply);
    } finally {
      this.#active.delete(id);
      // If the reply is lost, the missing lease tells the command to ask again.
      this.#connection.redis.del(keys.lease(id)).catch(() => {});
    }
  }

  async #replyTo(from: string, message: unknown, signal: AbortSignal): Promise<QueueReply> {
    try {
      const request = inContext('the request is malformed', () => checkAgainst(requestSchema, message));
      return await this.#handler.handle(from, request, signal);
    } catch (error) {
      // A build that two requests share is cancelled with the first of them.
      const isTransient = error instanceof ContentMissing || error instanceof DOMException;
      if (isTransient) return { kind: 'again', reason: messageOf(error) };
      const cause = isRefusal(error) ? redisError(this.#connection.address, error) : error;
      return {
        kind: 'unable',
        reason: messageOf(cause),
        hint: (cause instanceof UserError && cause.hint) || '',
      };
    }
  }

  async #watchLeases(): Promise<void> {
    const { signal } = this.#stopping;
    while (await sleep(LEASE_CHECK_MS, true, { signal }).catch(() => false)) {
      const active = [...this.#active];
      if (active.length === 0) continue;
      const leases = await this.#connection.redis.mget(active.map(([id]) => keys.lease(id))).catch(() => []);
      active.forEach(([, work], index) => leases[index] === null && work.abort());
    }
  }

  #report(cause: UserError): void {
    if (cause.message !== this.#lastTrouble) this.#emit({ type: 'trouble', cause });
    this.#lastTrouble = cause.message;
  }
}
