import * as path from 'node:path';
import { UserError } from '../../common/errors/user-error.ts';
import { KIB } from '../../common/text/units.ts';
import type { Content } from '../../model/content.ts';
import { isFile, readFile, writeFile } from '../system/files.ts';
import type { Database } from './database.ts';

/** Up to this size, a row is cheaper than a file. */
export const INLINE_BYTES = 64 * KIB;

/** Bytes by their hash, each stored once. */
export class BlobStore {
  readonly folder: string;
  readonly #database: Database;

  constructor(database: Database, folder: string) {
    this.#database = database;
    this.folder = folder;
  }

  /** Stores bytes, writing any file before the row that names it. Call within a transaction. */
  put({ hash, bytes }: Content): string {
    const isInline = bytes.length <= INLINE_BYTES;
    if (!isInline && !isFile(this.fileOf(hash))) writeFile(this.fileOf(hash), bytes);
    this.#database.run('INSERT OR IGNORE INTO blobs VALUES (?, ?)', [hash, isInline ? bytes : null]);
    return hash;
  }

  /** The bytes with this hash, or undefined if they have been cleaned away. */
  find(hash: string): Buffer | undefined {
    const bytes = this.#database.value<ArrayBuffer | null>('SELECT bytes FROM blobs WHERE hash = ?', [hash]);
    if (bytes) return Buffer.from(bytes);
    return bytes === null && isFile(this.fileOf(hash)) ? readFile(this.fileOf(hash)) : undefined;
  }

  get(hash: string): Buffer {
    const bytes = this.find(hash);
    if (!bytes) throw new UserError('history', `the history has lost the stored file ${hash.slice(0, 12)}`);
    return bytes;
  }

  fileOf(hash: string): string {
    return path.join(this.folder, hash);
  }
}
