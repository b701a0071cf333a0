// Changes to a stored run's labels and standing. Its results are never touched.
import { UserError } from '../../common/errors/user-error.ts';
import { originalId, type RunHeader } from '../../model/runs/records.ts';
import { rebuildBests } from '../../runner/history/bests.ts';
import { findRuns, withResults } from '../../runner/history/read-runs.ts';
import { setForgotten, setNote, setTag } from '../../runner/history/write-runs.ts';
import { runHeaderJson } from '../json/runs.ts';
import { type Checked, required } from '../options/check-options.ts';
import type { Scope } from '../session/scope.ts';
import type { AnnotateDocument } from '../types/documents.ts';
import type { AnnotateOptions, ForgetOptions } from '../types/options.ts';

export function storedRun(scope: Scope, given: number | undefined): RunHeader {
  const id = required('run', given);
  const [run] = findRuns(scope.history, { id });
  if (!run) throw new UserError('history', `there is no run ${id}`, 'arbiter history lists them.');
  return run;
}

function documentOf(scope: Scope, { id }: RunHeader): AnnotateDocument {
  return { schema: 1, run: runHeaderJson(withResults(scope.history, storedRun(scope, id))) };
}

export function annotate(scope: Scope, { run: id, tag, note }: Checked<AnnotateOptions>): AnnotateDocument {
  if (tag === undefined && note === undefined)
    throw new UserError('invalid-option', 'there is nothing to add', 'Give --tag NAME, --note TEXT or both.');
  const run = storedRun(scope, id);
  const history = scope.writableHistory();
  history.database.transaction(() => {
    if (note !== undefined) setNote(history, originalId(run), note);
    const movedFrom = tag === undefined ? undefined : setTag(history, run, tag);
    if (movedFrom) scope.warn(`the tag ${tag} has moved; it named ${run.solution}@${movedFrom}`);
  });
  return documentOf(scope, run);
}

export function forget(scope: Scope, { run: id, undo = false }: Checked<ForgetOptions>): AnnotateDocument {
  const run = storedRun(scope, id);
  const history = scope.writableHistory();
  history.database.transaction(() => {
    setForgotten(history, originalId(run), !undo);
    const judgements = findRuns(history, {
      problem: run.problem,
      withRescored: true,
      withTrials: true,
    }).filter((other) => originalId(other) === originalId(run));
    for (const scorer of new Set(judgements.map((other) => other.scorer)))
      rebuildBests(history, scorer, findRuns(history, { scorer, withRescored: true, withTrials: true }));
  });
  return documentOf(scope, run);
}
