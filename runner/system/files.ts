// File access that fails with a `UserError` instead of a stack trace.
import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import * as path from 'node:path';
import { fileURLToPath } from 'node:url';
import { CHUNK_BYTES, LARGE_BYTES, NO_BYTES } from '../../common/bytes.ts';
import { fileError, onFile } from '../../common/errors/file-error.ts';
import { unlessThrown, UserError } from '../../common/errors/user-error.ts';
import { sortNaturally } from '../../common/text/natural-order.ts';
import { formatBytes, GIB } from '../../common/text/units.ts';

const TEMPORARY_NAME = /^\.tmp-(\d+)-[\da-f]{8}$/;

export function statOf(file: string): fs.Stats | undefined {
  return unlessThrown(() => fs.statSync(file, { throwIfNoEntry: false }));
}

export function isFile(file: string): boolean {
  return statOf(file)?.isFile() ?? false;
}

export function isFolder(file: string): boolean {
  return statOf(file)?.isDirectory() ?? false;
}

export function isPermitted(file: string, mode: number): boolean {
  try {
    fs.accessSync(file, mode);
    return true;
  } catch {
    return false;
  }
}

export function isReadable(file: string): boolean {
  return isPermitted(file, fs.constants.R_OK);
}

/** Whether anything has this name, even a broken link. */
export function isTaken(file: string): boolean {
  return unlessThrown(() => fs.lstatSync(file)) !== undefined;
}

/** Resolves the links in a path, as far as the path exists. */
export function realPath(file: string): string {
  try {
    return fs.realpathSync.native(file);
  } catch {
    const folder = path.dirname(file);
    return folder === file ? file : path.join(realPath(folder), path.basename(file));
  }
}

/** Whether `file` is `folder` or lies inside it. */
export function isWithin(folder: string, file: string): boolean {
  return path.relative(folder, file).split(path.sep)[0] !== '..';
}

export function commonFolder(first: string, others: string[]): string {
  let folder = first;
  while (!others.every((other) => isWithin(folder, other))) folder = path.dirname(folder);
  return folder;
}

/** A folder and all those above it, the nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUpFrom(parent)];
}

/** The files of this name in a folder and above it, the nearest first. */
export function filesAbove(folder: string, name: string): string[] {
  return foldersUpFrom(folder)
    .map((above) => path.join(above, name))
    .filter(isFile);
}

export function checkSize(file: string, size: number, maxBytes: number): void {
  if (size <= maxBytes) return;
  throw new UserError('file', `${file} is ${formatBytes(size)}, above the limit of ${formatBytes(maxBytes)}`);
}

