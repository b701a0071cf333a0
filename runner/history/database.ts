// SQLite, with its failures put into words. A file that cannot be understood is never written to.
import * as path from 'node:path';
import Sqlite from 'libsql';
import { getOrAdd } from '../../common/collections.ts';
import { messageOf, unlessThrown, UserError } from '../../common/errors/user-error.ts';
import { MIB } from '../../common/text/units.ts';
import { freeBytes, statOf } from '../system/files.ts';
import { APPLICATION_ID, MIGRATIONS } from './migrations.ts';

export type SqlValue = string | number | Buffer | null;

const BUSY_TIMEOUT_MS = 30_000;
// Only a history up to this size is checked when it is opened, as that reads every page. `doctor` checks any.
const CHECKED_ON_OPEN_BYTES = 2 * MIB;
// With a write-ahead log, NORMAL loses nothing when the process is killed, and spares a flush per commit.
const SETTINGS = 'PRAGMA history.synchronous = NORMAL; PRAGMA wal_autocheckpoint = 8000';
// Rows are inserted in batches of only these sizes, so that few statements are prepared.
const ROWS_AT_ONCE = [64, 8, 1];
const ROOM_BYTES = 64 * MIB;
const DRIVE_HINT =
  "SQLite's locks do not work well on a network drive, or on a Windows drive under WSL (/mnt/c). There, run one command at a time, or move the workspace to a local Linux disk.";
const CODES = {
  busy: 5,
  readOnly: 8,
  io: 10,
  corrupt: 11,
  full: 13,
  cannotOpen: 14,
  protocol: 15,
  constraint: 19,
  notADatabase: 26,
};

function primaryCode(error: unknown): number | undefined {
  return error instanceof Error && 'rawCode' in error ? Number(error.rawCode) & 0xff : undefined;
}

function isDriveFault(code: number | undefined): boolean {
  return code === CODES.io || code === CODES.protocol;
}

