import * as path from 'node:path';
import { hashBytes } from '../../../model/content.ts';
import type { RunHeader } from '../../../model/runs/records.ts';
import type { Version } from '../../../model/version.ts';
import type { Archive } from '../../../reports/text/stored-text.ts';

import { readStored, storedReader } from '../../../runner/history/results/read-files.ts';
import { loadVersion } from '../../../runner/history/versions.ts';
import { readFromDisk } from '../../../runner/programs/library/version.ts';
import { findRoot } from '../../../runner/workspace/workspace.ts';
import type { Scope } from '../../scope/scope.ts';

/** Whether the run's solution, with its library files, has this text on disk. */
export function isOnDisk({ workspace }: Scope, run: RunHeader, { source, includes }: Version): boolean {
  const file = path.resolve(workspace.root, run.path);
  return [[path.basename(file), source] as const, ...includes].every(([name, { hash }]) => {
    const bytes = readFromDisk(path.resolve(path.dirname(file), name));
    return bytes !== undefined && hashBytes(bytes) === hash;
  });
}

/** The history is opened only if something is read. */
export function archiveOf(scope: Scope): Archive {
  const current = new Map<number, boolean>();
  return {
    root: findRoot(scope.cwd),
    cwd: scope.cwd,
    program: ['arbiter'],
    read: (run, result, name) => readStored(scope.history, run, result, name),
    readerOf: (results) => storedReader(scope.history, results),
    isCurrent(run) {
      if (!current.has(run.id))
        current.set(run.id, isOnDisk(scope, run, loadVersion(scope.history, run.version)));
      return current.get(run.id) === true;
    },
  };
}
