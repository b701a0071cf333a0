import type { RunProgress } from '../../../analysis/findings.ts';
import { canonicalJson } from '../../../common/text/canonical-json.ts';
import type { RunRecord } from '../../../model/runs/records.ts';
import { findRuns } from '../../../runner/history/read-runs.ts';
import { RunAll } from '../../../runner/schedule/run-all.ts';
import { progressJson } from '../../json/rankings.ts';
import { runJson } from '../../json/runs.ts';
import type { Checked } from '../../options/check-options.ts';
import { withFailuresFirst } from '../../plan/failed.ts';
import { openBatch } from '../../session/batch.ts';
import { type Detailed, withDetails } from '../../session/details.ts';
import type { Scope } from '../../session/scope.ts';
import type { RunDocument } from '../../types/documents.ts';
import type { RunOptions } from '../../types/options.ts';
import { reportIfAsked } from '../report/option.ts';
import { planRun } from './plan.ts';

function hasOtherVersions({ history }: Scope, { problem, path, version, params }: RunRecord): boolean {
  return (
    findRuns(history, { problem, path, otherThan: [version, canonicalJson(params)], limit: 1 }).length > 0
  );
}

export async function run(
  scope: Scope,
  given: Checked<RunOptions>,
): Promise<Detailed<RunDocument, { runs: RunRecord[]; progress: RunProgress[] }>> {
  const { options, ...planned } = await planRun(scope, given);
  const isWatching = scope.setup.onPlanned !== undefined;
  const entries = planned.entries.map((entry) => (isWatching ? withFailuresFirst(scope, entry) : entry));
  if (entries.length === 0)
    return withDetails({ schema: 1, runs: [], skipped: [], progress: [] }, { runs: [], progress: [] });

  const { input, saveOutputs, failFast } = options;
  const listener =
    saveOutputs === undefined
      ? undefined
      : (await import('./save-outputs.ts')).outputSaver(scope, scope.resolve(saveOutputs), entries);
  const batch = await openBatch(scope, {
    purpose: input === undefined ? 'run' : 'input',
    options,
    entries,
    listener,
  });
  await batch.execute(new RunAll(await batch.addRuns(entries), failFast));

  const runs = batch.records();
  // The ranking's code is loaded only if there is something to rank against.
  const rivalled = runs.filter((own) => hasOtherVersions(scope, own));
  const progress =
    rivalled.length === 0 ? [] : (await import('./progress.ts')).progressOfRuns(scope, rivalled);
  const report = await reportIfAsked(scope, options, { runs });
  return withDetails(
    {
      schema: 1,
      runs: scope.setup.omitsRuns ? [] : runs.map(runJson),
      skipped: batch.skipped,
      progress: progress.map(progressJson),
      ...report,
    },
    { runs, progress },
  );
}
