// Arbiter's keys in Redis. Each expires unless a live process renews it, and none is the only copy of
// anything, so Redis may lose them all at any moment.
import type { Redis } from 'ioredis';

export const PREFIX = 'arbiter';
export const HEARTBEAT_MS = 1000;
/** A process that is silent for this long is taken to be gone. */
export const LEASE_MS = 8000;
/** The lifetime of a message, and of its queue. */
export const MESSAGE_MS = 60_000;
export const CONTENT_MS = 600_000;

/** The keys that BullMQ keeps for each queue. */
const QUEUE_PARTS = ['meta', 'id', 'wait', 'active', 'marker', 'events', 'stalled', 'stalled-check'];

export const keys = {
  workers: `${PREFIX}:workers`,
  /** A worker's or a command's description of itself, renewed by its heartbeat. */
  presence: (endpointId: string) => `${PREFIX}:presence:${endpointId}`,
  /** A key that exists while the reply to a request is still wanted. */
  lease: (request: string) => `${PREFIX}:lease:${request}`,
  content: (hash: string) => `${PREFIX}:content:${hash}`,
  queue: (endpointId: string) => QUEUE_PARTS.map((part) => `${PREFIX}:${endpointId}:${part}`),
  message: (endpointId: string, id: string) => `${PREFIX}:${endpointId}:${id}`,
};

const RENEW = `
  local found = {}
  for index, key in ipairs(KEYS) do found[index] = redis.call('PEXPIRE', key, ARGV[1]) end
  return found`;

/** Sets each key to expire in `ms`, and returns which of them existed. */
export async function renew(redis: Redis, names: string[], ms: number): Promise<boolean[]> {
  const found = (await redis.eval(RENEW, names.length, ...names, ms)) as number[];
  return found.map(Boolean);
}
