import * as fs from 'node:fs';
import * as path from 'node:path';
import fastGlob from 'fast-glob';
import { sum } from '../../common/collections.ts';
import { attempt } from '../../common/errors/user-error.ts';
import { isFolder } from '../system/files.ts';
import type { History } from './history.ts';

// The blobs that survive pruning. An output may equal an answer, and then one blob serves both.
const KEPT_BLOBS = `
  SELECT input AS hash FROM cases UNION SELECT answer FROM cases UNION SELECT plan FROM runs
  UNION SELECT source FROM versions UNION SELECT value FROM versions, json_each(includes)
  UNION SELECT value FROM runs, json_tree(setup) WHERE key = 'hash'`;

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

/** Drops every output and log. Files go before rows, because on a full disk a transaction needs room. */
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
      `DELETE FROM artefacts; DELETE FROM blobs WHERE hash NOT IN (${KEPT_BLOBS}); UPDATE runs SET pruned = 1`,
    );
  });
  // With no room for a copy, the file keeps its size and later runs fill the free pages.
  attempt(() => database.compact());
}
