// Reads a version: a source, and the files of the author's own library that it uses.
import * as path from 'node:path';
import { MIB } from '../../../common/text/units.ts';
import { toContent } from '../../../model/content.ts';
import { makeVersion, type Version } from '../../../model/version.ts';
import { isFile, isWithin, readFile } from '../../system/files.ts';
import type { ConfiguredLanguage } from '../languages/index.ts';
import type { FileFilter } from './access.ts';
import { findLibrary } from './index.ts';
import type { SourceReader, Sources } from './sources.ts';

export const MAX_SOURCE_BYTES = 64 * MIB;

export const readFromDisk: SourceReader = (file) =>
  isFile(file) ? readFile(file, MAX_SOURCE_BYTES) : undefined;

export function versionOf(file: string, source: Buffer, library: Iterable<[string, Buffer]>): Version {
  const includes = [...library].map(
    ([included, bytes]) => [path.relative(path.dirname(file), included), toContent(bytes)] as const,
  );
  return makeVersion(toContent(source), new Map(includes));
}

export interface LibraryAccess extends Pick<Sources, 'host'> {
  isAllowed?: FileFilter;
}

export function readVersion(
  file: string,
  source: Buffer,
  language: ConfiguredLanguage,
  read: SourceReader,
  { isAllowed, host }: LibraryAccess = {},
): Version {
  const readAllowed: SourceReader = (wanted) => (!isAllowed || isAllowed(wanted) ? read(wanted) : undefined);
  return versionOf(file, source, findLibrary({ file, source, language, read: readAllowed, host }));
}

export function withFolders(read: SourceReader, folders: string[]): SourceReader {
  return (file) =>
    read(file) ?? (folders.some((folder) => isWithin(folder, file)) ? readFromDisk(file) : undefined);
}
