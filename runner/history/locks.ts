// Locks that the kernel releases when their process dies, so a killed run leaves none stale. Node has no file locks, so
// each is the lock of an empty SQLite database.
import { rmSync } from 'node:fs';
import * as path from 'node:path';
import Sqlite from 'libsql';
import { fileError } from '../../common/errors/file-error.ts';
import { makeFolder } from '../system/files.ts';

const SQLITE_BUSY = 5;

export interface Lock {
  release(): void;
}

/** Returns undefined if another process holds the lock. A `lasting` lock keeps its file, for those who wait. */
export function tryLock(
  stateFolder: string,
  name: string,
  mode: 'shared' | 'exclusive',
  lasting = false,
): Lock | undefined {
  const file = path.join(stateFolder, 'locks', name);
  makeFolder(path.dirname(file));
  try {
    const connection = new Sqlite(file);
    connection.exec(`PRAGMA busy_timeout = ${mode === 'shared' ? 60_000 : 0}; PRAGMA journal_mode = MEMORY`);
    connection.exec(mode === 'shared' ? 'BEGIN; SELECT count(*) FROM sqlite_schema' : 'BEGIN EXCLUSIVE');
    return {
      release() {
        if (!lasting) rmSync(file, { force: true });
        connection.exec('ROLLBACK');
        connection.close();
      },
    };
  } catch (error) {
    if (error instanceof Error && 'rawCode' in error && error.rawCode === SQLITE_BUSY) return undefined;
    throw fileError('lock', file, error);
  }
}

/** Every command that runs cases shares this lock, and `clean` needs it exclusively. */
export function lockWorkspace(stateFolder: string, mode: 'shared' | 'exclusive'): Lock | undefined {
  return tryLock(stateFolder, 'workspace', mode, true);
}
