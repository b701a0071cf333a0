import * as path from 'node:path';
import { statOf } from '../system/files.ts';
import { createStateFolder, type Workspace } from '../workspace/workspace.ts';
import { BlobStore } from './blobs.ts';
import { Database } from './database.ts';

export interface History {
  folder: string;
  database: Database;
  blobs: BlobStore;
}

export function historyFile({ stateFolder }: Workspace): string {
  return path.join(stateFolder, 'history.db');
}

/** Opens the history. Reading where there is none gives an empty one in memory, and leaves no trace in the folder. */
export function openHistory(workspace: Workspace, mode: 'read' | 'write'): History {
  const file = historyFile(workspace);
  if (mode === 'write') createStateFolder(workspace);
  const database = new Database(mode === 'write' || statOf(file) ? file : ':memory:');
  return {
    folder: workspace.stateFolder,
    database,
    blobs: new BlobStore(database, path.join(workspace.stateFolder, 'blobs')),
  };
}
