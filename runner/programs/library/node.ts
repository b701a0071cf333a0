// Follows the imports of JavaScript and TypeScript that name a path. Packages are no part of a version.
// It may find a file that is only named in a string, which costs at most a needless rebuild.
import { isBuiltin } from 'node:module';
import * as path from 'node:path';
import {
  DEBUG_FILE_NAME,
  firstOf,
  type LoadedFile,
  type SourceReader,
  type Sources,
  textOf,
} from './sources.ts';

const IMPORT =
  /^[ \t]*\/\/.*|(\btry\s*\{[^{}\n]*?)?\b(?:from|import|(?:require|import)\s*\()\s*(['"`])([^'"`\n]+)\2/gm;
const MODULE_FILE = /\.([cm]?[jt]s|json)$/;
const JAVASCRIPT_ENDINGS = ['.js', '.json', '.mjs', '.cjs'];
const TYPESCRIPT_ENDINGS = ['.ts', '.mts', '.cts'];

/** This banner lets CommonJS files that are bundled into a module call `require`. */
export const GLOBAL_REQUIRE =
  "globalThis.require = (await import('node:module')).createRequire(import.meta.url);";

export function isPathImport(specifier: string): boolean {
  return /^(\.\.?(\/|$)|\/)/.test(specifier);
}

export function isTypeScript(file: string): boolean {
  return TYPESCRIPT_ENDINGS.includes(path.extname(file));
}

export function resolveImport(
  importer: string,
  specifier: string,
  read: SourceReader,
): LoadedFile | undefined {
  const named = path.resolve(path.dirname(importer), specifier);
  const endings = isTypeScript(importer)
    ? [...TYPESCRIPT_ENDINGS, ...JAVASCRIPT_ENDINGS]
    : [...JAVASCRIPT_ENDINGS, ...TYPESCRIPT_ENDINGS];
  const candidates = [
    named,
    // TypeScript names a module by the file that it would compile to.
    named.replace(/(\.[cm]?)js$/, '$1ts'),
    ...[named, path.join(named, 'index')].flatMap((stem) => endings.map((ending) => stem + ending)),
  ];
  return firstOf(
    candidates.filter((file) => MODULE_FILE.test(file)),
    read,
  );
}

export function nodeLibrary({ file, source, read }: Sources): Map<string, Buffer> {
  const files = new Map([[file, source]]);
  for (const [importer, bytes] of files) {
    if (importer.endsWith('.json')) continue;
    for (const [, attempt, , specifier = ''] of textOf(bytes).matchAll(IMPORT)) {
      if (attempt && DEBUG_FILE_NAME.test(specifier)) continue;
      const found =
        isPathImport(specifier) &&
        resolveImport(importer, specifier, (name) => files.get(name) ?? read(name));
      if (found) files.set(found.file, found.bytes);
    }
  }
  return files;
}

/** The packages that the code imports outside a `try`. */
export function packagesImportedBy(code: Buffer): string[] {
  return [...textOf(code).matchAll(IMPORT)].flatMap(([, attempt, , specifier]) =>
    attempt || specifier === undefined || isBuiltin(specifier)
      ? []
      : (/^(@[^/]+\/)?\w[^/]*/.exec(specifier)?.[0] ?? []),
  );
}
