// What is being imported, as a list of files that are read on demand. Nothing is unpacked: links are followed here,
// in memory, so that only plain files under checked names ever reach the disk.
import * as path from 'node:path';
import { messageOf, UserError } from '../../common/errors/user-error.ts';
import { cleanText } from '../../common/text/clean-text.ts';
import { printable } from '../../common/text/printable.ts';
import { formatBytes, MIB } from '../../common/text/units.ts';
import { plural } from '../../common/text/wording.ts';

const MAX_ENTRIES = 200_000;
const MAX_DEPTH = 32;
const MAX_TEXT_BYTES = 16 * MIB;

export interface SourceFile {
  size: number;
  isExecutable: boolean;
  /** The file's path, if it came from a folder. `read` may give bytes that an importer has changed. */
  origin?: string;
  read(): Promise<Buffer>;
}

/** Files by path, with `/` between folders. */
export type Tree = Map<string, SourceFile>;

/** An archive's entries by path: each a file, or the target of a link. */
export type Entries = Map<string, SourceFile | string>;

export function textFile(text: string | Buffer): SourceFile {
  const bytes = Buffer.from(text);
  return { size: bytes.length, isExecutable: false, read: () => Promise.resolve(bytes) };
}

/** Reads a file of the tree as text. A missing file reads as an empty one. */
export async function readText(tree: Tree, name: string): Promise<string> {
  const file = tree.get(name);
  if (file && file.size > MAX_TEXT_BYTES)
    throw new UserError('import', `${printable(name)} is above the limit of ${formatBytes(MAX_TEXT_BYTES)}`);
  return file ? cleanText(await file.read()).toString() : '';
}

/** A file read as UTF-8 with LF line ends, for a case that is judged byte for byte. Its `size` stays the original's. */
export function withCleanText(file: SourceFile): SourceFile {
  return { ...file, read: async () => cleanText(await file.read()) };
}

export function parseJson(text: string, hint?: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UserError('import', printable(messageOf(error)), hint);
  }
}

export function subtree(tree: Tree, folder: string): Tree {
  const inside = [...tree].filter(([name]) => name.startsWith(`${folder}/`));
  return new Map(inside.map(([name, file]) => [name.slice(folder.length + 1), file]));
}

export function placedIn(folder: string, tree: Tree): Tree {
  return new Map([...tree].map(([name, file]) => [`${folder}/${name}`, file]));
}

/** The files and folders at the top, hidden ones left out. */
export function topNames(tree: Tree): string[] {
  const names = new Set([...tree.keys()].map((name) => name.split('/')[0] ?? ''));
  return [...names].filter((name) => !name.startsWith('.')).toSorted();
}

export function checkEntryCount(count: number): void {
  if (count > MAX_ENTRIES) throw new UserError('import', `it holds more than ${plural(MAX_ENTRIES, 'file')}`);
}

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new UserError('import', `its folders nest more than ${MAX_DEPTH} deep`);
}

export function badLink(link: string, fault: string): UserError {
  return new UserError(
    'import',
    `the link ${printable(link)} ${fault}`,
    'Put a copy of its target in its place.',
  );
}

function targetOf(link: string, entries: Entries): string {
  const reached: string[] = [];
  const ahead = link.split('/');
  for (let hops = 0, part = ahead.shift(); part !== undefined; part = ahead.shift()) {
    if (part === '..' && reached.pop() === undefined) throw badLink(link, 'leads outside');
    if (['', '.', '..'].includes(part)) continue;
    const entry = entries.get([...reached, part].join('/'));
    if (typeof entry !== 'string') reached.push(part);
    else if (entry.startsWith('/')) throw badLink(link, 'leads outside');
    else if (++hops > MAX_DEPTH) throw badLink(link, 'goes round in a circle');
    else ahead.unshift(...entry.split('/'));
  }
  return reached.join('/');
}

function indexFolders(entries: Entries): Map<string, Set<string>> {
  const folders = new Map([['', new Set<string>()]]);
  for (const name of entries.keys()) {
    const parts = name.split('/');
    checkDepth(parts.length);
    for (const [depth, part] of parts.entries()) {
      const folder = parts.slice(0, depth).join('/');
      if (entries.has(folder))
        throw new UserError('import', `${printable(folder)} is both a folder and a file or link`);
      folders.set(folder, (folders.get(folder) ?? new Set<string>()).add(part));
    }
  }
  return folders;
}

/** Resolves an archive's links. Each becomes the file, or all the files, that it leads to. */
export function followLinks(entries: Entries): Tree {
  const folders = indexFolders(entries);
  const tree: Tree = new Map();
  let visits = 0;
  const visit = (shownAs: string, name: string, above: string[]): void => {
    checkEntryCount(++visits);
    const real = typeof entries.get(name) === 'string' ? targetOf(name, entries) : name;
    const [file, children] = [entries.get(real), folders.get(real)];
    if (typeof file === 'object') tree.set(shownAs, file);
    else if (!children) throw badLink(name, 'leads to no file');
    else if (above.includes(real) || above.length > MAX_DEPTH) throw badLink(name, 'goes round in a circle');
    for (const child of children ?? [])
      visit(path.posix.join(shownAs, child), path.posix.join(real, child), [...above, real]);
  };
  visit('', '', []);
  return tree;
}
