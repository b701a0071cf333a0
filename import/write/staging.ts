// A folder is written under a hidden name beside its destination, and appears by one rename or not at all.
import * as fs from 'node:fs';
import * as path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { fileError, onFile } from '../../common/errors/file-error.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { printable } from '../../common/text/printable.ts';
import { isTaken, isWithin, temporaryName } from '../../runner/system/files.ts';
import { removeLeftovers } from '../../runner/system/leftovers.ts';
import { placeOnDisk } from '../sources/folder.ts';
import type { SourceFile, Tree } from '../sources/tree.ts';

/** Writes a new file, and fails if the name is taken. */
export async function createFile(file: string, source: SourceFile): Promise<void> {
  const bytes = await source.read();
  let descriptor: number | undefined;
  try {
    // The source's own permissions are not kept: a copy from a read-only install must be writable.
    descriptor = fs.openSync(file, 'wx', source.isExecutable ? 0o777 : 0o666);
    fs.writeFileSync(descriptor, bytes);
  } catch (error) {
    if (descriptor !== undefined) fs.rmSync(file);
    throw fileError('write', file, error);
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/** Like `createFile`, but makes a link to a file that lies on disk unchanged. */
export async function linkFile(file: string, source: SourceFile): Promise<void> {
  const place = placeOnDisk(source);
  if (place === undefined) return createFile(file, source);
  return onFile('write', file, () => fs.symlinkSync(place, file));
}

export class StagedFolder {
  readonly destination: string;
  /** The folder's path until it is published. It has the destination's parent, so relative paths work the same. */
  readonly path: string;
  readonly #folders = new Set<string>();

  /** The destination's parent must exist. What killed commands have left in it is removed. */
  constructor(destination: string) {
    this.destination = destination;
    this.path = temporaryName(destination);
    removeLeftovers(path.dirname(destination));
    this.#addFolder(this.path);
  }

  async write(tree: Tree, signal?: AbortSignal, create = createFile): Promise<void> {
    for (const [name, source] of tree) {
      const file = path.join(this.path, name);
      if (!isWithin(this.path, file))
        throw new UserError('import', `the name ${printable(name)} leads out of its folder`);
      this.#addFolder(path.dirname(file));
      await create(file, source);
      // Copying from a folder is wholly synchronous, so this lets a cancellation arrive.
      await setImmediate();
      signal?.throwIfAborted();
    }
  }

  /** Moves the whole folder to its destination, or only the file or folder `name`. */
  publish(name = ''): void {
    const destination = path.join(this.destination, name);
    onFile('create', destination, () => fs.renameSync(path.join(this.path, name), destination));
  }

  /** Publishes the folder in place of whatever is at its destination. */
  replace(): void {
    const old = temporaryName(this.destination);
    if (isTaken(this.destination))
      onFile('remove', this.destination, () => fs.renameSync(this.destination, old));
    this.publish();
    fs.rmSync(old, { recursive: true, force: true });
  }

  /** Removes whatever has not been published. */
  discard(): void {
    fs.rmSync(this.path, { recursive: true, force: true });
  }

  /** Rewrites a message to name the destination, which is the only name that the user knows. */
  asPublished(text: string): string {
    return text.replaceAll(this.path, () => this.destination);
  }

  /** Makes each folder only once, so that writing fails if one is removed meanwhile and leaves no half. */
  #addFolder(folder: string): void {
    if (this.#folders.has(folder)) return;
    if (folder !== this.path) this.#addFolder(path.dirname(folder));
    onFile('create', folder, () => fs.mkdirSync(folder));
    this.#folders.add(folder);
  }
}
