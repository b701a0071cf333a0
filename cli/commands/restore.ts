import * as path from 'node:path';
import { printable } from '../../common/printable.ts';
import { UserError } from '../../common/user-error.ts';
import { versionId } from '../../common/version-id.ts';
import { hashBytes } from '../../runner/content.ts';
import { displayPath, overwriteFile, readFile, statOf } from '../../runner/files.ts';
import { isRecorded } from '../../runner/history/versions.ts';
import { withContext } from '../context.ts';
import { ExitCode } from '../exit-code.ts';
import { print, printJson } from '../output.ts';
import { loadKnownSolution } from '../stored-runs.ts';

export function main(name: string, { out, json }: { out?: string; json?: boolean }): Promise<ExitCode> {
  return withContext(async (context) => {
    const { file, revision, version } = await loadKnownSolution(context, name);
    if (revision === undefined)
      throw new UserError(
        `say which version of ${name} to restore`,
        `For example ${name}@prev or ${name}@best.`,
      );
    const includes = [...version.includes].map(([include, content]) => ({
      content,
      target: path.resolve(path.dirname(file), include),
    }));
    const wanted =
      out === undefined
        ? [{ content: version.source, target: file }, ...includes]
        : [{ content: version.source, target: path.resolve(out) }];
    const changes = wanted
      .map((change) => ({ ...change, current: statOf(change.target) && hashBytes(readFile(change.target)) }))
      .filter(({ content, current }) => current !== content.hash);

    const unrecorded = changes.find(
      ({ current }) => current !== undefined && !isRecorded(context.history, current),
    );
    if (unrecorded) {
      throw new UserError(
        `${displayPath(unrecorded.target)} has changes that no run has recorded, so nothing was restored`,
        `Record them first with "arbiter run", or restore elsewhere with --out FILE.`,
      );
    }
    for (const { target, content } of changes) overwriteFile(target, content.bytes);
    const files = changes.map(({ target }) => displayPath(target));
    if (json) printJson({ version: versionId(version.hash), files });
    else
      print(
        printable(
          files.length === 0
            ? 'It is that version already.'
            : `Restored ${files.join(', ')} to version ${versionId(version.hash)}.`,
        ),
      );
    return ExitCode.ok;
  });
}
