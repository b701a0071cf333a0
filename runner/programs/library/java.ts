// Finds the other source files that a Java solution uses, with `javac -sourcepath`.
import * as fs from 'node:fs';
import * as path from 'node:path';
import { isFile, isFolder, temporaryName, writeFile } from '../../system/files.ts';
import { temporaryFolder } from '../../system/host.ts';
import { COMMENT_OR_LITERAL, javaPackageOf } from '../languages/java.ts';
import { readAll, type Sources, textOf } from './sources.ts';
import { askToolchain } from './toolchain.ts';

const FOREIGN_IMPORT = /\bimport\s+(?!(?:static\s+)?(?:javax?|jdk|sun)\.)/;
const PARSED = /^\[parsing started \w+\[(.*)\]\]$/gm;

/** Returns the source root: the folder above those of the source's package. */
function rootOf(file: string, source: string): string {
  const folder = path.dirname(file);
  const ending = `/${javaPackageOf(source)?.replaceAll('.', '/')}`;
  return folder.endsWith(ending) ? folder.slice(0, -ending.length) : folder;
}

/** Whether the source names a nearby file or package. This avoids running javac, which is slow to start. */
function mayUseOthers(file: string, code: string, roots: string[]): boolean {
  const used = new Set(code.match(/[\p{L}_$][\p{L}\d_$]*/gu));
  for (const [, name = ''] of code.matchAll(/\b(?:class|interface|enum|record)\s+([\p{L}\d_$]+)/gu))
    used.delete(name);
  const isNamed = (folder: string): boolean =>
    [...used].some(
      (name) => path.join(folder, `${name}.java`) !== file && isFile(path.join(folder, `${name}.java`)),
    );
  const isPackage = (root: string): boolean =>
    [...used].some((name) => code.includes(`${name}.`) && isFolder(path.join(root, name)));
  return FOREIGN_IMPORT.test(code) || [path.dirname(file), ...roots].some(isNamed) || roots.some(isPackage);
}

export function javaLibrary(sources: Sources): Map<string, Buffer> {
  const { file, source, language, read, host, known } = sources;
  if (known)
    return readAll(
      known.filter((name) => name.endsWith('.java')),
      read,
    );
  const text = textOf(source);
  const roots = [rootOf(file, text), ...(language.libraryFolders ?? [])];
  if (!host || !mayUseOthers(file, text.replace(COMMENT_OR_LITERAL, ' '), roots)) return new Map();
  const folder = temporaryName(path.join(temporaryFolder(host), 'arbiter-javac'));
  try {
    const name = path.basename(file);
    const copy = path.join(folder, language.inspect?.(text, name).fileName ?? name);
    writeFile(copy, text);
    // prettier-ignore
    const { stderr } = askToolchain(sources, [
      '-J-XX:TieredStopAtLevel=1', '-J-Duser.language=en', '-encoding', 'UTF-8', ...language.flags, '-verbose',
      '-proc:none',  '-Xprefer:source', '-sourcepath', roots.join(path.delimiter), '-d', folder, copy,
    ]);
    // A file on the source path is given as "root:place".
    const parsed = [...stderr.matchAll(PARSED)].map(([, found = '']) => found.replace(/:(?=[^:]*$)/, '/'));
    const others = parsed.filter((found) => found !== copy).map((found) => path.resolve(found));
    return readAll(others, read);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
