// Tells whether files that lie outside a version have changed, without reading them.
import * as fs from 'node:fs';
import * as path from 'node:path';
import { hashValue } from '../../model/content.ts';
import { statOf } from './files.ts';

const MAX_ENTRIES = 5000;
// Package managers change a file's time with its contents.
const SYSTEM = /^\/(usr|bin|sbin|lib\w*|nix|Library|Applications)(\/|$)/;
const NOT_FILES = /^\/(dev|proc|sys)(\/|$)/;
const GENERATED = /^(\..*|__pycache__)$/;

/** Returns null if the folder has too many entries, or cannot be read. */
function folderFingerprint(root: string): string | null {
  const stamps: string[] = [];
  const folders = [root];
  try {
    for (const folder of folders) {
      for (const entry of fs.readdirSync(folder).toSorted()) {
        if (GENERATED.test(entry)) continue;
        const file = path.join(folder, entry);
        const stats = statOf(file);
        if (stats?.isDirectory()) folders.push(file);
        if (stamps.push(stats?.isFile() ? `${file} ${stats.size}:${stats.ctimeMs}` : file) > MAX_ENTRIES)
          return null;
      }
    }
  } catch {
    return null;
  }
  return hashValue(stamps);
}

/** Returns a value that changes whenever the file or the folder's contents do, or null if there is none. */
export function fingerprintOf(file: string): string | null {
  const stats = NOT_FILES.test(file) ? undefined : statOf(file);
  if (!stats) return 'missing';
  const stamp = `${stats.size}:${stats.mtimeMs}`;
  if (SYSTEM.test(file) && !file.startsWith('/usr/src/')) return stamp;
  // A copy may keep the size and the mtime, but never the ctime.
  return stats.isDirectory() ? folderFingerprint(file) : `${stamp}:${stats.ctimeMs}`;
}

/** The absolute paths in a command's word or a variable's value, as in `-Wl,/a/b.o` or `/a:/b`. */
export function pathsIn(word: string): string[] {
  return word.split(/[:,=]/).flatMap((part) => /^(?:@|-[A-Za-z]+ ?)?(\/.+)$/s.exec(part)?.[1] ?? []);
}
