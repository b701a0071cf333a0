// The folder and environment of an operation. Nothing below the API reads the process's own.
import * as fs from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import * as path from 'node:path';
import { UserError } from '../../common/errors/user-error.ts';

export interface Host {
  /** The folder against which relative paths in options are resolved. */
  cwd: string;
  env: Variables;
}

export function temporaryFolder({ cwd, env }: Host): string {
  return path.resolve(cwd, env.TMPDIR || tmpdir());
}

export function homeFolder({ env }: Host): string {
  return env.HOME || homedir();
}

/** Returns the cache folder for files that depend on this machine and not on a workspace. */
export function userCacheFolder(host: Host): string {
  const preferred = path.resolve(
    host.cwd,
    host.env.XDG_CACHE_HOME || path.join(homeFolder(host), '.cache'),
    'arbiter',
  );
  try {
    fs.mkdirSync(preferred, { recursive: true });
    fs.accessSync(preferred, fs.constants.W_OK);
    return preferred;
  } catch {
    const fallback = path.join(temporaryFolder(host), `arbiter-cache-${process.getuid?.()}`);
    fs.mkdirSync(fallback, { recursive: true, mode: 0o700 });
    // Programs are run from this folder, so it must not belong to another user.
    if (fs.lstatSync(fallback).uid === process.getuid?.()) return fallback;
    throw new UserError(
      'file',
      `cannot write to ${preferred}`,
      'Set XDG_CACHE_HOME to a folder that you can write to.',
    );
  }
}

export type Variables = Record<string, string>;
