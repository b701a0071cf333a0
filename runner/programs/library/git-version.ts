import * as path from 'node:path';
import { execa, execaSync } from 'execa';
import type { Version } from '../../../model/version.ts';
import { isWithin } from '../../system/files.ts';
import type { Host } from '../../system/host.ts';
import type { ConfiguredLanguage } from '../languages/index.ts';
import type { SourceReader } from './sources.ts';
import { type LibraryAccess, MAX_SOURCE_BYTES, readFromDisk, readVersion } from './version.ts';

/** Reads a version from a commit. Files outside the repository, or in a submodule, come from the disk. */
export async function versionInGit(
  { file, language }: { file: string; language: ConfiguredLanguage },
  revision: string,
  access: LibraryAccess,
  { env }: Host,
): Promise<Version | 'no revision' | 'no file'> {
  const folder = path.dirname(file);
  const revParse = ['rev-parse', '--show-cdup', '--verify', '--quiet', '--end-of-options'];
  const here = { cwd: folder, env, extendEnv: false, reject: false };
  const parsed = await execa('git', [...revParse, `${revision}^{commit}`], here);
  if (parsed.failed) return 'no revision';
  const [upToTop = '', commit] = parsed.stdout.split('\n');
  const top = path.resolve(folder, upToTop);
  const options = {
    ...here,
    cwd: top,
    encoding: 'buffer',
    stripFinalNewline: false,
    maxBuffer: MAX_SOURCE_BYTES,
  } as const;
  // One listing avoids starting git for each path where a library file might be.
  const listing = Buffer.from(execaSync('git', ['ls-tree', '-rz', `${commit}`], options).stdout).toString();
  const entries = [...listing.matchAll(/\d+ (\w+) (\w+)\t([^\0]+)/g)].map(([, type, id = '', name = '']) => ({
    type,
    id,
    place: path.join(top, name),
  }));
  const blobs = new Map(entries.filter(({ type }) => type === 'blob').map(({ place, id }) => [place, id]));
  const submodules = entries.filter(({ type }) => type === 'commit').map(({ place }) => place);
  const read: SourceReader = (wanted) => {
    if (!isWithin(top, wanted) || submodules.some((submodule) => isWithin(submodule, wanted)))
      return readFromDisk(wanted);
    const id = blobs.get(wanted);
    const blob = id === undefined ? undefined : execaSync('git', ['cat-file', 'blob', id], options);
    return !blob || blob.failed ? undefined : Buffer.from(blob.stdout);
  };
  const source = read(file);
  return source ? readVersion(file, source, language, read, access) : 'no file';
}

export async function lastCommitOf(file: string, { env }: Host): Promise<string | undefined> {
  const options = { cwd: path.dirname(file), env, extendEnv: false, reject: false };
  return (await execa('git', ['log', '-1', '--format=%H', '--', file], options)).stdout || undefined;
}
