// Copies large case files into the blob store, from where programs get them by path. A copy cannot be edited during a
// run, and serves again for as long as its file is unchanged.
import fs from 'node:fs';
import path from 'node:path';
import { type Bytes, chunksOf } from '../../common/bytes.ts';
import { onFile } from '../../common/errors/file-error.ts';
import { cleanInChunks, endInChunks } from '../../common/text/clean-in-chunks.ts';
import { hashValue } from '../../model/content.ts';
import { isFile, readFile, writeFile } from '../system/files.ts';
import { FileBytes } from '../system/spool.ts';
import type { LargeCaseReader } from '../workspace/cases/case.ts';
import { BlobStore } from './blobs.ts';

/** Some file systems would give a second edit within this time the same stamp. */
const STAMP_RESOLUTION_MS = 2000;

export function largeCaseReader(blobs: BlobStore, notesFolder: string): LargeCaseReader {
  const changed = (bytes: Bytes, change: typeof cleanInChunks): Bytes => {
    const chunks = change(bytes);
    return chunks ? blobs.putFile(chunks) : bytes;
  };
  return (file, { isRaw, isInput }) => {
    const { ino, size, mtimeMs, ctimeMs } = onFile('read', file, () => fs.statSync(file));
    const key = hashValue([file, isRaw, isInput, ino, size, mtimeMs, ctimeMs]);
    const note = path.join(notesFolder, `case-${key}`);
    const hashes = isFile(note) ? readFile(note).toString().split(' ') : [];
    const [knownText, knownInput] = hashes.map((hash) => blobs.findFile(hash));
    if (knownText && knownInput) return { text: knownText, trimmed: knownInput };

    const isSettled = Date.now() - ctimeMs > STAMP_RESOLUTION_MS;
    const saved = new FileBytes(file, size);
    const text = blobs.putFile((!isRaw && cleanInChunks(saved)) || chunksOf(saved));
    const trimmed = isInput && !isRaw ? changed(changed(text, cleanInChunks), endInChunks) : text;
    if (isSettled) writeFile(note, `${text.hash} ${trimmed.hash}`);
    return { text, trimmed };
  };
}
