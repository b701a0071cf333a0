import type { Redis } from 'ioredis';
import { unlessThrown } from '../../../common/errors/user-error.ts';
import { type Presence, presenceSchema, PROTOCOL_ID, protocolIdSchema } from '../messages.ts';
import { keys } from '../redis/keys.ts';

/** The presence record of each live worker, by its id. Removes expired workers from the set. */
export async function listWorkers(redis: Redis): Promise<Map<string, string>> {
  const ids = (await redis.smembers(keys.workers)).toSorted();
  const texts = ids.length > 0 ? await redis.mget(ids.map(keys.presence)) : [];
  const living = new Map(ids.flatMap((id, index) => (texts[index] ? [[id, texts[index]]] : [])));
  const dead = ids.filter((id) => !living.has(id));
  if (dead.length > 0) await redis.srem(keys.workers, dead);
  return living;
}

/** Parses a worker's presence record, or returns the reason why that worker cannot be used. */
export function readPresence(text: string, needsSandbox: boolean): Presence | string {
  const said: unknown = unlessThrown(() => JSON.parse(text));
  const presence = presenceSchema.safeParse(said).data;
  if (presence?.dialect !== PROTOCOL_ID) {
    const name = protocolIdSchema.safeParse(said).data?.name ?? 'with no name';
    return `worker ${name} is left out: its version of arbiter judges differently from this one`;
  }
  if (needsSandbox && !presence.sandboxed)
    return `worker ${presence.name} is left out: it has no sandbox, and this run asks for one`;
  return presence;
}
