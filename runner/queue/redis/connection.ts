// Connections to Redis. The first attempt must succeed, and later outages are retried.
import { isIP } from 'node:net';
import { Redis, type RedisOptions, ReplyError } from 'ioredis';
import { errorCode } from '../../../common/errors/file-error.ts';
import { messageOf, UserError } from '../../../common/errors/user-error.ts';
import { compareNaturally } from '../../../common/text/natural-order.ts';
import { printable } from '../../../common/text/printable.ts';
import type { QueueAddress } from './address.ts';

const CONNECT_MS = 8000;
const RETRY_MS = 300;
/** A broken network may close no socket. This timeout is longer than any blocking command of BullMQ. */
const SILENCE_MS = 10_000;

const OLDEST_VERSION = '6.2';
const ONE_SERVER = 'Give the address of a single server, started without cluster-enabled.';

const CAUSES: [RegExp, string, string][] = [
  [
    /^WRONGPASS/,
    'the password is wrong',
    "Give Redis's `requirepass`, or a user and its password: redis://USER:…",
  ],
  [/^NOAUTH/, 'it needs a password', 'Give it in ARBITER_QUEUE or --queue: redis://:PASSWORD@HOST:6379'],
  [/^NOPERM/, 'this user may not do all that the queue needs', 'Allow it: ~arbiter:* +@all -@admin'],
  [/^DENIED/, 'it is in protected mode', 'Give Redis a password with `requirepass`.'],
  [/\bOOM /, 'it is out of memory', 'Raise its `maxmemory`: files stay there for 10 minutes.'],
  [/\bREADONLY /, 'it is a read-only replica', 'Give the address of the primary.'],
  [/\bMISCONF /, 'it cannot write to its disk', "Start it with --save '': the queue needs no disk."],
  [/^(MOVED|CROSSSLOT|CLUSTERDOWN)|in cluster mode/, 'it is a cluster', ONE_SERVER],
  [/^ERR DB index/, 'it has no database of that number', 'Leave the number out.'],
  [/^ECONNREFUSED/, 'nothing listens there', 'Is redis-server running, and bound to that address?'],
  [/^(ENOTFOUND|EAI_AGAIN)/, 'there is no such host', 'Check the address.'],
  [
    /CERT|SELF_SIGNED|UNABLE_TO_VERIFY/,
    'its certificate is not trusted for that host',
    'For your own authority, set NODE_EXTRA_CA_CERTS to its certificate.',
  ],
  [
    /ETIMEDOUT|timeout|E\w+UNREACH/i,
    'it does not answer',
    'Check the address and the firewall, and whether it expects TLS (rediss://).',
  ],
  [
    /^ECONNRESET|^EPIPE|^ERR_SSL|is closed|Protocol error/,
    'it closed the connection',
    'Check that this is Redis, and whether it expects TLS (rediss://).',
  ],
];

export function redisError({ shown }: QueueAddress, error: unknown): UserError {
  const text = `${errorCode(error)} ${messageOf(error)}`.trim();
  const [, cause = text, hint] = CAUSES.find(([pattern]) => pattern.test(text)) ?? [];
  return new UserError('queue', `cannot use Redis at ${shown}: ${cause}`, hint);
}

/** Whether Redis itself returned the error, so that retrying will not help. */
export function isRefusal(error: unknown): boolean {
  return error instanceof ReplyError;
}

/** `info` is the server's INFO text, or "" if the user may not read that. */
export function whyUnfit(info: string): { cause: string; hint: string } | undefined {
  const mode = /^(?:redis|server)_mode:(cluster|sentinel)/m.exec(info)?.[1];
  if (mode) return { cause: `it is a ${mode}`, hint: ONE_SERVER };
  const version = /^redis_version:([\d.]+)/m.exec(info)?.[1] ?? OLDEST_VERSION;
  return compareNaturally(version, OLDEST_VERSION) < 0
    ? { cause: `its version is ${version}`, hint: `The queue needs ${OLDEST_VERSION} or later.` }
    : undefined;
}

function optionsFor({ host, port, db, username, password, usesTls }: QueueAddress): RedisOptions {
  return {
    host,
    port,
    db,
    username,
    password,
    tls: usesTls ? { servername: isIP(host) ? undefined : host } : undefined,
    protocol: 2,
    lazyConnect: true,
    connectTimeout: CONNECT_MS,
    socketTimeout: SILENCE_MS,
    disconnectTimeout: 100,
    keepAlive: SILENCE_MS,
    retryStrategy: () => RETRY_MS,
    // Redis commands wait out an outage, and their callers decide for how long.
    maxRetriesPerRequest: null,
  };
}

export class Connection {
  readonly address: QueueAddress;
  readonly redis: Redis;
  /** A second connection for files, which on a slow network would delay heartbeats. */
  readonly bulk: Redis;
  outage: UserError | undefined;
  /** Called when the connection is lost, and after each failed attempt to reconnect. */
  onLost = (_cause: UserError): void => {};
  onBack = (): void => {};
  #lastError: unknown;

  private constructor(address: QueueAddress) {
    this.address = address;
    this.redis = new Redis(optionsFor(address));
    this.bulk = this.redis.duplicate({ socketTimeout: undefined });
    this.bulk.on('error', () => {});
    this.redis.on('error', (error) => (this.#lastError = error));
  }

  static async open(address: QueueAddress): Promise<Connection> {
    const connection = new Connection(address);
    const failure = await connection.redis.connect().catch((error: unknown) => error);
    const cause = connection.#lastError ?? failure;
    if (cause !== undefined) {
      connection.close();
      throw redisError(address, cause);
    }
    const unfit = whyUnfit(await connection.redis.info('server').catch(() => ''));
    if (unfit) {
      connection.close();
      throw new UserError('queue', `cannot use Redis at ${address.shown}: ${unfit.cause}`, unfit.hint);
    }
    connection.#watch();
    return connection;
  }

  /** Returns a warning if Redis may evict keys, which makes live workers look dead. */
  async evictionWarning(): Promise<string | undefined> {
    // A Redis user without access to INFO gets no warning.
    const info = await this.redis.info('memory').catch(() => '');
    const policy = /^maxmemory_policy:(\S+)/m.exec(info)?.[1] ?? 'noeviction';
    if (policy === 'noeviction' || /^maxmemory:0\s/m.test(info)) return undefined;
    return `Redis evicts keys when it reaches its maxmemory (the policy is ${printable(policy)}), so workers may seem gone and cases be lost. Set maxmemory-policy noeviction.`;
  }

  close(): void {
    this.redis.removeAllListeners('close');
    this.redis.disconnect();
    this.bulk.disconnect();
  }

  #watch(): void {
    this.redis.on('close', () => {
      const wasUp = !this.outage;
      this.outage = redisError(this.address, this.#lastError ?? 'the connection is closed');
      if (wasUp && this.bulk.status === 'ready') this.bulk.disconnect(true);
      this.onLost(this.outage);
    });
    this.redis.on('ready', () => {
      if (!this.outage) return;
      this.outage = this.#lastError = undefined;
      this.onBack();
    });
  }
}
