// Reads what is stored with results: their cases' files and their artefacts.
import { type Bytes, NO_BYTES } from '../../../common/bytes.ts';
import { getOrAdd } from '../../../common/collections.ts';
import type { ResultRecord, RunHeader } from '../../../model/runs/records.ts';
import type { History } from '../history.ts';

type FileStore = Pick<History, 'database' | 'blobs'>;

/**
 * Reads a result's `input` or `answer`, or an artefact such as `output` or `stderr`. Returns undefined if it has been
 * cleaned away, or if the case has no answer.
 */
export type ReadStored = (
  run: Pick<RunHeader, 'pruned'>,
  result: ResultRecord,
  name: string,
) => Bytes | undefined;

const ARTEFACTS = `
  SELECT result, name, bytes, blob FROM artefacts
  WHERE result IN (SELECT value FROM json_each(?1)) AND (?2 IS NULL OR name = ?2)`;
const PRUNED = `
  SELECT results.id FROM results JOIN runs ON runs.id = run
  WHERE results.id IN (SELECT value FROM json_each(?)) AND pruned`;

/** Fetches the artefacts of these results in one query. Large ones are read from their files when asked for. */
function artefactsOf(
  { database, blobs }: FileStore,
  ids: number[],
  only: string | undefined,
): (id: number, name: string, ifAbsent?: () => Bytes | undefined) => Bytes | undefined {
  const rows = new Map(
    database.mapRows(
      ARTEFACTS,
      [JSON.stringify(ids), only ?? null],
      ([id, name, bytes, blob]: [number, string, ArrayBuffer | null, string]) => [
        `${id} ${name}`,
        bytes ?? blob,
      ],
    ),
  );
  return (id, name, ifAbsent) => {
    const stored = rows.get(`${id} ${name}`);
    if (stored === undefined) return ifAbsent?.();
    return typeof stored === 'string' ? blobs.find(stored) : Buffer.from(stored);
  };
}

/** An artefact of the result with this id. An empty artefact is not stored, so it counts as absent. */
export function readArtefact(store: FileStore, id: number, name: string): Bytes | undefined {
  return artefactsOf(store, [id], name)(id, name);
}

function readCaseFile(
  { database, blobs }: FileStore,
  result: ResultRecord,
  name: 'input' | 'answer',
): Bytes | undefined {
  const sql = `SELECT tiny_${name} FROM results JOIN cases ON cases.id = case_id WHERE results.id = ?`;
  const tiny = database.value<ArrayBuffer | null>(sql, [result.id ?? null]);
  return tiny ? Buffer.from(tiny) : blobs.find(result[name] ?? '');
}

/** A reader for these results alone, which takes a few queries for them all. With `only`, it reads just that name. */
export function storedReader(store: FileStore, results: ResultRecord[], only?: string): ReadStored {
  const artefactOf = artefactsOf(
    store,
    results.flatMap(({ id, copyOf }) => copyOf ?? id ?? []),
    only,
  );
  const originals = results.flatMap(({ copyOf }) => copyOf ?? []);
  const pruned = new Set(
    originals.length === 0
      ? []
      : store.database.mapRows(PRUNED, [JSON.stringify(originals)], ([id]: [number]) => id),
  );
  const caseFiles = new Map<string, { bytes: Bytes | undefined }>();
  return (run, result, name) => {
    if (result.id === undefined) return undefined;
    if (name === 'input' || name === 'answer')
      return getOrAdd(caseFiles, result[name] ?? '', () => ({ bytes: readCaseFile(store, result, name) }))
        .bytes;
    const source = result.copyOf ?? result.id;
    return artefactOf(source, name, () => (run.pruned || pruned.has(source) ? undefined : NO_BYTES));
  };
}

export function readStored(
  store: FileStore,
  ...[run, result, name]: Parameters<ReadStored>
): Bytes | undefined {
  return storedReader(store, [result], name)(run, result, name);
}
