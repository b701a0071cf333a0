import * as path from 'node:path';
import type { DiffFindings } from '../../analysis/findings.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { versionId } from '../../common/text/version-id.ts';
import type { Version } from '../../model/version.ts';
import { diffDocument } from '../../reports/json/files.ts';
import { diffVersions } from '../../reports/text/source-diff.ts';
import type { Solution } from '../../runner/workspace/solutions/entry.ts';
import { writeIn } from '../../runner/workspace/solutions/marks/index.ts';
import type { Checked } from '../options/index.ts';
import { loadKnownSolution } from '../queries/stored/stored-runs.ts';
import type { Scope } from '../scope/scope.ts';

export const toJson = diffDocument;

export async function perform(
  scope: Scope,
  { solutions: [first, second, third] }: Checked<'diff'>,
): Promise<DiffFindings> {
  if (first === undefined || third !== undefined)
    throw new UserError('invalid-option', 'name one solution or two', undefined, 'solutions');
  const named = await loadKnownSolution(scope, first);
  // Alone, an earlier version is set against the file, and the file against its previous version.
  const other = await loadKnownSolution(
    scope,
    second ?? named.file + (named.revision === undefined ? '@prev' : ''),
  );
  const [before, after] =
    second === undefined && named.revision === undefined ? [other, named] : [named, other];
  const asRun = ({ version, params = {} }: Solution): Version => writeIn(version, params).version;
  const files = diffVersions(asRun(before), asRun(after));
  const side = ({ file, version }: Solution): DiffFindings['before'] => ({
    name: path.basename(file),
    version: versionId(version.hash),
  });
  return { before: side(before), after: side(after), files };
}
