// The build cache.
//
// - A build's key hashes its files, its commands, its toolchain, its variables and whether it was sandboxed.
// - A compiler also reads headers and libraries that are no part of the solution. `<key>.json` lists them with
//   their fingerprints, and is only believed while those hold. If they are unknown, the build is not kept.
// - The build's id adds those fingerprints to the key, and names its folder. So a folder never changes once it is
//   there, and a run in progress is not disturbed by a rebuild.
// - A build is made in a temporary folder and renamed into place: a killed one is never found.
// - Failures are not kept. Their cause may be the machine, and they are quick to repeat.
import * as fs from 'node:fs';
import * as path from 'node:path';
import fastGlob from 'fast-glob';
import { fileError } from '../../../common/errors/file-error.ts';
import { unlessThrown } from '../../../common/errors/user-error.ts';
import { hashBytes, hashValue } from '../../../model/content.ts';
import type { Executable } from '../../process/find-executable.ts';
import { isFolder, makeFolder, readFile, temporaryName, writeFile } from '../../system/files.ts';
import { fingerprintOf } from '../../system/fingerprint.ts';
import type { Variables } from '../../system/host.ts';
import { thisMachine } from '../../system/machine.ts';
import { DEPENDENCY_FILE } from '../languages/c-family.ts';
import { prerequisitesOf } from '../library/c/includes.ts';
import type { LocalSpec } from './c/static-link.ts';

type Fingerprints = Record<string, string | null>;

export interface CachedBuild {
  id: string;
  toolchain: string;
  log: string;
  outsideFiles: Fingerprints;
}

/** The files that the compiler says it has read. */
export function listedFilesOf(folder: string): string[] {
  const file = path.join(folder, DEPENDENCY_FILE);
  const isThere = fs.lstatSync(file, { throwIfNoEntry: false })?.isFile();
  return isThere ? prerequisitesOf(fs.readFileSync(file, 'utf8').replace(/^#.*/gm, '')) : [];
}

function contentsOf(folder: string): string[][] {
  const names = fastGlob.sync('**', { cwd: folder, dot: true, followSymbolicLinks: false }).toSorted();
  return names.map((name) => [name, hashBytes(readFile(path.join(folder, name)))]);
}

export function cacheKey(
  spec: LocalSpec,
  toolchain: Executable[],
  variables: Variables,
  isSandboxed: boolean,
): string {
  return hashValue([
    spec.files,
    spec.build,
    toolchain.map(({ fingerprint }) => fingerprint),
    isSandboxed,
    ...Object.entries(variables)
      .map((entry) => entry.join('='))
      .toSorted(),
    ...(spec.inputs ?? []),
    ...(spec.optionalFlags ?? []),
    ...(spec.isolation ? [spec.isolation.libraries] : []),
    // A workspace may be copied to another machine with its builds.
    ...(spec.build.includes('-march=native') ? [thisMachine().cpu] : []),
  ]).slice(0, 32);
}

export class BuildCache {
  readonly #root: string;

  constructor(root: string) {
    this.#root = root;
  }

  folderOf(build: CachedBuild): string {
    return path.join(this.#root, build.id);
  }

  find(key: string): CachedBuild | undefined {
    return unlessThrown(() => {
      const build = JSON.parse(fs.readFileSync(this.#manifest(key), 'utf8')) as CachedBuild;
      const unchanged = Object.entries(build.outsideFiles).every(
        ([file, stamp]) => fingerprintOf(file) === stamp,
      );
      return unchanged && isFolder(this.folderOf(build)) ? build : undefined;
    });
  }

  newFolder(): string {
    const folder = temporaryName(this.#manifest('new'));
    makeFolder(folder);
    return folder;
  }

  /** Caches a build. `unlisted` are inputs that the compiler does not report, or undefined if unknown. */
  keep(
    key: string,
    folder: string,
    facts: Omit<CachedBuild, 'id'>,
    unlisted: string[] | undefined,
  ): CachedBuild {
    const read = [...(unlisted ?? []), ...listedFilesOf(folder).filter((name) => path.isAbsolute(name))];
    const outsideFiles = {
      ...facts.outsideFiles,
      ...Object.fromEntries(read.map((file) => [file, fingerprintOf(file)])),
    };
    const isKnown = unlisted !== undefined && !Object.values(outsideFiles).includes(null);
    const build = {
      ...facts,
      outsideFiles,
      id: hashValue([key, isKnown ? outsideFiles : contentsOf(folder)]).slice(0, 32),
    };
    try {
      fs.renameSync(folder, this.folderOf(build));
    } catch (error) {
      // Another process may have just finished the same build.
      if (!isFolder(this.folderOf(build))) throw fileError('create', this.folderOf(build), error);
    }
    if (isKnown) writeFile(this.#manifest(key), JSON.stringify(build));
    return build;
  }

  #manifest(key: string): string {
    return path.join(this.#root, `${key}.json`);
  }
}
