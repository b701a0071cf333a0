import { rmSync } from 'node:fs';
import { formatBytes } from '../../common/units.ts';
import { UserError } from '../../common/user-error.ts';
import { isFolder } from '../../runner/files.ts';
import { lockWorkspace } from '../../runner/history/locks.ts';
import { folderSize, pruneArtefacts } from '../../runner/history/prune.ts';
import { headersFolder } from '../../runner/local.ts';
import { type Context, withContext } from '../context.ts';
import { ExitCode } from '../exit-code.ts';
import { print, printJson } from '../output.ts';

function clean(context: Context): number {
  const { stateFolder, buildsFolder } = context.workspace;
  if (!isFolder(stateFolder)) return 0;
  const lock = lockWorkspace(stateFolder, 'exclusive');
  if (!lock)
    throw new UserError(
      'another arbiter command is running in this workspace',
      'Clean when it has finished.',
    );
  try {
    const before = folderSize(stateFolder) + folderSize(headersFolder());
    for (const folder of [buildsFolder, headersFolder()]) rmSync(folder, { recursive: true, force: true });
    pruneArtefacts(context.history);
    context.closeHistory();
    return Math.max(0, before - folderSize(stateFolder));
  } finally {
    lock.release();
  }
}

export async function main({ json }: { json?: boolean }): Promise<ExitCode> {
  const freedBytes = await withContext(clean);
  if (json) printJson({ freedBytes });
  else print(`Freed ${formatBytes(freedBytes)}. Scores, sources and cases are kept.`);
  return ExitCode.ok;
}
