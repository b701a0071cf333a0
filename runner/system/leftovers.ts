// Finds and removes the temporary files and folders of commands that were killed.
import * as fs from 'node:fs';
import * as path from 'node:path';
import { errorCode, fileError, isFolder, ownerOfTemporary } from './files.ts';

function isRunning(pid: number): boolean {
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
  try {
    const names = isFolder(folder) ? fs.readdirSync(folder) : [];
    return names.filter(isLeftover).map((name) => path.join(folder, name));
  } catch (error) {
    throw fileError('read', folder, error);
  }
}

export function removeLeftovers(folder: string): void {
  for (const leftover of leftoversIn(folder)) {
    try {
      fs.rmSync(leftover, { recursive: true, force: true });
    } catch (error) {
      throw fileError('remove', leftover, error);
    }
  }
}
