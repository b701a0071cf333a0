import * as path from 'node:path';
import { optionError } from '../../common/errors/user-error.ts';
import { versionId } from '../../common/text/version-id.ts';
import { diffVersions } from '../../reports/text/source-diff.ts';
import { type Checked, required } from '../options/check-options.ts';
import { loadKnownSolution } from '../queries/stored-runs.ts';
import { type Detailed, withDetails } from '../session/details.ts';
import type { Scope } from '../session/scope.ts';
import type { DiffDocument } from '../types/documents.ts';
import type { DiffOptions } from '../types/options.ts';

export async function diff(
  scope: Scope,
  { solutions: [first, second, third] }: Checked<DiffOptions>,
): Promise<Detailed<DiffDocument, { before: string; after: string }>> {
  if (third !== undefined) throw optionError('solutions', 'give one or two');
  const named = await loadKnownSolution(scope, required('solution', first));
  // Alone, an earlier version is set against the file, and the file against its previous version.
  const other = await loadKnownSolution(
    scope,
    second ?? named.file + (named.revision === undefined ? '@prev' : ''),
  );
  const [before, after] =
    second === undefined && named.revision === undefined ? [other, named] : [named, other];
  const files = diffVersions(before.version, after.version);
  return withDetails(
    { schema: 1, before: versionId(before.version.hash), after: versionId(after.version.hash), files },
    { before: path.basename(before.file), after: path.basename(after.file) },
  );
}
