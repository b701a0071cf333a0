import { getOrAdd } from '../../../common/collections.ts';
import { sortNaturally } from '../../../common/text/natural-order.ts';
import { caseKey } from '../../../model/identity.ts';
import type { Machine } from '../../../model/runs/machine.ts';
import type { ResultRecord, StoredResult } from '../../../model/runs/records.ts';
import type { Measures } from '../../../scorer/problem.ts';
import type { History } from '../history.ts';

// A row comes as one JSON text, as libsql takes longer to hand over each cell. JSON would round reals, so they are quoted.
const ROW = `json_array(
  results.id, case_name, repeat, origin, nullif(seed, ''), input, nullif(answer, ''), features, verdict, quote(score),
  message, detail, hint, warning, metrics, data, quote(cpu_ms), quote(wall_ms), memory_kib, exit_code, signal, machine,
  pair, pair_order, measured_at, copy_of, starved)`;

function unquote(real: string): number | null {
  return real === 'NULL' ? null : Number(real);
}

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
  const sql = `SELECT ${ROW} FROM results JOIN cases ON cases.id = case_id
               WHERE run = ? ${measuredOnly ? 'AND copy_of IS NULL' : ''} ORDER BY case_name, repeat`;
  const records = database.mapRows(sql, [run], ([text]: [string]): StoredResult => {
    const row = JSON.parse(text) as never[];
    let column = 0;
    let machine: string;
    // The fields below are in the order of ROW.
    const next = (): never => row[column++] as never;
    return {
      id: next(),
      run,
      key: undefined,
      case: next(),
      repeat: next(),
      origin: word(next()) as ResultRecord['origin'],
      seed: next(),
      input: next(),
      answer: next(),
      features: parsed(next()),
      verdict: word(next()) as ResultRecord['verdict'],
      score: unquote(next()),
      message: next(),
      detail: next(),
      hint: next(),
      warning: next(),
      metrics: parsed(next()),
      data: parsed(next()),
      cpuMs: unquote(next()),
      wallMs: Number(next()),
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
  for (const record of records) record.key = caseKey(record);
  return sortNaturally(records, (record) => record.case);
}

/** Whether some run has had a case with this input and answer, by their hashes. */
export function isKnownCase({ database }: History, input: string, answer: string): boolean {
  return (
    database.all('SELECT 1 FROM cases WHERE input = ? AND answer = ? LIMIT 1', [input, answer]).length > 0
  );
}
