// Leaves a run out of bests and rankings. Its results are never touched.
import { originalId, type RunRecord } from '../../model/runs/records.ts';
import { annotateDocument } from '../../reports/json/runs.ts';
import { findRuns, withResults } from '../../runner/history/read-runs.ts';
import { rebuildBests } from '../../runner/history/results/bests.ts';
import { setForgotten } from '../../runner/history/write-runs.ts';
import type { Checked } from '../options/index.ts';
import { storedRun } from '../queries/stored/stored-runs.ts';
import { Scope } from '../scope/scope.ts';

export const toJson = annotateDocument;

export function perform(scope: Scope, { run: id, undo = false }: Checked<'forget'>): RunRecord {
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
  return withResults(history, storedRun(scope, id));
}
