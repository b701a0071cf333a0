import { rmSync } from 'node:fs';
import * as path from 'node:path';
import fastGlob from 'fast-glob';
import { sum } from '../../common/collections.ts';
import { UserError } from '../../common/errors/user-error.ts';
import type { CleanDocument } from '../../reports/json/types/documents.ts';
import { lockWorkspace } from '../../runner/history/locks.ts';
import { folderSize, pruneArtefacts } from '../../runner/history/prune.ts';
import { headersFolder } from '../../runner/programs/local-machine.ts';
import { isFolder, listFolder, statOf } from '../../runner/system/files.ts';
import { leftoversIn, removeLeftovers } from '../../runner/system/leftovers.ts';
import type { Workspace } from '../../runner/workspace/workspace.ts';
import type { Scope } from '../scope/scope.ts';

/** Other workspaces share the precompiled headers, so only those that none has used for this long are removed. */
const UNUSED_MS = 30 * 24 * 3_600_000;
const LEFTOVER_DEPTH = 6;

function sizeOf(file: string): number {
  return isFolder(file) ? folderSize(file) : (statOf(file)?.size ?? 0);
}

/** Returns the bytes freed. */
function cleanLeftovers({ root }: Workspace): number {
  const hidden = fastGlob.sync('**/.tmp-*', {
    cwd: root,
    absolute: true,
    onlyFiles: false,
    deep: LEFTOVER_DEPTH,
    followSymbolicLinks: false,
    suppressErrors: true,
    ignore: ['**/node_modules/**'],
  });
  const folders = [...new Set(hidden.map((file) => path.dirname(file)))];
  const freed = sum(folders.flatMap(leftoversIn).map(sizeOf));
  for (const folder of folders) removeLeftovers(folder);
  return freed;
}

/** Returns the bytes freed. */
function cleanHeaders(workspace: Workspace): number {
  const folder = headersFolder(workspace);
  const isUnused = (file: string): boolean =>
    isFolder(file) && Date.now() - (statOf(file)?.mtimeMs ?? 0) > UNUSED_MS;
  const unused = listFolder(folder, isUnused).map((name) => path.join(folder, name));
  const freed = sum(unused.map(sizeOf));
  for (const header of unused) rmSync(header, { recursive: true, force: true });
  return freed;
}

/** Returns the bytes freed. */
function cleanState(scope: Scope): number {
  const { stateFolder, buildsFolder } = scope.workspace;
  if (!isFolder(stateFolder)) return 0;
  const lock = lockWorkspace(stateFolder, 'exclusive');
  if (!lock)
    throw new UserError(
      'history',
      'another arbiter command is running in this workspace',
      'Clean when it has finished.',
    );
  try {
    const before = folderSize(stateFolder);
    rmSync(buildsFolder, { recursive: true, force: true });
    pruneArtefacts(scope.history);
    scope.closeHistory();
    return Math.max(0, before - folderSize(stateFolder));
  } finally {
    lock.release();
  }
}

export function perform(scope: Scope): CleanDocument {
  return {
    schema: 1,
    freedBytes: cleanState(scope) + cleanHeaders(scope.workspace) + cleanLeftovers(scope.workspace),
  };
}
