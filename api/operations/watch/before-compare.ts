// What a watched comparison runs first, on each save.
import type { RunFindings } from '../../../analysis/findings.ts';
import { hasCode } from '../../../common/errors/user-error.ts';
import type { RunRecord } from '../../../model/runs/records.ts';
import { runDocument } from '../../../reports/json/rankings.ts';
import { RunAll } from '../../../runner/schedule/run-all.ts';
import type { Entry } from '../../../runner/workspace/solutions/entry.ts';
import type { Checked } from '../../options/index.ts';
import { planEntries } from '../../plan/entries.ts';
import { splitByLastFailure } from '../../plan/failed.ts';
import { loadSolutions } from '../../plan/solutions.ts';
import { openBatch } from '../../scope/batch.ts';
import type { Scope } from '../../scope/scope.ts';
import { contenders, planComparison } from '../compare/plan.ts';

export interface BeforeCompare extends RunFindings {
  /** There is nothing to compare with yet. */
  isFirstVersion: boolean;
}

/**
 * The cases that failed last time get a run of their own, as putting them first in the comparison would spoil its
 * random order.
 */
async function lastFailures(scope: Scope, options: Checked<'compare'>): Promise<Entry[]> {
  const { entries } = await planComparison(scope, await contenders(scope, options), options);
  return entries
    .filter(({ revision }) => revision === null)
    .map((entry) => ({ ...entry, plan: { cases: splitByLastFailure(scope, entry)[0], repeats: 1 } }))
    .filter(({ plan }) => plan.cases.length > 0);
}

/** Runs one case, which is enough to record the version that the next save is compared with. */
async function firstCase(scope: Scope, options: Checked<'compare'>): Promise<Entry[]> {
  const entries = await planEntries(scope.workspace, await loadSolutions(scope, options), options, scope);
  return entries.map((entry) => ({ ...entry, plan: { cases: entry.plan.cases.slice(0, 1), repeats: 1 } }));
}

export const toJson = runDocument;

export async function perform(scope: Scope, options: Checked<'compare'>): Promise<BeforeCompare> {
  const failures = await lastFailures(scope, options).catch((error: unknown) => {
    if (!hasCode(error, 'no-version')) throw error;
  });
  const entries = failures ?? (await firstCase(scope, options));
  let runs: RunRecord[] = [];
  if (entries.length > 0) {
    const batch = await openBatch(scope, { purpose: 'run', options, entries });
    await batch.execute(new RunAll(await batch.addRuns(entries)));
    runs = batch.records();
  }
  return { runs, skipped: [], progress: [], isFirstVersion: !failures };
}
