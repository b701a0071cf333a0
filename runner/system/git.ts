import { execFile } from 'node:child_process';
import * as path from 'node:path';
import type { GitState } from '../../model/runs/records.ts';
import { foldersUpFrom, statOf } from './files.ts';
import type { Host } from './host.ts';

const STATUS = ['--no-optional-locks', 'status', '--porcelain=v2', '--branch', '--untracked-files=no'];

/** Returns null outside a repository, before its first commit, and where git is missing. */
export async function gitState(folder: string, { env }: Host): Promise<GitState | null> {
  if (!foldersUpFrom(folder).some((above) => statOf(path.join(above, '.git')))) return null;
  // Every run calls this, so it avoids execa, which is slow to load.
  const status = await new Promise<string>((resolve) =>
    execFile('git', STATUS, { cwd: folder, env, timeout: 10_000 }, (_error, stdout) => resolve(stdout)),
  );
  const commit = /^# branch\.oid ([0-9a-f]+)$/m.exec(status)?.[1];
  return commit === undefined ? null : { commit, dirty: /^[^#\n]/m.test(status) };
}
