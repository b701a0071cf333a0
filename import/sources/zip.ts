import { isUtf8 } from 'node:buffer';
import * as path from 'node:path';
import * as zlib from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { messageOf, UserError } from '../../common/errors/user-error.ts';
import { printable } from '../../common/text/printable.ts';
import { checkSize } from '../../runner/system/files.ts';
import { MAX_CASE_BYTES } from '../../runner/workspace/cases/case.ts';
import { checkEntryCount, type Entries, followLinks, type Tree } from './tree.ts';

const TYPE_BITS = 0o170000;
const LINK_TYPE = 0o120000;
const UTF8_FLAG = 0x800;
const MAX_LINK_BYTES = 4096;
const NO_FILE = /(^|\/)__MACOSX\/|\/$|^\.$/;
// yauzl refuses a name that is absolute or has `..` in it, and stops an entry that outgrows its stated size.
const OPTIONS = { autoClose: false, validateEntrySizes: true };

function zipError(error: unknown): UserError {
  if (error instanceof UserError) return error;
  return new UserError('import', `it cannot be read as a zip file: ${printable(messageOf(error))}`);
}

/** The zip tools of macOS and Linux write names in UTF-8 without setting the flag that says so. */
function nameOf({ generalPurposeBitFlag: flags, fileNameRaw, extraFields }: Entry): string {
  const trueFlags = isUtf8(fileNameRaw) ? flags | UTF8_FLAG : flags;
  return path.posix.normalize(yauzl.getFileNameLowLevel(trueFlags, fileNameRaw, extraFields, false));
}

async function readEntry(zip: ZipFile, entry: Entry): Promise<Buffer> {
  try {
    checkSize(printable(nameOf(entry)), entry.uncompressedSize, MAX_CASE_BYTES);
    if (entry.isEncrypted()) throw new Error('it needs a password');
    const stream = await zip.openReadStreamPromise(entry);
    const chunks: Buffer[] = [];
    await new Promise((resolve, reject) => {
      stream.on('data', (chunk: Buffer) => chunks.push(chunk));
      stream.on('end', resolve).on('error', reject);
    });
    const bytes = Buffer.concat(chunks);
    // Node 21, and 22 before 22.2, have no crc32.
    if ('crc32' in zlib && zlib.crc32(bytes) !== entry.crc32) throw new Error(`${nameOf(entry)} is damaged`);
    return bytes;
  } catch (error) {
    throw zipError(error);
  }
}

async function listEntries(zip: ZipFile): Promise<Tree> {
  checkEntryCount(zip.entryCount);
  const entries: Entries = new Map();
  for await (const entry of zip.eachEntry()) {
    const name = nameOf(entry);
    if (NO_FILE.test(name)) continue;
    if (entries.has(name)) throw new Error(`it holds ${name} twice`);
    const [mode, size] = [entry.externalFileAttributes >>> 16, entry.uncompressedSize];
    const read = (): Promise<Buffer> => readEntry(zip, entry);
    if ((mode & TYPE_BITS) !== LINK_TYPE)
      entries.set(name, { size, isExecutable: (mode & 0o100) !== 0, read });
    else if (size > MAX_LINK_BYTES) throw new Error(`the link ${name} is too long`);
    else entries.set(name, (await read()).toString());
  }
  return followLinks(entries);
}

/** Opens a zip by its path or its bytes. Its files can be read until `work` ends. */
export async function withZip<T>(source: string | Buffer, work: (tree: Tree) => Promise<T>): Promise<T> {
  const refuse = (error: unknown): never => {
    throw zipError(error);
  };
  const zip = await (
    typeof source === 'string' ? yauzl.openPromise(source, OPTIONS) : yauzl.fromBufferPromise(source, OPTIONS)
  ).catch(refuse);
  try {
    return await work(await listEntries(zip).catch(refuse));
  } finally {
    zip.close();
  }
}
