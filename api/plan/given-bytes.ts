// Reads what an option gives: a file, a pipe, bytes or a stream.
import * as fs from 'node:fs';
import { readLimited } from '../../common/async/read-limited.ts';
import { fileError } from '../../common/errors/file-error.ts';
import { optionError, UserError } from '../../common/errors/user-error.ts';
import { formatBytes, MIB } from '../../common/text/units.ts';
import type { Scope } from '../scope/scope.ts';

const MAX_PIPED_BYTES = 256 * MIB;

/** Reads a file by its path, or takes bytes or a stream. */
export async function readGiven(
  scope: Scope,
  option: string,
  given: string | Uint8Array | AsyncIterable<Uint8Array>,
): Promise<Buffer> {
  if (given instanceof Uint8Array) return Buffer.from(given);
  if (typeof given === 'string') {
    const file = scope.resolve(given);
    return readGiven(scope, option, fs.createReadStream(file)).catch((error: unknown) => {
      throw error instanceof UserError ? error : optionError(option, fileError('read', file, error).message);
    });
  }
  const bytes = await readLimited(given, MAX_PIPED_BYTES);
  if (!bytes) throw optionError(option, `it is above the limit of ${formatBytes(MAX_PIPED_BYTES)}`);
  return bytes;
}
