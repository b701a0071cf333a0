import * as path from 'node:path';
import { toBaseline } from '../../analysis/checks/baseline.ts';
import type { Findings } from '../../analysis/findings.ts';
import { uniqueBy } from '../../common/collections.ts';
import { optionError, UserError } from '../../common/errors/user-error.ts';
import { plural } from '../../common/text/wording.ts';
import { solutionKey } from '../../model/identity.ts';
import { pickOptions } from '../../model/options/option.ts';
import { BASELINE_OPTIONS } from '../../model/options/stored.ts';
import type { RunRecord } from '../../model/runs/records.ts';
import { baselineDocument } from '../../reports/json/runs.ts';
import { loadVersion } from '../../runner/history/versions.ts';
import { RunAll } from '../../runner/schedule/run-all.ts';
import { isFile, writeFile } from '../../runner/system/files.ts';
import {
  baselineFile,
  formatBaseline,
  refuseNewerBaseline,
  savedCaseNames,
} from '../../runner/workspace/baseline-file.ts';
import { compactSeeds, readSeeds } from '../../runner/workspace/cases/seeds.ts';
import { settingsOf, type Solution } from '../../runner/workspace/solutions/entry.ts';
import type { Checked } from '../options/index.ts';
import { planEntries } from '../plan/entries.ts';
import { loadSolutions } from '../plan/solutions.ts';
import { openBatch } from '../scope/batch.ts';
import type { Scope } from '../scope/scope.ts';

const MIN_REPEATS = 2;

function save(scope: Scope, run: RunRecord, solutions: Solution[], options: Checked<'baseline'>): string[] {
  if (run.status !== 'complete' || run.results.some(({ verdict }) => verdict === 'CE' || verdict === 'JE')) {
    scope.warn(`no baseline is saved for ${run.solution}, as not all of its cases were run and judged`);
    return [];
  }
  const solution = solutions.find(({ file }) => file === path.resolve(scope.workspace.root, run.path));
  const declared = solution && settingsOf(solution).deterministic;
  // The seeds themselves, as a file of them may not be in the next clone.
  const seeds = options.seeds && compactSeeds(readSeeds(options.seeds, scope.cwd));
  const flags = pickOptions(BASELINE_OPTIONS, { ...options, ...run.setup.flags, seeds });
  const baseline = toBaseline(run, flags, declared, loadVersion(scope.history, run.version));
  if (declared && !baseline.deterministic)
    scope.warn(`${run.solution} is declared deterministic, but its repeats differ`);
  const file = baselineFile(scope.workspace, run.problem, run.path);
  const kept = new Set(baseline.cases.map(({ name }) => name));
  const dropped = savedCaseNames(file).filter((name) => !kept.has(name));
  if (dropped.length > 0)
    scope.warn(
      `the baseline of ${run.solution} no longer covers ${plural(dropped.length, 'case')}, such as ${dropped[0]}`,
    );
  writeFile(file, formatBaseline(baseline));
  return [scope.display(file)];
}

export const toJson = baselineDocument;

export async function perform(
  scope: Scope,
  given: Checked<'baseline'>,
): Promise<Findings & { files: string[] }> {
  const options = { ...given, repeat: given.repeat ?? MIN_REPEATS };
  if (options.repeat < MIN_REPEATS)
    throw optionError('repeat', `a baseline runs each case at least ${MIN_REPEATS} times, to know the noise`);
  const solutions = await loadSolutions(scope, options);
  const entries = await planEntries(scope.workspace, solutions, options, scope);
  const files = entries.map((entry) => baselineFile(scope.workspace, entry.setup.rules.name, entry.path));
  if (
    uniqueBy(entries, (entry) => solutionKey({ problem: entry.setup.rules.name, path: entry.path })).length <
    entries.length
  )
    throw new UserError(
      'invalid-value',
      'each solution has one baseline, so give one version and one value of each --param',
    );
  for (const file of files.filter(isFile)) refuseNewerBaseline(file);

  const batch = await openBatch(scope, { purpose: 'baseline', options, entries });
  await batch.execute(new RunAll(await batch.addRuns(entries)));
  const runs = batch.records();
  return { runs, files: runs.flatMap((run) => save(scope, run, solutions, options)) };
}
