// Follows `#include` lines to the files that belong with a solution. It ignores `#if`, so it may find a header
// that the compiler never reads, which costs at most a needless rebuild.
import * as path from 'node:path';
import { toUtf8 } from '../../../../common/text/clean-text.ts';
import type { LoadedFile, SourceReader } from '../sources.ts';
import { isStandardHeader } from '../standard-names.ts';

const GAP = String.raw`(?:[ \t]|\\\r?\n|/\*(?:[^*\n]|\*(?!/))*\*/)*`;
const INCLUDE = new RegExp(
  String.raw`^(?:(?![ \t]*//).*?\*/)?[ \t]*#${GAP}include${GAP}(?:"([^"\n]+)"|<([^>\n]+)>|(\w))`,
  'gm',
);
const DEFINED_PATH = /^[ \t]*#[ \t]*define[ \t]+\w+[ \t]+"([^"\n]+)"/gm;
const FOLDER_FLAG = /^(-I|-iquote|-isystem)(.*)$/;
const PATH_FLAG = /^(-I|-iquote|-isystem|-include|-L)(.*)$/;

export interface Include {
  name: string;
  inAngles: boolean;
}

export interface HeaderSearch {
  source: string;
  folders: string[];
  read: SourceReader;
}

export function includesByMacro(bytes: Buffer): boolean {
  return [...toUtf8(bytes).toString().matchAll(INCLUDE)].some(([, , , macro]) => macro);
}

/** Parses the files out of a Makefile rule, in which a compiler lists what it has read. */
export function prerequisitesOf(rule: string): string[] {
  const words = rule.match(/(?:\\[ #]|[^\s\\])+/g) ?? [];
  return words.map((word) => word.replace(/\\([ #])/g, '$1')).filter((name) => !name.endsWith(':'));
}

export function includesIn(bytes: Buffer): Include[] {
  const text = toUtf8(bytes).toString();
  const includes = [...text.matchAll(INCLUDE)];
  const namedByMacro = includes.some(([, , , macro]) => macro) ? [...text.matchAll(DEFINED_PATH)] : [];
  return [...includes, ...namedByMacro].flatMap(([, inQuotes, inAngles]) => {
    const name = inQuotes ?? inAngles;
    return name === undefined ? [] : { name, inAngles: inAngles !== undefined };
  });
}

/** Resolves an `#include`. It skips executables and data beside the source, such as one called `queue`. */
export function findHeader(
  includer: string,
  { name, inAngles }: Include,
  { source, folders, read }: HeaderSearch,
): LoadedFile | undefined {
  for (const folder of inAngles ? folders : [path.dirname(includer), ...folders]) {
    if (inAngles && folder === path.dirname(source) && isStandardHeader(name)) continue;
    const file = path.resolve(folder, name);
    const bytes = read(file);
    if (bytes && !(path.extname(name) === '' && toUtf8(bytes).includes(0))) return { file, bytes };
  }
  return undefined;
}

/** The given files, of which the first is the source, and all that they include, by absolute path. */
export function withIncludes(
  start: Map<string, Buffer>,
  folders: string[],
  read: SourceReader,
): Map<string, Buffer> {
  const files = new Map(start);
  const [source = ''] = start.keys();
  const search = { source, folders, read: (file: string) => files.get(file) ?? read(file) };
  // A Map's iterator also visits what is added on the way.
  for (const [file, bytes] of files) {
    for (const include of includesIn(bytes)) {
      const header = findHeader(file, include, search);
      if (header) files.set(header.file, header.bytes);
    }
  }
  return files;
}

/** Makes the paths in flags absolute and joins each to its flag, as builds run in another folder. */
export function anchorPathFlags(flags: string[], resolve: (file: string) => string): string[] {
  const anchored: string[] = [];
  for (let index = 0; index < flags.length; index++) {
    const flag = flags[index] ?? '';
    const [, option, attached] = PATH_FLAG.exec(flag) ?? [];
    anchored.push(option === undefined ? flag : option + resolve(attached || (flags[++index] ?? '')));
  }
  return anchored;
}

/** The folder that an anchored flag adds to the search for headers. */
export function searchFolderOf(flag: string): string | undefined {
  return FOLDER_FLAG.exec(flag)?.[2];
}
