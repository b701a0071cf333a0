// The dashboard's address, kept so that links and open tabs outlast a restart. Only its owner can read the file.
import * as fs from 'node:fs';
import * as path from 'node:path';
import { unlessThrown } from '../../../common/errors/user-error.ts';
import { isFolder } from '../../../runner/system/files.ts';
import { isRunning } from '../../../runner/system/leftovers.ts';
import { createStateFolder } from '../../../runner/workspace/workspace.ts';

const OWNER_ONLY = 0o600;
const OF_OTHERS = 0o077;

export interface KeptAccess {
  port: number;
  /** The secret is the first part of every path. In a cookie it would go to every other port of this host too. */
  secret: string;
  /** Lets arbiter's own pictures run their script. */
  nonce: string;
}

function fileIn(root: string): string {
  return path.join(root, '.arbiter/dashboard.json');
}

/** `isInUse` tells that the dashboard which wrote it is still running. A file that others could know is ignored. */
export function keptAccess(root: string): { access: KeptAccess; isInUse: boolean } | undefined {
  return unlessThrown(() => {
    const { uid, mode } = fs.lstatSync(fileIn(root));
    const { pid, ...access } = JSON.parse(fs.readFileSync(fileIn(root), 'utf8')) as KeptAccess & {
      pid: number;
    };
    const isWhole = Number.isInteger(access.port) && /^[\da-f]{64}$/.test(access.secret + access.nonce);
    return isWhole && uid === process.getuid?.() && (mode & OF_OTHERS) === 0
      ? { access, isInUse: isRunning(pid) }
      : undefined;
  });
}

/** A folder that is no workspace is left as it is. One that cannot be written to gets a new address each time. */
export function keepAccess(root: string, access: KeptAccess): void {
  const stateFolder = path.dirname(fileIn(root));
  if (!isFolder(stateFolder) && !isFolder(path.join(root, 'cases'))) return;
  unlessThrown(() => {
    createStateFolder({ stateFolder });
    fs.rmSync(fileIn(root), { force: true });
    fs.writeFileSync(fileIn(root), JSON.stringify({ ...access, pid: process.pid }), {
      mode: OWNER_ONLY,
      flag: 'wx',
    });
  });
}
