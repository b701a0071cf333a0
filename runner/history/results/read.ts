import { getOrAdd } from '../../../common/collections.ts';
import { sortNaturally } from '../../../common/text/natural-order.ts';
import type { Machine } from '../../../model/runs/machine.ts';
import type { ResultRecord, RunHeader, StoredResult } from '../../../model/runs/records.ts';
import type { Measures } from '../../../scorer/problem.ts';
import type { History } from '../history.ts';

const COLUMNS = `
  results.id, case_name, repeat, origin, nullif(seed, ''), input, nullif(answer, ''), features, verdict, score, message,
  detail, hint, warning, metrics, data, cpu_ms, wall_ms, memory_kib, exit_code, signal, machine, pair, pair_order,
  measured_at, copy_of, starved`;

/** Memoises by text. Most of these columns are alike from row to row, so the rows can share one value. */
function sharing<T>(make: (text: string) => T): (text: string) => T {
  const made = new Map<string, T>();
  return (text) => getOrAdd(made, text, make);
}

export function readWorkers(database: History['database']): Map<string, Machine> {
  const sql = "SELECT id, description FROM machines WHERE description ->> 'worker' IS NOT NULL";
  const rows = database.all<{ id: string; description: string }>(sql, []);
  return new Map(rows.map(({ id, description }) => [id, JSON.parse(description)]));
}

/** Reads a run's results. With `measuredOnly`, it leaves out those that were reused from other runs. */
export function readResults({ database }: History, run: number, measuredOnly = false): StoredResult[] {
  const parsed = sharing((text): Measures => Object.freeze(JSON.parse(text)));
  const word = sharing(String);
  const workers = readWorkers(database);
  const sql = `SELECT ${COLUMNS} FROM results JOIN cases ON cases.id = case_id
               WHERE run = ? ${measuredOnly ? 'AND copy_of IS NULL' : ''} ORDER BY case_name, repeat`;
  const records = database.mapRows(sql, [run], (row: never[]): StoredResult => {
    let column = 0;
    let machine: string;
    // The fields below are in the order of COLUMNS.
    const next = (): never => row[column++] as never;
    return {
      id: next(),
      case: next(),
      repeat: next(),
      origin: word(next()) as ResultRecord['origin'],
      seed: next(),
      input: next(),
      answer: next(),
      features: parsed(next()),
      verdict: word(next()) as ResultRecord['verdict'],
      score: next(),
      message: next(),
      detail: next(),
      hint: next(),
      warning: next(),
      metrics: parsed(next()),
      data: parsed(next()),
      cpuMs: next(),
      wallMs: next(),
      memoryKiB: next(),
      exitCode: next(),
      signal: next(),
      machine: (machine = word(next())),
      worker: workers.get(machine),
      pair: next(),
      pairOrder: next(),
      measuredAt: next(),
      copyOf: next(),
      starved: next() === 1,
    };
  });
  return sortNaturally(records, (record) => record.case);
}

function isOriginalPruned(database: History['database'], { copyOf }: ResultRecord): boolean {
  const sql = 'SELECT 1 FROM results JOIN runs ON runs.id = run WHERE results.id = ? AND pruned';
  return copyOf !== null && database.all(sql, [copyOf]).length > 0;
}

/**
 * A result's `input` or `answer`, or an artefact such as `output` or `stderr`. Returns undefined if it has been cleaned away,
 * or if the case has no answer.
 */
export function readStored(
  { database, blobs }: History,
  run: Pick<RunHeader, 'pruned'>,
  result: ResultRecord,
  name: string,
): Buffer | undefined {
  if (result.id === undefined) return undefined;
  if (name === 'input' || name === 'answer') {
    const sql = `SELECT tiny_${name} FROM results JOIN cases ON cases.id = case_id WHERE results.id = ?`;
    const tiny = database.value<ArrayBuffer | null>(sql, [result.id]);
    return tiny ? Buffer.from(tiny) : blobs.find(result[name] ?? '');
  }
  const ifAbsent = (): Buffer | undefined =>
    run.pruned || isOriginalPruned(database, result) ? undefined : Buffer.alloc(0);
  return readArtefact({ database, blobs }, result.copyOf ?? result.id, name, ifAbsent);
}

/** An artefact of the result with this id. An empty artefact is not stored, so it counts as absent. */
export function readArtefact(
  { database, blobs }: Pick<History, 'database' | 'blobs'>,
  id: number,
  name: string,
  ifAbsent?: () => Buffer | undefined,
): Buffer | undefined {
  const [row] = database.all<{ bytes: ArrayBuffer | null; blob: string | null }>(
    'SELECT bytes, blob FROM artefacts WHERE result = ? AND name = ?',
    [id, name],
  );
  if (!row) return ifAbsent?.();
  return row.bytes ? Buffer.from(row.bytes) : blobs.find(row.blob ?? '');
}

/** Whether some run has had a case with this input and answer, by their hashes. */
export function isKnownCase({ database }: History, input: string, answer: string): boolean {
  return (
    database.all('SELECT 1 FROM cases WHERE input = ? AND answer = ? LIMIT 1', [input, answer]).length > 0
  );
}
