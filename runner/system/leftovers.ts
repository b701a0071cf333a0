// Finds and removes the temporary files and folders of commands that were killed.
import * as fs from 'node:fs';
import * as path from 'node:path';
import { errorCode, onFile } from '../../common/errors/file-error.ts';
import { isFolder, ownerOfTemporary } from './files.ts';

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** Lists the temporary files directly in `folder` whose process is no longer running. */
export function leftoversIn(folder: string): string[] {
  const isLeftover = (name: string): boolean => {
    const owner = ownerOfTemporary(name);
    return owner !== undefined && !isRunning(owner);
  };
  const names = isFolder(folder) ? onFile('read', folder, () => fs.readdirSync(folder)) : [];
  return names.filter(isLeftover).map((name) => path.join(folder, name));
}

export function removeLeftovers(folder: string): void {
  for (const leftover of leftoversIn(folder))
    onFile('remove', leftover, () => fs.rmSync(leftover, { recursive: true, force: true }));
}
