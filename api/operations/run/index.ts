import type { RunFindings } from '../../../analysis/findings.ts';
import { forOption } from '../../../common/errors/user-error.ts';
import { canonicalJson } from '../../../common/text/canonical-json.ts';
import type { RunRecord } from '../../../model/runs/records.ts';
import { runDocument } from '../../../reports/json/rankings.ts';
import { findRuns } from '../../../runner/history/read-runs.ts';
import { RunAll } from '../../../runner/schedule/run-all.ts';
import { checkJudgesFiles } from '../../../runner/workspace/problems.ts';
import type { Checked } from '../../options/index.ts';
import { withFailuresFirst } from '../../plan/failed.ts';
import { openWholePackage } from '../../plan/packages.ts';
import { openBatch } from '../../scope/batch.ts';
import type { Scope } from '../../scope/scope.ts';
import { withReport } from '../report/option.ts';
import { planRun } from './plan.ts';

function hasOtherVersions({ history }: Scope, { problem, path, version, params }: RunRecord): boolean {
  return (
    findRuns(history, { problem, path, otherThan: [version, canonicalJson(params)], limit: 1 }).length > 0
  );
}

export const toJson = runDocument;

export async function perform(scope: Scope, given: Checked<'run'>): Promise<RunFindings> {
  const { options, ...planned } = await planRun(scope, given);
  const isWatching = scope.setup.onPlanned !== undefined;
  const entries = planned.entries.map((entry) => (isWatching ? withFailuresFirst(scope, entry) : entry));
  if (entries.length === 0) return { runs: [], skipped: [], progress: [] };

  const whole = given.failed || given.resume ? undefined : await openWholePackage(scope, options);
  const checkMargins = whole && (await (await import('../verify/in-run.ts')).checkPackage(scope, whole));
  const { input, saveOutputs, failFast } = options;
  const isWarm = entries.some(({ setup }) => setup.flags.warmStart);
  if (isWarm)
    for (const {
      setup: { rules },
    } of entries)
      forOption('warmStart', () => checkJudgesFiles(rules.name, rules.scorer));
  const saver =
    saveOutputs === undefined
      ? undefined
      : (await import('./save-outputs.ts')).outputSaver(scope, scope.resolve(saveOutputs), entries);
  const batch = await openBatch(scope, {
    purpose: input === undefined ? 'run' : 'input',
    options,
    entries,
    listener: saver?.listener,
  });
  const all = new RunAll(await batch.addRuns(entries), failFast);
  await batch.execute(
    isWarm ? await (await import('./warm-start.ts')).withWarmStarts(scope, all, batch.runs) : all,
  );
  await saver?.finish();

  const runs = batch.records();
  await checkMargins?.(runs);
  // The ranking's code is loaded only if there is something to rank against.
  const rivalled = runs.filter((own) => hasOtherVersions(scope, own));
  const progress =
    rivalled.length === 0 ? [] : (await import('./progress.ts')).progressOfRuns(scope, rivalled);
  return withReport(scope, options, { runs, skipped: batch.skipped, progress });
}
