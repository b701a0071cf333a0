// Files travel through Redis by the hash of their bytes, so each is sent once however many jobs need it.
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { Redis } from 'ioredis';
import { UserError } from '../../../common/errors/user-error.ts';
import { formatBytes, GIB, MIB } from '../../../common/text/units.ts';
import { type Content, hashBytes } from '../../../model/content.ts';
import { CONTENT_MS, keys } from './keys.ts';

/** Redis takes no value above 512 MiB. */
const MAX_PACKED_BYTES = 500 * MIB;
const MAX_BYTES = 2 * GIB - 1;
/** Below this size, handing the work to another thread costs more than compression saves. */
const MIN_COMPRESSED_BYTES = 1024;
const PLAIN = Buffer.from('p');
const GZIPPED = Buffer.from('z');

/** A file has expired, or Redis has lost or damaged it. */
export class ContentMissing extends Error {}

async function pack(bytes: Buffer): Promise<Buffer> {
  if (bytes.length < MIN_COMPRESSED_BYTES) return Buffer.concat([PLAIN, bytes]);
  const packed = await promisify(gzip)(bytes, { level: 1 });
  if (packed.length <= MAX_PACKED_BYTES) return Buffer.concat([GZIPPED, packed]);
  throw new UserError('queue', `a file of ${formatBytes(bytes.length)} is too large to go through Redis`);
}

/** Stores a file in Redis. A large one is not sent if it is there already. */
export async function offerContent(redis: Redis, { hash, bytes }: Content): Promise<void> {
  const key = keys.content(hash);
  const isLarge = bytes.length >= 16 * MIN_COMPRESSED_BYTES;
  if (isLarge && (await redis.pexpire(key, CONTENT_MS))) return;
  await redis.set(key, await pack(bytes), 'PX', CONTENT_MS);
}

export async function getContent(redis: Redis, hash: string): Promise<Buffer> {
  const packed = await redis.getBuffer(keys.content(hash));
  const body = packed?.subarray(1);
  const bytes =
    body && packed?.[0] === GZIPPED[0]
      ? await promisify(gunzip)(body, { maxOutputLength: MAX_BYTES }).catch(() => undefined)
      : body;
  if (bytes && hashBytes(bytes) === hash) return bytes;
  // A damaged value must go, or `offerContent` would take it for the real file.
  if (packed) await redis.del(keys.content(hash));
  throw new ContentMissing(`Redis no longer has a file of this case`);
}
