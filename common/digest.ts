import * as crypto from 'node:crypto';

// Several times as fast on a few bytes, but only there from Node 20.12.
const inOneCall = (crypto as Partial<typeof crypto>).hash;

export function digest(
  algorithm: 'sha1' | 'sha256',
  bytes: NodeJS.ArrayBufferView | string,
  encoding: 'hex' | 'binary',
): string {
  return (
    inOneCall?.(algorithm, bytes, encoding) ?? crypto.createHash(algorithm).update(bytes).digest(encoding)
  );
}
