// Finds the files that belong with a solution, for each language that can have a library.
import * as path from 'node:path';
import type { Version } from '../../../model/version.ts';
import type { ConfiguredLanguage } from '../languages/index.ts';
import { cLibrary } from './c/index.ts';
import { goLibrary } from './go.ts';
import { javaLibrary } from './java.ts';
import { nodeLibrary } from './node.ts';
import { pythonLibrary } from './python/index.ts';
import { rustLibrary } from './rust/index.ts';
import { type Sources, textOf } from './sources.ts';

export type LanguageFamily = 'c' | 'python' | 'rust' | 'node' | 'java' | 'go';

interface Placed {
  file: string;
  version: Version;
}

const ENTRY_POINT = /\bmain\s*\(|__main__|require\.main/;

const FAMILIES = new Map<string, LanguageFamily>([
  ['python', 'python'],
  ['rust', 'rust'],
  ['java', 'java'],
  ['go', 'go'],
  ['javascript', 'node'],
  ['typescript', 'node'],
]);

const FINDERS: Record<LanguageFamily, (sources: Sources) => Map<string, Buffer>> = {
  c: cLibrary,
  java: javaLibrary,
  go: goLibrary,
  python: pythonLibrary,
  rust: rustLibrary,
  node: nodeLibrary,
};

export function familyOf({ id, hasIncludes }: ConfiguredLanguage): LanguageFamily | undefined {
  return hasIncludes ? 'c' : FAMILIES.get(id);
}

/** Returns the library's files by absolute path, without the source itself. */
export function findLibrary(sources: Sources): Map<string, Buffer> {
  const family = familyOf(sources.language);
  const files = family ? FINDERS[family](sources) : new Map<string, Buffer>();
  files.delete(sources.file);
  return files;
}

/** Whether a file among a folder's solutions is only there for another to import: it has no entry point. */
export function isModuleOfAnother({ file, version }: Placed, others: Placed[]): boolean {
  const isImported = others.some((other) =>
    other.version.includes.has(path.relative(path.dirname(other.file), file)),
  );
  return isImported && !ENTRY_POINT.test(textOf(version.source.bytes));
}
