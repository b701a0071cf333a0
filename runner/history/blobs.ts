import fs from 'node:fs';
import * as path from 'node:path';
import { type Bytes, inMemory, LARGE_BYTES } from '../../common/bytes.ts';
import { onFile } from '../../common/errors/file-error.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { KIB } from '../../common/text/units.ts';
import { type Content, toContent } from '../../model/content.ts';
import { isFile, statOf, writeFile } from '../system/files.ts';
import { FileBytes, Spool } from '../system/spool.ts';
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
  put({ hash, bytes }: Content<Bytes>): string {
    const isInline = bytes.length <= INLINE_BYTES;
    if (bytes instanceof FileBytes) this.#adopt(bytes, hash);
    else if (!isInline && !isFile(this.fileOf(hash))) writeFile(this.fileOf(hash), inMemory(bytes));
    this.#database.run('INSERT OR IGNORE INTO blobs VALUES (?, ?)', [
      hash,
      isInline ? inMemory(bytes) : null,
    ]);
    return hash;
  }

  /** A spool whose files `put` can take in by moving them. */
  spool(): Spool {
    return new Spool(this.folder);
  }

  /** Stores a file without its row, so that it lasts only until `clean` unless `put` follows. */
  putFile(chunks: Iterable<Buffer>): FileBytes {
    const spool = this.spool();
    try {
      const writer = spool.open();
      for (const chunk of chunks) writer.write(chunk);
      const file = writer.finish();
      this.#adopt(file, toContent(file).hash);
      return file;
    } finally {
      spool.clear();
    }
  }

  findFile(hash: string): FileBytes | undefined {
    const stats = statOf(this.fileOf(hash));
    return stats?.isFile() ? new FileBytes(this.fileOf(hash), stats.size, hash) : undefined;
  }

  /** The bytes with this hash, or undefined if they have been cleaned away. A large file is left unread. */
  find(hash: string): Bytes | undefined {
    const bytes = this.#database.value<ArrayBuffer | null>('SELECT bytes FROM blobs WHERE hash = ?', [hash]);
    if (bytes) return Buffer.from(bytes);
    const file = bytes === null ? this.findFile(hash) : undefined;
    return file && file.length < LARGE_BYTES ? inMemory(file) : file;
  }

  get(hash: string): Buffer {
    const bytes = this.find(hash);
    if (!bytes) throw new UserError('history', `the history has lost the stored file ${hash.slice(0, 12)}`);
    return inMemory(bytes);
  }

  fileOf(hash: string): string {
    return path.join(this.folder, hash);
  }

  #adopt(bytes: FileBytes, hash: string): void {
    const file = this.fileOf(hash);
    if (!isFile(file)) onFile('write', file, () => fs.renameSync(bytes.path, file));
    bytes.path = file;
  }
}
