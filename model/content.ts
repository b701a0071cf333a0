// Sources, cases and outputs are known by the hash of their bytes, on this machine and on any other.
import * as crypto from 'node:crypto';
import { type Bytes, inMemory } from '../common/bytes.ts';
import { canonicalJson } from '../common/text/canonical-json.ts';

export interface Content<B extends Bytes = Buffer> {
  hash: string;
  bytes: B;
}

/** The bytes behind the hashes that a request mentions. */
export type Contents = ReadonlyMap<string, Bytes>;

export function hashBytes(bytes: Buffer | string): string {
  return crypto.hash('sha256', bytes, 'hex');
}

export function toContent<B extends Bytes>(bytes: B): Content<B> {
  return { hash: bytes.hash ?? hashBytes(inMemory(bytes)), bytes };
}

/** Like `bytesOf`, but leaves a large file unread. */
export function lazyBytesOf(contents: Contents, hash: string): Bytes {
  const bytes = contents.get(hash);
  if (!bytes) throw new Error(`content ${hash} was not sent with its request`);
  return bytes;
}

export function bytesOf(contents: Contents, hash: string): Buffer {
  return inMemory(lazyBytesOf(contents, hash));
}

export function hashValue(value: unknown): string {
  return hashBytes(canonicalJson(value));
}

/** A seed for `Random` that is the same for equal values. */
export function seedFrom(value: unknown): number {
  return Number.parseInt(hashValue(value).slice(0, 8), 16);
}
