// The files and flags that shape a tool's judgement.
import * as path from 'node:path';
import fastGlob from 'fast-glob';
import type { Bytes } from '../../../common/bytes.ts';
import { uniqueBy } from '../../../common/collections.ts';
import type { BuildSpec } from '../../../model/build-spec.ts';
import { bytesOf, type Contents, hashBytes, hashValue } from '../../../model/content.ts';
import { type FileRef, HOME, type ToolSpec } from '../../../model/problem/tool-spec.ts';
import { isFile, isFolder, readFile } from '../../system/files.ts';
import { pathsIn } from '../../system/fingerprint.ts';
import { siblingScriptsOf, isScript, importedFilesOf } from './script-imports.ts';

const PROGRAM_FILES = '**/*.{class,jar,py,sh,rb,pl,js,mjs,cjs}';
const MAX_PROGRAM_DEPTH = 6;
const MACRO_FLAG = /^-[DU](\w+)/;

/** The file that a word names and the files that it imports, by their paths from the tool's home. */
function namedBy(
  word: string,
  folder: string,
  helpersOf: (script: string) => Map<string, Buffer>,
): [string, Buffer][] {
  const file = path.resolve(folder, word);
  if (!isFile(file) || /^\/(usr|bin)\//.test(word)) return [];
  const named = [[path.basename(file), readFile(file)] as const, ...helpersOf(file)];
  return named.map(([name, bytes]) => [path.join(path.dirname(word), name), bytes]);
}

/** The programs in a folder that a word names. Other files are left out, as they may be the tool's own output. */
function programsIn(word: string, folder: string): [string, Buffer][] {
  const cwd = path.resolve(folder, word);
  const names = isFolder(cwd)
    ? fastGlob.sync(PROGRAM_FILES, { cwd, deep: MAX_PROGRAM_DEPTH, ignore: ['**/node_modules'] })
    : [];
  return names.toSorted().map((name) => [path.join(word, name), readFile(path.join(cwd, name))]);
}

/** The -D and -U flags whose macro the tool's source names. The other flags are there for the solutions. */
function macrosOf({ build, files }: BuildSpec, contents: Contents): string[] {
  return build.filter((flag) => {
    const macro = MACRO_FLAG.exec(flag)?.[1];
    return (
      macro !== undefined &&
      macro !== 'ONLINE_JUDGE' &&
      files.some(({ hash }) => new RegExp(`\\b${macro}\\b`).test(bytesOf(contents, hash).toString()))
    );
  });
}

/** Finds the files that a tool's `{home}`-prefixed words depend on, and adds their bytes to `contents`. */
export function inputsOfTool(
  words: string[],
  build: BuildSpec | undefined,
  { folder, contents }: { folder: string; contents: Map<string, Bytes> },
): Pick<ToolSpec, 'files' | 'reads' | 'inputs'> {
  const toRef = ([name, bytes]: [string, Buffer]): FileRef => addFile(contents, name, bytes);
  const own = words.filter((word) => word.startsWith(HOME)).map((word) => word.slice(HOME.length));
  const given = words.map((word) => (word.startsWith(HOME) ? word.slice(HOME.length) : word));
  const files = given.flatMap((word) => namedBy(word, folder, siblingScriptsOf)).map(toRef);
  const further = [
    ...[...given, ...words.flatMap(pathsIn)].flatMap((word) =>
      isScript(word) || !given.includes(word) ? namedBy(word, folder, importedFilesOf) : [],
    ),
    ...own.flatMap((word) => programsIn(word, folder)),
  ];
  const reads = uniqueBy(further, ([name]) => name)
    .filter(([name]) => !files.some((file) => file.path === name))
    .map(toRef);
  // For a tool that is built, the scorer's id covers the build's files and not `files`.
  const uncovered = [...(build ? files : []), ...reads]
    .map(({ hash }) => hash)
    .concat(build ? macrosOf(build, contents) : []);
  return { files, reads, inputs: uncovered.length === 0 ? '' : hashValue(uncovered).slice(0, 16) };
}

/** Adds a file's bytes to `contents`, and returns the reference to them. */
export function addFile(contents: Map<string, Bytes>, place: string, bytes: Buffer): FileRef {
  const hash = hashBytes(bytes);
  contents.set(hash, bytes);
  return { path: place, hash };
}
