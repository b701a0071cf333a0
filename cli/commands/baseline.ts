import * as path from 'node:path';
import { uniqueBy } from '../../common/collections.ts';
import { plural, printable } from '../../common/printable.ts';
import { UserError } from '../../common/user-error.ts';
import { standingOf } from '../../reports/analysis/summary.ts';
import { runJson } from '../../reports/export/json.ts';
import { renderRuns } from '../../reports/terminal/runs.ts';
import { toBaseline } from '../../runner/baseline/convert.ts';
import {
  baselineFile,
  formatBaseline,
  refuseNewerBaseline,
  savedCaseNames,
} from '../../runner/baseline/file.ts';
import { compactSeeds, readSeeds } from '../../runner/cases/seeds.ts';
import { settingsOf, type Solution } from '../../runner/entry.ts';
import { displayPath, isFile, writeFile } from '../../runner/files.ts';
import type { RunRecord } from '../../runner/history/records.ts';
import { planEntries } from '../../runner/plan/entries.ts';
import { type Context, withContext } from '../context.ts';
import { EXIT_CODE_FOR, ExitCode } from '../exit-code.ts';
import type { JudgingOptions } from '../flags.ts';
import { judgeAll } from '../judging.ts';
import { print, printJson, warn } from '../output.ts';
import { loadSolutions } from '../solutions.ts';

const MIN_REPEATS = 2;

function save(
  context: Context,
  run: RunRecord,
  solutions: Solution[],
  { seeds, only, where, param }: JudgingOptions,
): string[] {
  if (run.status !== 'complete' || run.results.some(({ verdict }) => verdict === 'CE' || verdict === 'JE')) {
    warn(`no baseline is saved for ${run.solution}, as not all of its cases were run and judged`);
    return [];
  }
  const solution = solutions.find(({ file }) => file === path.resolve(context.workspace.root, run.path));
  const declared = solution && settingsOf(solution).deterministic;
  const { problem, cases, timeLimit, memoryLimit, sandbox } = run.setup.flags;
  // The seeds themselves, as a file of them may not be in the next clone.
  const flags = {
    problem,
    cases,
    seeds: seeds && compactSeeds(readSeeds(seeds)),
    only,
    where,
    param,
    timeLimit,
    memoryLimit,
    sandbox,
  };
  const baseline = toBaseline(run, flags, declared);
  if (declared && !baseline.deterministic)
    warn(`${run.solution} is declared deterministic, but its repeats differ`);
  const file = baselineFile(context.workspace, run.problem, run.path);
  const kept = new Set(baseline.cases.map(({ name }) => name));
  const dropped = savedCaseNames(file).filter((name) => !kept.has(name));
  if (dropped.length > 0)
    warn(
      `the baseline of ${run.solution} no longer covers ${plural(dropped.length, 'case')}, such as ${dropped[0]}`,
    );
  writeFile(file, formatBaseline(baseline));
  return [displayPath(file)];
}

async function saveBaselines(context: Context, names: string[], given: JudgingOptions): Promise<ExitCode> {
  const options = { ...given, repeat: given.repeat ?? MIN_REPEATS };
  if (options.repeat < MIN_REPEATS)
    throw new UserError(
      `--repeat: a baseline runs each case at least ${MIN_REPEATS} times, to know the noise`,
    );
  const solutions = await loadSolutions(context, names, options);
  const entries = await planEntries(context.workspace, solutions, options, context);
  const files = uniqueBy(
    entries.map((entry) => baselineFile(context.workspace, entry.setup.rules.name, entry.path)),
    (file) => file,
  );
  if (files.length < entries.length)
    throw new UserError(
      'each solution name has one baseline, so give one version and one value of each --param',
    );
  for (const file of files.filter(isFile)) refuseNewerBaseline(file);

  const { runs, interrupted } = await judgeAll(context, { purpose: 'baseline', options, entries });
  const saved = runs.flatMap((run) => save(context, run, solutions, options));
  if (options.json) printJson({ files: saved, runs: runs.map(runJson) });
  else
    print(
      [
        runs.length > 0 ? renderRuns(runs, context.screen()) : '',
        ...saved.map((file) => `Saved ${printable(file)}`),
      ].join('\n'),
    );
  return interrupted ? ExitCode.interrupted : EXIT_CODE_FOR[standingOf(runs)];
}

export function main(names: string[], options: JudgingOptions): Promise<ExitCode> {
  return withContext((context) => saveBaselines(context, names, options));
}