function withOpenFile<T>(file: string, flags: number, read: (descriptor: number) => T): T {
  const descriptor = fs.openSync(file, flags);
  try {
    return read(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Reads a pipe or a device, which has no size to check beforehand and may never end. */
function readUnsized(file: string, descriptor: number, maxBytes: number): Buffer {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  const chunks: Buffer[] = [];
  for (let total = 0; total <= maxBytes;) {
    const count = fs.readSync(descriptor, chunk);
    if (count === 0) return Buffer.concat(chunks);
    chunks.push(Buffer.from(chunk.subarray(0, count)));
    total += count;
  }
  throw new UserError('file', `${file} is above the limit of ${formatBytes(maxBytes)}`);
}

export function readFile(file: string, maxBytes = Infinity): Buffer {
  return onFile('read', file, () =>
    withOpenFile(file, fs.constants.O_RDONLY, (descriptor) => {
      const stats = fs.fstatSync(descriptor);
      if (!stats.isFile()) return readUnsized(file, descriptor, Math.min(maxBytes, GIB));
      checkSize(file, stats.size, maxBytes);
      return fs.readFileSync(descriptor);
    }),
  );
}

/** Fills as much of `bytes` as the file has from `start` on, and returns that part. */
function readInto(bytes: Buffer, file: string, start: number): Buffer {
  const read = (descriptor: number): Buffer => {
    let length = 0;
    for (let count = -1; count !== 0 && length < bytes.length; length += count)
      count = fs.readSync(descriptor, bytes, length, bytes.length - length, start + length);
    return bytes.subarray(0, length);
  };
  // Without blocking and at a position, nothing is taken out of a pipe.
  return onFile('read', file, () =>
    withOpenFile(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK, read),
  );
}

export function readPart(file: string, start: number, length: number): Buffer {
  const bytes = readInto(Buffer.allocUnsafe(length), file, start);
  if (bytes.length < length) throw new UserError('file', `${file} was shortened while it was read`);
  return bytes;
}

let scratch: Buffer | undefined;

/** Reads a regular file unless it is large. It asks for no size, which would take longer than a small file does. */
export function readUnlessLarge(file: string): Buffer | undefined {
  const bytes = readInto((scratch ??= Buffer.allocUnsafeSlow(LARGE_BYTES)), file, 0);
  return bytes.length < LARGE_BYTES ? Buffer.from(bytes) : undefined;
}

/** Reads a file's first bytes. Returns none if it cannot be read, and takes nothing out of a pipe. */
export function readStart(file: string, count: number): Buffer {
  return unlessThrown(() => readInto(Buffer.allocUnsafe(count), file, 0)) ?? NO_BYTES;
}

export function makeFolder(folder: string): void {
  onFile('create', folder, () => fs.mkdirSync(folder, { recursive: true }));
}

/** A name beside `file` that no other process will pick. */
export function temporaryName(file: string): string {
  return path.join(path.dirname(file), `.tmp-${process.pid}-${randomBytes(4).toString('hex')}`);
}

/** Returns the process id in a name that `temporaryName` made. */
export function ownerOfTemporary(name: string): number | undefined {
  const pid = TEMPORARY_NAME.exec(name)?.[1];
  return pid === undefined ? undefined : Number(pid);
}

/** Writes a file atomically, and creates its folder if needed. */
export function writeFile(file: string, bytes: Buffer | string): void {
  makeFolder(path.dirname(file));
  const temporary = temporaryName(file);
  try {
    fs.writeFileSync(temporary, bytes);
    fs.renameSync(temporary, file);
  } catch (error) {
    if (isTaken(temporary)) fs.rmSync(temporary);
    throw fileError('write', file, error);
  }
}

/** Replaces a user's files, keeping permissions and links. If one cannot be written, none changes. */
export function overwriteFiles(changes: { file: string; bytes: Buffer | string }[]): void {
  const staged = changes.map(({ file, bytes }) => {
    const real = isFile(file) ? fs.realpathSync(file) : file;
    return { real, bytes, stats: statOf(real), next: temporaryName(real), previous: temporaryName(real) };
  });
  const replaced: typeof staged = [];
  let current = '';
  try {
    for (const { real, bytes, stats, next, previous } of staged) {
      makeFolder(path.dirname((current = real)));
      fs.writeFileSync(next, bytes);
      if (stats) fs.chmodSync(next, stats.mode);
      if (stats?.isFile() && staged.length > 1) fs.copyFileSync(real, previous);
    }
    for (const change of staged) {
      fs.renameSync(change.next, (current = change.real));
      replaced.push(change);
    }
  } catch (error) {
    for (const { real, stats, previous } of replaced) {
      if (stats) fs.renameSync(previous, real);
      else fs.rmSync(real);
    }
    throw fileError('write', current, error);
  } finally {
    for (const file of staged.flatMap(({ next, previous }) => [next, previous]))
      if (isTaken(file)) fs.rmSync(file);
  }
}

export function overwriteFile(file: string, bytes: Buffer | string): void {
  overwriteFiles([{ file, bytes }]);
}

/** Where arbiter is installed, whether this code runs bundled or from source. */
export function packageRoot(): string {
  const [manifest] = filesAbove(path.dirname(fileURLToPath(import.meta.url)), 'package.json');
  if (manifest !== undefined) return path.dirname(manifest);
  throw new UserError('system', "arbiter's own package.json is missing", 'Install arbiter again.');
}

/** Lists a folder's visible names in natural order. A missing folder has none. */
export function listFolder(folder: string, keep: (file: string) => boolean): string[] {
  if (!isFolder(folder)) return [];
  const isListed = (name: string): boolean => !name.startsWith('.') && keep(path.join(folder, name));
  const names = onFile('read', folder, () => fs.readdirSync(folder).filter(isListed));
  return sortNaturally(names, (name) => name);
}

/** The free space on a folder's disk, or undefined if that cannot be told. */
export function freeBytes(folder: string): number | undefined {
  const stats = unlessThrown(() => fs.statfsSync(folder));
  return stats && stats.bavail * stats.bsize;
}

/** Like `listFolder`, with each name joined to the folder. */
export function listPaths(folder: string, keep: (file: string) => boolean): string[] {
  return listFolder(folder, keep).map((name) => path.join(folder, name));
}

/** Has `fill` write a draft, which then becomes `folder`, so that the folder appears whole or not at all. */
export function writeFolder(folder: string, fill: (draft: string) => void): void {
  const draft = temporaryName(folder);
  try {
    fill(draft);
    fs.renameSync(draft, folder);
  } catch (error) {
    // It is no error if another process has just written the same folder.
    if (!isFolder(folder)) throw fileError('create', folder, error);
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
}
