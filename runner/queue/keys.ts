// All that arbiter keeps in Redis. Every key expires unless a living process renews it, and none is the only copy
// of anything, so Redis may lose them all at any moment.
import type { Redis } from 'ioredis';

export const PREFIX = 'arbiter';
export const HEARTBEAT_MS = 1000;
/** A process that is silent for this long is taken to be gone. */
export const LEASE_MS = 8000;
/** For a message, and the queue that it lies in. */
export const MAIL_MS = 60_000;
export const CONTENT_MS = 600_000;

/** BullMQ's own, for each queue. */
const QUEUE_PARTS = ['meta', 'id', 'wait', 'active', 'marker', 'events', 'stalled', 'stalled-check'];

export const keys = {
  /** A set of the workers' ids. */
  workers: `${PREFIX}:workers`,
  /** What a worker or a command says of itself. */
  presence: (party: string) => `${PREFIX}:presence:${party}`,
  /** There for as long as the answer to a request is wanted. */
  ticket: (request: string) => `${PREFIX}:ticket:${request}`,
  content: (hash: string) => `${PREFIX}:content:${hash}`,
  queue: (party: string) => QUEUE_PARTS.map((part) => `${PREFIX}:${party}:${part}`),
  message: (party: string, id: string) => `${PREFIX}:${party}:${id}`,
};

const RENEW = `
  local found = {}
  for index, key in ipairs(KEYS) do found[index] = redis.call('PEXPIRE', key, ARGV[1]) end
  return found`;

/** Gives each key `ms` more to live, and says which were there. */
export async function renew(redis: Redis, names: string[], ms: number): Promise<boolean[]> {
  const found = (await redis.eval(RENEW, names.length, ...names, ms)) as number[];
  return found.map(Boolean);
}
