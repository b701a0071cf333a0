import * as fs from 'node:fs';
import * as path from 'node:path';
import fastGlob from 'fast-glob';
import { sum } from '../../common/collections.ts';
import { attempt } from '../../common/errors/user-error.ts';
import { isFolder } from '../system/files.ts';
import type { History } from './history.ts';

// The results whose outputs survive pruning: the best on each case. A record is kept apart for each scorer, each set of
// limits, and for debug builds and forgotten runs, so that a result which does not count never displaces one that does.
const RECORDS = `
  WITH kinds AS MATERIALIZED (
    SELECT id, iif(setup ->> '$.rules.objective' = 'min', -1, 1) AS sign, setup ->> '$.rules.takesOutputs' AS takes_outputs,
           dense_rank() OVER (ORDER BY problem, forgotten, setup -> '$.rules.scorer', setup -> '$.rules.limits',
                                       setup -> '$.flags.debug', setup -> '$.rules.objective') AS kind
    FROM runs)
  SELECT result FROM (
    SELECT result, row_number() OVER (PARTITION BY kind, input, answer, verdict = 'AC' ORDER BY sign * score DESC, result) AS place
    FROM kinds JOIN results ON run = kinds.id JOIN cases ON cases.id = case_id
               JOIN artefacts ON result = coalesce(copy_of, results.id) AND artefacts.name = 'output'
    WHERE score NOT NULL OR (takes_outputs AND verdict = 'AC'))
  WHERE place = 1`;
const KEPT_ARTEFACTS = `name = 'output' AND result IN (${RECORDS})`;

// The blobs that survive pruning. An output may equal an answer, and then one blob serves both.
const KEPT_BLOBS = `
  SELECT input AS hash FROM cases UNION SELECT answer FROM cases UNION SELECT plan FROM runs
  UNION SELECT source FROM versions UNION SELECT value FROM versions, json_each(includes)
  UNION SELECT value FROM runs, json_tree(setup) WHERE key = 'hash'
  UNION SELECT blob FROM artefacts WHERE blob NOT NULL AND ${KEPT_ARTEFACTS}`;

export function folderSize(folder: string): number {
  const files = fastGlob.sync('**', {
    cwd: folder,
    dot: true,
    stats: true,
    followSymbolicLinks: false,
    ignore: ['*-shm'],
  });
  return sum(files.map(({ stats }) => stats?.size ?? 0));
}

/** Drops every log, and every output that holds no record. Files go before rows, because on a full disk a transaction needs room. */
export function pruneArtefacts({ database, blobs }: History): void {
  const kept = new Set(
    database
      .all<{ hash: string }>(`SELECT hash FROM blobs WHERE bytes IS NULL AND hash IN (${KEPT_BLOBS})`)
      .map(({ hash }) => hash),
  );
  for (const name of isFolder(blobs.folder) ? fs.readdirSync(blobs.folder) : []) {
    if (!kept.has(name)) fs.rmSync(path.join(blobs.folder, name), { force: true });
  }
  database.transaction(() => {
    database.execute(
      `DELETE FROM artefacts WHERE NOT (${KEPT_ARTEFACTS}); DELETE FROM blobs WHERE hash NOT IN (${KEPT_BLOBS}); UPDATE runs SET pruned = 1`,
    );
  });
  // With no room for a copy, the file keeps its size and later runs fill the free pages.
  attempt(() => database.compact());
}
