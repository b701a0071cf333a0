// What the dashboard reads from the disk without opening the workspace.
import * as path from 'node:path';
import { listFolder, statOf } from '../../../runner/system/files.ts';

export function stampOf(file: string): string {
  const stats = statOf(file);
  // A reader leaves an empty log behind.
  return stats?.size ? `${stats.size}@${stats.mtimeMs}` : '';
}

/** A text that changes when the history or a config does. Making it opens no file. */
export function workspaceStamp(root: string): string {
  const configs = listFolder(path.join(root, 'cases'), () => true).map(
    (name) => `cases/${name}/problem.toml`,
  );
  return ['.arbiter/history.db', '.arbiter/history.db-wal', 'arbiter.toml', ...configs]
    .map((name) => stampOf(path.join(root, name)))
    .join();
}

/** Whether a command may be running cases. It is also true after one was killed, as its lock file stays. */
export function mayBeJudging(root: string): boolean {
  return listFolder(path.join(root, '.arbiter/locks'), () => true).some((name) => name.startsWith('batch-'));
}
