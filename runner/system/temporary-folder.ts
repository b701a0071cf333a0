import * as fs from 'node:fs';
import * as path from 'node:path';
import { onFile } from '../../common/errors/file-error.ts';

export async function withTemporaryFolder<T>(
  parent: string,
  work: (folder: string) => Promise<T>,
): Promise<T> {
  const folder = onFile('write to', parent, () => fs.mkdtempSync(path.join(parent, 'arbiter-')));
  try {
    return await work(folder);
  } finally {
    // A solution may have made its files impossible to remove, which must not cost its verdict.
    await fs.promises.rm(folder, { recursive: true, force: true }).catch(() => {});
  }
}
