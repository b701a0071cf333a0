import { type Bytes, inMemory } from '../../../common/bytes.ts';
import { groupBy } from '../../../common/collections.ts';
import { KIB, MIB } from '../../../common/text/units.ts';
import { type Content, toContent } from '../../../model/content.ts';
import { boundedLog } from '../../../model/problem/kept-files.ts';
import { isInteractiveScorer, isChecker, passesOf } from '../../../model/problem/tool-spec.ts';
import { drawingTool } from '../../../model/problem/visualiser.ts';
import type { ResultRecord, RunHeader } from '../../../model/runs/records.ts';
import { scorerFor } from '../../workspace/cases/patterns.ts';
import { INLINE_BYTES } from '../blobs.ts';
import type { SqlValue } from '../database.ts';
import type { History } from '../history.ts';
import { noteScores } from './bests.ts';

export interface NewResult {
  run: Pick<RunHeader, 'id' | 'scorer' | 'setup'>;
  record: ResultRecord;
  /** The case's input and answer. */
  contents: Content<Bytes>[];
  artefacts: Record<string, Bytes>;
}

/** The artefact that replaces a picture that the checker can draw again. It holds the picture's size. */
export const PICTURE_NOT_KEPT = 'picture-not-kept';

const LOG_KEPT_BYTES = MIB;
const MAX_PICTURE_BYTES = 16 * MIB;
const TINY_BYTES = 256;
const RUNAWAY_KEPT_BYTES = 64 * KIB;

const INSERT_CASES =
  'INSERT OR IGNORE INTO cases (input, answer, name, origin, seed, features, tiny_input, tiny_answer) VALUES ROWS';
const INSERT_RESULTS = `
  INSERT INTO results (case_id, id, run, case_name, repeat, verdict, score, cpu_ms, wall_ms, memory_kib, exit_code, signal,
                       message, detail, hint, warning, metrics, data, machine, pair, pair_order, measured_at, copy_of, starved) VALUES ROWS`;
const RESULT_ROW = `((SELECT id FROM cases WHERE (input, answer, name, origin, seed, features) = (?, ?, ?, ?, ?, ?)),
                     ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;

/** Bounds the stored size of a log, and of an output that exceeded its limit. */
function trimmed(name: string, bytes: Bytes, { verdict }: ResultRecord): Bytes {
  const kept = verdict === 'OLE' ? RUNAWAY_KEPT_BYTES : name === 'stderr' ? LOG_KEPT_BYTES : Infinity;
  return boundedLog(bytes, kept);
}

/** The bytes of content too small for a blob, whose index entry would be as large and far slower to write. */
function tiny(content: Content<Bytes> | undefined): Buffer | null {
  return content && content.bytes.length <= TINY_BYTES ? inMemory(content.bytes) : null;
}

/** A picture is kept only if the stored output is not enough to draw it again. */
function artefactsToKeep({ artefacts, run, record }: NewResult): Record<string, Bytes> {
  if (!artefacts.picture?.length) return artefacts;
  const { picture, ...others } = artefacts;
  const scorer = scorerFor(run.setup.rules, record.case);
  if (isChecker(scorer) && !isInteractiveScorer(scorer) && passesOf(scorer) === 1)
    return { ...others, [PICTURE_NOT_KEPT]: Buffer.from(String(picture.length)) };
  return drawingTool(run.setup.rules.visualiser) || picture.length > MAX_PICTURE_BYTES ? others : artefacts;
}

function artefactRows({ blobs }: History, id: number, result: NewResult): SqlValue[][] {
  const rows = [];
  for (const [name, whole] of Object.entries(artefactsToKeep(result))) {
    if (whole.length === 0) continue;
    const bytes = trimmed(name, whole, result.record);
    rows.push(
      bytes.length <= INLINE_BYTES
        ? [id, name, inMemory(bytes), null]
        : [id, name, null, blobs.put(toContent(bytes))],
    );
  }
  return rows;
}

function caseColumns(record: ResultRecord): SqlValue[] {
  const { input, answer, origin, seed, features } = record;
  return [input, answer ?? '', record.case, origin, seed ?? '', JSON.stringify(features)];
}

function resultRow(id: number, { run, record }: NewResult): SqlValue[] {
  return [
    id,
    run.id,
    record.case,
    record.repeat,
    record.verdict,
    record.score,
    record.cpuMs,
    record.wallMs,
    record.memoryKiB,
    record.exitCode,
    record.signal,
    record.message,
    record.detail,
    record.hint,
    record.warning,
    JSON.stringify(record.metrics),
    JSON.stringify(record.data),
    record.machine,
    record.pair,
    record.pairOrder,
    record.measuredAt,
    record.copyOf,
    Number(record.starved),
  ];
}

/** Stores results, and gives each record its id. Call within a transaction. */
export function insertResults(history: History, results: NewResult[]): void {
  const { database, blobs } = history;
  let id = database.value<number | null>('SELECT max(id) FROM results') ?? 0;
  const rows: Record<'cases' | 'results' | 'artefacts', SqlValue[][]> = {
    cases: [],
    results: [],
    artefacts: [],
  };
  for (const result of results) {
    const { record, contents } = result;
    record.id = ++id;
    for (const content of contents) if (!tiny(content)) blobs.put(content);
    const key = caseColumns(record);
    rows.cases.push(key.concat(tiny(contents[0]), tiny(contents[1])));
    rows.results.push(key.concat(resultRow(id, result)));
    rows.artefacts.push(...artefactRows(history, id, result));
  }
  database.insert(INSERT_CASES, rows.cases);
  database.insert(INSERT_RESULTS, rows.results, RESULT_ROW);
  database.insert('INSERT INTO artefacts VALUES ROWS', rows.artefacts);
  for (const [run, own] of groupBy(results, (result) => result.run))
    noteScores(
      history,
      run,
      own.map(({ record }) => record),
    );
}
