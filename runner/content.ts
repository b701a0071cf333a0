// Sources, cases and outputs are known by the hash of their bytes, on this machine and on any other.
import { digest } from '../common/digest.ts';

export interface Content {
  hash: string;
  bytes: Buffer;
}

/** The bytes behind the hashes that a request mentions. */
export type Contents = ReadonlyMap<string, Buffer>;

export function hashBytes(bytes: Buffer | string): string {
  return digest('sha256', bytes, 'hex');
}

export function toContent(bytes: Buffer): Content {
  return { hash: hashBytes(bytes), bytes };
}

export function bytesOf(contents: Contents, hash: string): Buffer {
  const bytes = contents.get(hash);
  if (!bytes) throw new Error(`content ${hash} was not sent with its request`);
  return bytes;
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (value === null || typeof value !== 'object' || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).toSorted(([left], [right]) => (left < right ? -1 : 1)));
}

/** JSON that is the same for equal values, whatever the order of their keys. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, withSortedKeys);
}

export function hashValue(value: unknown): string {
  return hashBytes(canonicalJson(value));
}
