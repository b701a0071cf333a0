// Large cases and outputs, which pass through files instead of memory.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { Bytes } from '../../common/bytes.ts';
import { fileError } from '../../common/errors/file-error.ts';
import { makeFolder, readPart, temporaryName } from './files.ts';

/** Reads a file on demand. The file must not change. */
export class FileBytes implements Bytes {
  path: string;
  readonly length: number;

  readonly hash: string | undefined;

  constructor(file: string, length: number, hash?: string) {
    this.path = file;
    this.length = length;
    this.hash = hash;
  }

  subarray(start = 0, end = this.length): Buffer {
    const place = (index: number): number =>
      index < 0 ? Math.max(this.length + index, 0) : Math.min(index, this.length);
    return readPart(this.path, place(start), Math.max(place(end) - place(start), 0));
  }
}

/** Writes a file piece by piece. A failure is only thrown by `finish`, so `write` is safe in a stream's listener. */
export class SpoolWriter {
  readonly #file: string;
  readonly #hash = createHash('sha256');
  #length = 0;
  #failure: unknown;

  constructor(file: string) {
    this.#file = file;
  }

  write(chunk: Buffer): void {
    const isFirst = this.#length === 0;
    this.#hash.update(chunk);
    this.#length += chunk.length;
    try {
      if (isFirst) makeFolder(path.dirname(this.#file));
      if (!this.#failure) fs.appendFileSync(this.#file, chunk);
    } catch (error) {
      this.#failure = error;
    }
  }

  finish(): FileBytes {
    if (this.#failure) throw fileError('write', this.#file, this.#failure);
    return new FileBytes(this.#file, this.#length, this.#hash.digest('hex'));
  }
}

/** Temporary files in one folder. Those that have not been moved away are removed together. */
export class Spool {
  readonly #folder: string;
  readonly #files: string[] = [];

  constructor(folder: string) {
    this.#folder = folder;
  }

  get isEmpty(): boolean {
    return this.#files.length === 0;
  }

  open(): SpoolWriter {
    const file = temporaryName(path.join(this.#folder, 'spool'));
    this.#files.push(file);
    return new SpoolWriter(file);
  }

  clear(): void {
    for (const file of this.#files.splice(0)) fs.rmSync(file, { force: true });
  }
}
