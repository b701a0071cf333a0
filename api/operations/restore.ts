import * as path from 'node:path';
import type { RestoreFindings } from '../../analysis/findings.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { versionId } from '../../common/text/version-id.ts';
import { type Content, hashBytes } from '../../model/content.ts';
import { paramsNamed } from '../../model/runs/params.ts';
import type { Version } from '../../model/version.ts';
import { restoreDocument } from '../../reports/json/rankings.ts';
import { commandToSettle } from '../../reports/text/ranking.ts';
import { isRecorded, storeVersion } from '../../runner/history/versions.ts';
import { overwriteFiles, readFile, statOf } from '../../runner/system/files.ts';
import type { Solution } from '../../runner/workspace/solutions/entry.ts';
import { marksOf, writeIn } from '../../runner/workspace/solutions/marks/index.ts';
import { type Checked, onlySolution } from '../options/index.ts';
import { archiveOf } from '../queries/stored/archive.ts';
import { loadKnownSolution } from '../queries/stored/stored-runs.ts';
import type { Scope } from '../scope/scope.ts';
import { explainBest } from '../versions/best-choice.ts';
import { rankForBest } from '../versions/compare-versions.ts';

export interface FileChange {
  target: string;
  content: Content;
}

/** A version's files by their paths, given the path of its source. */
export function filesOfVersion(file: string, { source, includes }: Version): [string, Content][] {
  return [
    [file, source],
    ...[...includes].map(([name, content]): [string, Content] => [
      path.resolve(path.dirname(file), name),
      content,
    ]),
  ];
}

/** Writes a version with its marked values over its files, or its source to `out`. Returns the files that changed. */
export function writeVersion(
  scope: Scope,
  solution: Pick<Solution, 'file' | 'version' | 'params'>,
  out?: string,
): string[] {
  const { file } = solution;
  const { version } = writeIn(solution.version, solution.params ?? {});
  const wanted: FileChange[] =
    out === undefined
      ? filesOfVersion(file, version).map(([target, content]) => ({ target, content }))
      : [{ content: version.source, target: scope.resolve(out) }];
  const changes = wanted
    .map((change) => ({ ...change, current: statOf(change.target) && hashBytes(readFile(change.target)) }))
    .filter(({ content, current }) => current !== content.hash);

  const unrecorded = changes.find(
    ({ current }) => current !== undefined && !isRecorded(scope.history, current),
  );
  if (unrecorded) {
    throw new UserError(
      'file',
      `${unrecorded.target} has changes that no run has recorded, so nothing was restored`,
      `Record them first with "arbiter run", or restore elsewhere with --out FILE.`,
    );
  }

  if (version.hash !== solution.version.hash) {
    // Otherwise the next restore would take the written values for an edit that nothing has recorded.
    const history = scope.writableHistory();
    history.database.transaction(() => storeVersion(history, version));
  }
  overwriteFiles(changes.map(({ target, content }) => ({ file: target, bytes: content.bytes })));
  return changes.map(({ target }) => scope.display(target));
}

export const toJson = restoreDocument;

export async function perform(scope: Scope, options: Checked<'restore'>): Promise<RestoreFindings> {
  const name = onlySolution(options);
  const solution = await loadKnownSolution(scope, name);
  const { revision, version, params = {} } = solution;
  if (revision === undefined)
    throw new UserError(
      'file',
      `say which version of ${name} to restore`,
      `For example ${name}@prev or ${name}@best.`,
    );
  const files = writeVersion(scope, solution, options.out);
  const choice = revision === 'best' ? explainBest(scope, rankForBest(scope, solution)) : undefined;
  return {
    version: versionId(version.hash),
    files,
    params,
    marked: paramsNamed(params, (own) => marksOf(version).has(own)),
    choice: choice && { ...choice, settle: commandToSettle(choice.ranking, archiveOf(scope)) },
  };
}
