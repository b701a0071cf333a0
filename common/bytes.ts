// Bytes that may be too many to hold in memory, and are then read a piece at a time.
import { KIB, MIB } from './text/units.ts';

/** A case or an output of at least this size stays in a file. */
export const LARGE_BYTES = MIB;
export const CHUNK_BYTES = 64 * KIB;

/** A `Buffer`, or a file that is read on demand. */
export interface Bytes {
  readonly length: number;
  /** The SHA-256 hash, where that is known without reading. */
  readonly hash?: string | undefined;
  /** Takes the same arguments as `Buffer.subarray`. */
  subarray(start?: number, end?: number): Buffer;
}

// Marked pure so that the pages' scripts, which have no Buffer, can leave it out.
export const NO_BYTES = /* @__PURE__ */ Buffer.alloc(0);

export function inMemory(bytes: Bytes): Buffer {
  return Buffer.isBuffer(bytes) ? bytes : bytes.subarray();
}

export function* chunksOf(bytes: Bytes, start = 0, end = bytes.length): Generator<Buffer> {
  for (let at = start; at < end; at += CHUNK_BYTES) yield bytes.subarray(at, Math.min(at + CHUNK_BYTES, end));
}

export function includesByte(bytes: Bytes, byte: number): boolean {
  for (const chunk of chunksOf(bytes)) if (chunk.includes(byte)) return true;
  return false;
}

/** The length of the whole chunks with which both begin. */
export function sharedChunksLength(left: Bytes, right: Bytes): number {
  let length = 0;
  for (const chunk of chunksOf(left)) {
    if (!chunk.equals(right.subarray(length, length + CHUNK_BYTES))) break;
    length += chunk.length;
  }
  return length;
}

export function areEqual(left: Bytes, right: Bytes): boolean {
  if (Buffer.isBuffer(left) && Buffer.isBuffer(right)) return left.equals(right);
  if (left.hash && right.hash) return left.hash === right.hash;
  return left.length === right.length && sharedChunksLength(left, right) === left.length;
}
