import * as path from 'node:path';
import { cleanText } from '../../../common/text/clean-text.ts';
import type { Version } from '../../../model/version.ts';
import type { Host } from '../../system/host.ts';
import type { ConfiguredLanguage } from '../languages/index.ts';

/** Returns undefined for a file that does not exist, or must not be read. */
export type SourceReader = (file: string) => Buffer | undefined;

/** A solution's source, and where its library files come from: the disk, a commit or a stored version. */
export interface Sources {
  file: string;
  source: Buffer;
  language: ConfiguredLanguage;
  read: SourceReader;
  /** Set if the toolchain may be asked what the source uses. */
  host?: Host | undefined;
  /** The library's files by absolute path, where those are known already, as in a stored version. */
  known?: string[] | undefined;
}

/** An optional import of a file with such a name is meant to fail at the judge. */
export const DEBUG_FILE_NAME = /debug|dbg|dump|local/i;

export function textOf(bytes: Buffer): string {
  return cleanText(bytes).toString();
}

export function sourcesOf(file: string, version: Version, language: ConfiguredLanguage): Sources {
  const read: SourceReader = (wanted) =>
    version.includes.get(path.relative(path.dirname(file), wanted))?.bytes;
  const known = [...version.includes.keys()].map((name) => path.resolve(path.dirname(file), name));
  return { file, source: version.source.bytes, language, read, known };
}

export interface LoadedFile {
  file: string;
  bytes: Buffer;
}

export function firstOf(candidates: string[], read: SourceReader): LoadedFile | undefined {
  for (const file of candidates) {
    const bytes = read(file);
    if (bytes) return { file, bytes };
  }
  return undefined;
}

/** Matches paths that are installed on the machine, and so are not part of the author's library. */
export const INSTALLED = /^\/(usr|opt|nix)\/(?!src\/)|\/(site|dist)-packages(\/|$)/;

/** Reads the files, and skips those that cannot be read. */
export function readAll(files: string[], read: SourceReader): Map<string, Buffer> {
  return new Map(
    files.flatMap((file) => firstOf([file], read) ?? []).map(({ file, bytes }) => [file, bytes]),
  );
}
