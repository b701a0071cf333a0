import { sortNaturally } from '../../common/natural-order.ts';
import type { Measures } from '../../scorer/problem.ts';
import type { History } from './history.ts';
import type { ResultRecord, RunHeader } from './records.ts';

type JsonColumn = 'metrics' | 'data' | 'features';
type ResultRow = Omit<ResultRecord, JsonColumn> & Record<JsonColumn, string>;

/** With `measuredOnly`, leaves out those that were reused from other runs. */
export function readResults({ database }: History, run: number, measuredOnly = false): ResultRecord[] {
  const rows = database.all<ResultRow>(
    `SELECT results.id, case_name AS "case", repeat, origin, nullif(seed, '') AS seed, input,
            nullif(answer, '') AS answer, features,
            verdict, score, message, detail, warning, metrics, data, cpu_ms AS cpuMs, wall_ms AS wallMs,
            memory_kib AS memoryKiB, exit_code AS exitCode, signal, machine, pair, pair_order AS pairOrder,
            measured_at AS measuredAt, copy_of AS copyOf
     FROM results JOIN cases ON cases.id = case_id WHERE run = ? ${measuredOnly ? 'AND copy_of IS NULL' : ''}
     ORDER BY case_name, repeat`,
    [run],
  );
  // Most of these texts are alike, and one object can serve them all.
  const parsed = new Map<string, Measures>();
  const parse = (text: string): Measures => {
    const value: Measures = parsed.get(text) ?? Object.freeze(JSON.parse(text));
    parsed.set(text, value);
    return value;
  };
  const records = rows.map((row): ResultRecord =>
    Object.assign(row, { features: parse(row.features), metrics: parse(row.metrics), data: parse(row.data) }),
  );
  return sortNaturally(records, (record) => record.case);
}

function isOriginalPruned(database: History['database'], { copyOf }: ResultRecord): boolean {
  const sql = 'SELECT 1 FROM results JOIN runs ON runs.id = run WHERE results.id = ? AND pruned';
  return copyOf !== null && database.all(sql, [copyOf]).length > 0;
}

/**
 * A result's `input` or `answer`, or an artefact such as `output` or `stderr`. Nothing if it has been cleaned away,
 * or if the case has no answer.
 */
export function readStored(
  { database, blobs }: History,
  run: Pick<RunHeader, 'pruned'>,
  result: ResultRecord,
  name: string,
): Buffer | undefined {
  if (name === 'input' || name === 'answer') {
    const sql = `SELECT tiny_${name} AS tiny FROM results JOIN cases ON cases.id = case_id WHERE results.id = ?`;
    const tiny = database.all<{ tiny: ArrayBuffer | null }>(sql, [result.id])[0]?.tiny;
    return tiny ? Buffer.from(tiny) : blobs.find(result[name] ?? '');
  }
  const [row] = database.all<{ bytes: ArrayBuffer | null; blob: string | null }>(
    'SELECT bytes, blob FROM artefacts WHERE result = ? AND name = ?',
    [result.copyOf ?? result.id, name],
  );
  if (!row) return run.pruned || isOriginalPruned(database, result) ? undefined : Buffer.alloc(0);
  return row.bytes ? Buffer.from(row.bytes) : blobs.find(row.blob ?? '');
}

/** The best score that any run has had on each case of this one, by the case's name. */
export function readBests({ database }: History, { id, scorer, setup }: RunHeader): Map<string, number> {
  const { objective, rankInvalid } = setup.rules;
  if (objective === null) return new Map();
  const rows = database.all<{ name: string; best: number }>(
    `SELECT case_name AS name, ${objective === 'max' ? 'max(highest)' : 'min(lowest)'} AS best
     FROM results JOIN cases ON cases.id = case_id
     JOIN bests ON (scorer, bests.input, bests.answer) = (?, cases.input, cases.answer)
     WHERE run = ? AND (passed OR ?) GROUP BY case_name`,
    [scorer, id, Number(rankInvalid)],
  );
  return new Map(rows.map(({ name, best }) => [name, best]));
}
