import { execa } from 'execa';

export interface GitState {
  commit: string;
  dirty: boolean;
}

/** What git printed, or nothing if it failed or is not installed. */
export async function git(folder: string, args: string[]): Promise<Buffer | undefined> {
  const { failed, stdout } = await execa('git', ['--no-optional-locks', ...args], {
    cwd: folder,
    encoding: 'buffer',
    stripFinalNewline: false,
    stdin: 'ignore',
    timeout: 10_000,
    reject: false,
  });
  return failed ? undefined : Buffer.from(stdout);
}

/** Null outside a repository, and before its first commit. */
export async function gitState(folder: string): Promise<GitState | null> {
  const status =
    (await git(folder, ['status', '--porcelain=v2', '--branch', '--untracked-files=no']))?.toString() ?? '';
  const commit = /^# branch\.oid ([0-9a-f]+)$/m.exec(status)?.[1];
  return commit === undefined ? null : { commit, dirty: /^[^#\n]/m.test(status) };
}
