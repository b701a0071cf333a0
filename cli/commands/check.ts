import * as path from 'node:path';
import { plural } from '../../common/printable.ts';
import { UserError } from '../../common/user-error.ts';
import { DEFAULT_ALPHA } from '../../reports/analysis/comparison.ts';
import { checkAgainstBaseline, type Gate, type GateRules } from '../../reports/analysis/gate.ts';
import { gateJson } from '../../reports/export/comparison-json.ts';
import { renderGate } from '../../reports/terminal/gate.ts';
import { paragraphs } from '../../reports/terminal/style.ts';
import { asRunBeside, describeMachine } from '../../runner/baseline/convert.ts';
import { allBaselineFiles, type Baseline, baselineFile, readBaseline } from '../../runner/baseline/file.ts';
import { keepOnly, keepWhere, selectCases } from '../../runner/cases/select.ts';
import { type Entry, placeSolution, settingsOf, type Solution } from '../../runner/entry.ts';
import { displayPath, isFile } from '../../runner/files.ts';
import type { RunRecord } from '../../runner/history/records.ts';
import { entriesFor } from '../../runner/plan/entries.ts';
import { scorerId } from '../../runner/tools/spec.ts';
import type { FoundSolution } from '../../runner/workspace/solutions.ts';
import { type Context, withContext } from '../context.ts';
import { ExitCode } from '../exit-code.ts';
import type { JudgingOptions } from '../flags.ts';
import { judgeAll } from '../judging.ts';
import { print, printError, printJson, warn } from '../output.ts';
import { reportIfAsked } from '../report-flag.ts';
import { findAll, loadSolution } from '../solutions.ts';

type CheckOptions = JudgingOptions & Partial<GateRules>;
type Subject = { found: FoundSolution; baseline: Baseline };
type Planned = { entry: Entry; baseline: Baseline; removed: string[] };

function baselineOf({ workspace }: Context, found: FoundSolution, options: CheckOptions): Baseline {
  const own = allBaselineFiles(workspace)
    .filter((file) => path.basename(file, '.json') === path.basename(found.file))
    .map(readBaseline)
    .filter((baseline) => path.resolve(workspace.root, baseline.path) === found.file);
  // Its own baseline remembers the problem, so that --cases need not be given again.
  if (own[0] && own.length === 1 && options.problem === undefined && options.cases === undefined)
    return own[0];
  const file = baselineFile(
    workspace,
    placeSolution(workspace, found, options).problem.rules.name,
    found.file,
  );
  if (isFile(file)) return readBaseline(file);
  throw new UserError(
    `${displayPath(found.file)} has no baseline`,
    `Save one: arbiter baseline ${displayPath(found.file)}`,
  );
}

/** With no name, every solution that has a baseline. */
function subjectsOf(context: Context, names: string[], options: CheckOptions): Subject[] {
  if (names.length > 0)
    return findAll(context, names, options).map((found) => ({
      found,
      baseline: baselineOf(context, found, options),
    }));
  const baselines = allBaselineFiles(context.workspace)
    .map(readBaseline)
    .filter(({ problem }) => problem === (options.problem ?? problem));
  if (baselines.length === 0)
    throw new UserError('there is no baseline in reports/baselines/', 'Save one: arbiter baseline');
  return baselines.map((baseline) => ({
    baseline,
    found: { file: path.resolve(context.workspace.root, baseline.path), named: false },
  }));
}

async function plan(context: Context, { found, baseline }: Subject, options: CheckOptions): Promise<Planned> {
  const saved = {
    ...baseline.flags,
    cases: baseline.flags.cases && path.resolve(context.workspace.root, baseline.flags.cases),
  };
  const flags = { ...saved, ...options };
  const solution = await loadSolution(context, found, flags);
  const { problem } = solution;
  if (scorerId(problem.rules.scorer) !== baseline.scorer) {
    throw new UserError(
      `the scorer of ${baseline.problem} has changed since the baseline of ${baseline.solution}`,
      'Save the baseline again.',
    );
  }
  const all = await selectCases(problem, { ...saved, seeds: flags.seeds }, context);
  const cases = await keepWhere(keepOnly(all, options.only), problem, options.where, context);
  const repeat = options.repeat ?? (isKnownExact(solution, baseline) ? 1 : baseline.cases[0]?.results.length);
  const [entry, another] = entriesFor(context.workspace, [solution], { ...flags, repeat }, () => cases);
  if (!entry || another) throw new UserError('--param: check takes one value of each');
  const present = new Set(all.map(({ name }) => name));
  return {
    entry,
    baseline,
    removed: options.seeds ? [] : baseline.cases.map(({ name }) => name).filter((name) => !present.has(name)),
  };
}

/** Otherwise it is repeated, as this version may have noise that the baseline's had not. */
function isKnownExact(solution: Solution, baseline: Baseline): boolean {
  return baseline.deterministic && settingsOf(solution).deterministic === true;
}

function assess(
  { baseline, removed }: Planned,
  run: RunRecord,
  rules: GateRules,
): { gate: Gate; errors: UserError[] } {
  const machine = describeMachine(run);
  if (machine !== baseline.machine)
    warn(`the baseline of ${run.solution} is from another machine (${baseline.machine}); this is ${machine}`);
  const { base, changed, added } = asRunBeside(baseline, run);
  const errors = Object.entries({ changed, added, removed })
    .filter(([, names]) => names.length > 0)
    .map(
      ([how, names]) =>
        new UserError(
          `${plural(names.length, 'case')} ${how} since the baseline of ${run.solution}: ${names.slice(0, 10).join(', ')}`,
          'Save the baseline again.',
        ),
    );
  const unjudged = run.results.find(({ verdict }) => verdict === 'JE');
  if (unjudged) errors.push(new UserError(`${unjudged.case} could not be judged: ${unjudged.message}`));
  return { gate: checkAgainstBaseline(base, run, rules), errors };
}

async function check(context: Context, names: string[], options: CheckOptions): Promise<ExitCode> {
  const planned: Planned[] = [];
  for (const subject of subjectsOf(context, names, options))
    planned.push(await plan(context, subject, options));
  const { alpha = DEFAULT_ALPHA, margin, strict, failOn } = options;
  const rules = { alpha, margin, strict, failOn };
  const { runs, skipped, interrupted } = await judgeAll(context, {
    purpose: 'check',
    options,
    entries: planned.map(({ entry }) => entry),
    settings: rules,
    quiet: true,
  });

  const assessed = planned.flatMap((subject) => {
    const { entry } = subject;
    const run = runs.find(
      (other) =>
        other.path === entry.path &&
        other.problem === entry.setup.rules.name &&
        other.revision === entry.revision,
    );
    return run?.status === 'complete' ? [assess(subject, run, rules)] : [];
  });
  const gates = assessed.map(({ gate }) => gate);
  const errors = assessed.flatMap((result) => result.errors);
  if (options.json)
    printJson({ comparisons: gates.map(gateJson), skipped, errors: errors.map(({ message }) => message) });
  else
    print(
      paragraphs(
        gates
          .filter(({ comparison }) => comparison.pairs.length > 0)
          .map((gate) => renderGate(gate, context.screen())),
      ),
    );
  errors.forEach(printError);
  await reportIfAsked(context, options, { runs, gates });

  if (interrupted) return ExitCode.interrupted;
  if (errors.length > 0 || skipped.length > 0) return ExitCode.error;
  return gates.some(({ reasons }) => reasons.length > 0) ? ExitCode.failed : ExitCode.ok;
}

export function main(names: string[], options: CheckOptions): Promise<ExitCode> {
  return withContext((context) => check(context, names, options));
}
