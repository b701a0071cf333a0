import { UserError } from '../../common/errors/user-error.ts';
import { originalId, type RunRecord } from '../../model/runs/records.ts';
import { annotateDocument } from '../../reports/json/runs.ts';
import { withResults } from '../../runner/history/read-runs.ts';
import { setNote, setTag } from '../../runner/history/write-runs.ts';
import type { Checked } from '../options/index.ts';
import { storedRun } from '../queries/stored/stored-runs.ts';
import type { Scope } from '../scope/scope.ts';

export const toJson = annotateDocument;

export function perform(scope: Scope, { run: id, tag, note }: Checked<'annotate'>): RunRecord {
  if (tag === undefined && note === undefined)
    throw new UserError('invalid-option', 'there is nothing to add', 'Give --tag NAME, --note TEXT or both.');
  const run = storedRun(scope, id);
  const history = scope.writableHistory();
  history.database.transaction(() => {
    if (note !== undefined) setNote(history, originalId(run), note);
    const movedFrom = tag === undefined ? undefined : setTag(history, run, tag);
    if (movedFrom) scope.warn(`the tag ${tag} has moved; it named ${run.solution}@${movedFrom}`);
  });
  return withResults(history, storedRun(scope, id));
}