function pause(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

/** Opens a connection and runs `start`, the first statement that reads the file. */
function connect(main: string, start: string, lockingMode = 'NORMAL'): Sqlite.Database {
  const connection = new Sqlite(main);
  try {
    connection.exec(
      `PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}; PRAGMA locking_mode = ${lockingMode}; ${start}`,
    );
    return connection;
  } catch (error) {
    connection.close();
    // A shared log needs a mapped file, which a full disk or a network drive cannot give. An exclusive lock needs none.
    if (lockingMode === 'NORMAL' && isDriveFault(primaryCode(error)))
      return connect(main, start, 'EXCLUSIVE');
    throw error;
  }
}

/**
 * Attaches the file to a connection in memory, from which it can be detached at once. libsql would keep a direct
 * connection open until its prepared statements are garbage-collected.
 */
function attach(file: string): Sqlite.Database {
  return connect(
    ':memory:',
    `ATTACH '${file.replaceAll("'", "''")}' AS history; SELECT count(*) FROM history.sqlite_schema`,
  );
}

/** Retries, because a change of journal mode does not wait for a process that is creating the same file. */
function useWriteAheadLog(file: string): void {
  for (let attempt = 1; ; attempt++) {
    try {
      connect(file, 'PRAGMA journal_mode = WAL').close();
      return;
    } catch (error) {
      if (primaryCode(error) !== CODES.busy || attempt === 500) throw error;
      pause(10);
    }
  }
}

/** False if another process has migrated the file meanwhile. It tests by a constraint, as a query would be prepared. */
function hasVersion(connection: Sqlite.Database, version: number): boolean {
  try {
    connection.exec(`CREATE TEMP TABLE expected (version CHECK (version = ${version}));
      INSERT INTO expected SELECT user_version FROM pragma_user_version`);
    return true;
  } catch (error) {
    if (primaryCode(error) === CODES.constraint) return false;
    throw error;
  }
}

/** Migrates over a direct connection, so that new tables go into the file. It must prepare no statement. */
function migrate(file: string, version: number): void {
  useWriteAheadLog(file);
  const connection = connect(file, 'PRAGMA user_version');
  try {
    connection.exec('BEGIN IMMEDIATE');
    if (!hasVersion(connection, version)) return;
    for (const migration of MIGRATIONS.slice(version)) connection.exec(migration);
    connection.exec(
      `PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${MIGRATIONS.length}; COMMIT`,
    );
  } finally {
    connection.close();
  }
}

export class Database {
  readonly #file: string;
  #connection: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement>();
  #hasWritten = false;

  /** `file` may be ":memory:". */
  constructor(file: string) {
    this.#file = file;
    this.#connection = this.#translating(() => attach(file));
    try {
      this.#makeCurrent();
    } catch (error) {
      this.close();
      throw error;
    }
  }

  all<Row>(sql: string, values: SqlValue[] = []): Row[] {
    return this.#translating(() => this.#prepare(sql).all(values) as Row[]);
  }

  /** The first column of the first row, or undefined if there is no row. */
  value<T>(sql: string, values: SqlValue[] = []): T | undefined {
    return Object.values(this.all<Record<string, T>>(sql, values)[0] ?? {})[0];
  }

  /** Like `all` for many rows, which it reads one at a time as arrays. Objects take several times the memory. */
  mapRows<Row extends unknown[], T>(sql: string, values: SqlValue[], map: (row: Row) => T): T[] {
    return this.#translating(() =>
      Array.from(this.#prepare(sql).raw().iterate(values) as Iterable<Row>, map),
    );
  }

  /** Runs a statement, and returns the id of the row that it inserted. */
  run(sql: string, values: SqlValue[] = []): number {
    // The values are always bound as an array, because libsql aborts the process on a lone Buffer.
    return this.#translating(() => Number(this.#prepare(sql).run(values).lastInsertRowid));
  }

  /** Runs an INSERT on many rows, in their order. `sql` has ROWS in the place of their values, each written as `row`. */
  insert(sql: string, rows: SqlValue[][], row = `(${rows[0]?.map(() => '?').join()})`): void {
    let start = 0;
    for (const size of ROWS_AT_ONCE) {
      const statement = sql.replace('ROWS', Array.from({ length: size }, () => row).join());
      for (; start + size <= rows.length; start += size)
        this.run(statement, ([] as SqlValue[]).concat(...rows.slice(start, start + size)));
    }
  }

  execute(sql: string): void {
    this.#translating(() => this.#connection.exec(sql));
  }

  transaction<T>(work: () => T): T {
    this.execute('BEGIN IMMEDIATE');
    this.#hasWritten = true;
    try {
      const result = work();
      this.execute('COMMIT');
      return result;
    } catch (error) {
      // On a full disk, SQLite has already rolled back.
      if (this.#connection.inTransaction) this.execute('ROLLBACK');
      throw error;
    }
  }

  checkIntegrity(): void {
    const finding = this.value<string>('PRAGMA history.quick_check(1)') ?? 'it cannot be read';
    if (finding !== 'ok') throw this.#damaged(finding.split('\n').at(-1) ?? '');
  }

  /** Frees the disk space of deleted rows. */
  compact(): void {
    this.execute('VACUUM history');
  }

  close(): void {
    // The checkpoint leaves one whole file to copy or back up, unless another process is still at work.
    const checkpoint = this.#hasWritten
      ? ['PRAGMA busy_timeout = 0; PRAGMA history.wal_checkpoint(TRUNCATE)']
      : [];
    // Nothing is lost if these fail: the log holds everything, and the next command merges it.
    for (const sql of [...checkpoint, 'DETACH history']) unlessThrown(() => this.#connection.exec(sql));
    this.#statements.clear();
    this.#connection.close();
  }

  #prepare(sql: string): Sqlite.Statement {
    return getOrAdd(this.#statements, sql, () => this.#connection.prepare(sql));
  }

  #formatVersion(): number {
    // The tables are counted before the version is read, as another process may be creating the file.
    const tables = this.value<number>('SELECT count(*) FROM history.sqlite_schema') ?? 0;
    const version = this.value<number>('PRAGMA history.user_version') ?? 0;
    const application = this.value<number>('PRAGMA history.application_id');
    if (version > MIGRATIONS.length) {
      throw new UserError(
        'history',
        `the history ${this.#file} has format ${version}, from a newer arbiter; this one knows up to ${MIGRATIONS.length}`,
        'Upgrade arbiter. The file has not been changed.',
      );
    }
    if (tables > 0 && (application !== APPLICATION_ID || version < 1))
      throw this.#damaged('it is not an arbiter history');
    return version;
  }

  #makeCurrent(): void {
    if (this.#file === ':memory:') {
      for (const migration of MIGRATIONS) this.execute(migration);
      return;
    }
    let version = this.#formatVersion();
    if ((statOf(this.#file)?.size ?? 0) <= CHECKED_ON_OPEN_BYTES) this.checkIntegrity();
    for (; version < MIGRATIONS.length; version = this.#formatVersion()) {
      this.close();
      this.#translating(() => migrate(this.#file, version));
      this.#connection = this.#translating(() => attach(this.#file));
    }
    this.execute(SETTINGS);
  }

  #damaged(cause: string): UserError {
    return new UserError(
      'history',
      `the history ${this.#file} is damaged: ${cause}`,
      `It has not been overwritten. Move it aside to start a new one; "sqlite3 FILE .recover" saves what it can.`,
    );
  }

  #translating<T>(action: () => T): T {
    try {
      return action();
    } catch (error) {
      throw this.#translate(error);
    }
  }

  #translate(error: unknown): unknown {
    const code = primaryCode(error);
    const history = `the history ${this.#file}`;
    if (code === CODES.corrupt || code === CODES.notADatabase) return this.#damaged(messageOf(error));
    if (code === CODES.busy)
      return new UserError('history', `${history} is locked by another process`, DRIVE_HINT);
    if (code === CODES.cannotOpen)
      return new UserError('history', `cannot open ${history}: ${messageOf(error)}`);
    if (code === CODES.readOnly) return new UserError('history', `${history} cannot be written to`);
    if (code !== CODES.full && !isDriveFault(code)) return error;
    if (code !== CODES.full && (freeBytes(path.dirname(this.#file)) ?? Infinity) > ROOM_BYTES)
      return new UserError(
        'history',
        `cannot write to ${history}: ${messageOf(error)}`,
        `Finished cases are saved, for arbiter run --resume. Is the disk failing, or a quota or file size limit reached? ${DRIVE_HINT}`,
      );
    return new UserError(
      'history',
      `cannot write to ${history}: the disk is full`,
      'Finished cases are saved. Free some space (arbiter clean), then: arbiter run --resume',
    );
  }
}
