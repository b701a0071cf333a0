// The four ways in which `run` chooses what to do.
import * as path from 'node:path';
import { canonicalJson } from '../common/canonical-json.ts';
import { groupBy, uniqueBy } from '../common/collections.ts';
import { paramSettings } from '../common/param-settings.ts';
import { UserError } from '../common/user-error.ts';
import { keepOnly, keepWhere } from '../runner/cases/select.ts';
import type { Entry } from '../runner/entry.ts';
import { findRuns, readRequest } from '../runner/history/read-runs.ts';
import type { Purpose, RunHeader } from '../runner/history/records.ts';
import { entriesFor, planEntries } from '../runner/plan/entries.ts';
import { type Failures, openFailures, refreshCases } from '../runner/plan/failed.ts';
import { planResume, type ResumedEntry } from '../runner/plan/resume.ts';
import type { Context } from './context.ts';
import { type JudgingOptions, requestOf } from './flags.ts';
import { checkSingleRun, inputCase } from './run-input.ts';
import { findAll, findNamed, loadSolution, loadSolutions } from './solutions.ts';

export interface RunOptions extends JudgingOptions {
  latest?: boolean;
  input?: string;
  saveOutputs?: string;
  failed?: boolean;
  failFast?: boolean;
  resume?: boolean;
}

export interface RunPlanned {
  entries: Entry[];
  /** With what a resumed run was started with filled in. */
  options: RunOptions;
}

function namedPaths(context: Context, names: string[], options: RunOptions): string[] {
  const found = options.latest
    ? findAll(context, names, options)
    : names.flatMap((name) => findNamed(context, name, options.problem, true));
  return found.map(({ file }) => path.relative(context.workspace.root, file));
}

export function resumed(
  context: Context,
  purpose: Purpose,
  names: string[],
  options: RunOptions,
): RunPlanned & { entries: ResumedEntry[] } {
  const entries = planResume(
    context.history,
    purpose,
    namedPaths(context, names, options),
    requestOf(options),
  );
  const { jobs, queue } = readRequest(context.history, entries[0]?.resumes.batch ?? 0);
  return {
    entries,
    options: {
      ...options,
      jobs: options.jobs ?? (typeof jobs === 'number' ? jobs : undefined),
      earlierQueue: typeof queue === 'string' ? queue : undefined,
    },
  };
}

/** With no solution named, those of the latest command that left a failure. */
function failuresToRerun(context: Context, paths: string[]): Failures[] {
  if (findRuns(context.history, { limit: 1 }).length === 0)
    throw new UserError('--failed: nothing has been run here yet');
  if (paths.length > 0) return paths.flatMap((solution) => [...openFailures(context.history, solution)]);
  const latest: Failures[] = [];
  for (const failures of openFailures(context.history)) {
    if (failures.run.batch !== (latest[0] ?? failures).run.batch) break;
    latest.push(failures);
  }
  return latest;
}

/** A failure's own flags and parameters apply again, unless the user has named the solution and so said them anew. */
function inherited(context: Context, run: RunHeader, options: RunOptions, isNamed: boolean): RunOptions {
  const { problem, cases, ...limits } = run.setup.flags;
  const param = paramSettings(run.params);
  const place = { problem, cases: cases && path.resolve(context.workspace.root, cases) };
  // The sandbox always carries over: leaving it out by accident would run untrusted code.
  return { ...place, sandbox: limits.sandbox, ...(!isNamed && { ...limits, param }), ...options };
}

async function failed(context: Context, names: string[], options: RunOptions): Promise<Entry[]> {
  const paths = namedPaths(context, names, options);
  const all = failuresToRerun(context, paths).map((failures) => ({
    ...failures,
    flags: inherited(context, failures.run, options, paths.length > 0),
  }));
  const entries: Entry[] = [];
  for (const group of groupBy(all, ({ run, flags }) =>
    canonicalJson([run.path, run.problem, flags]),
  ).values()) {
    const [{ run, flags }] = group;
    const solution = await loadSolution(
      context,
      { file: path.resolve(context.workspace.root, run.path), named: true },
      flags,
    );
    if (solution.problem.rules.name !== run.problem) continue;
    const cases = refreshCases(
      uniqueBy(
        group.flatMap((failures) => failures.cases),
        ({ name }) => name,
      ),
      solution.problem,
    );
    const chosen =
      cases.length === 0
        ? []
        : await keepWhere(keepOnly(cases, options.only), solution.problem, options.where, context);
    entries.push(...entriesFor(context.workspace, [solution], flags, () => chosen));
  }
  return entries;
}

async function onInput(
  context: Context,
  names: string[],
  options: RunOptions,
  input: string,
): Promise<Entry[]> {
  const solutions = await loadSolutions(context, names, { ...options, bringsInput: true });
  checkSingleRun(solutions.length);
  const ref = await inputCase(input);
  const entries = entriesFor(context.workspace, solutions, options, () => [ref]);
  checkSingleRun(entries.length * (options.repeat ?? 1));
  return entries;
}

export async function planRun(context: Context, names: string[], options: RunOptions): Promise<RunPlanned> {
  if (options.resume) return resumed(context, 'run', names, options);
  if (options.failed) return { options, entries: await failed(context, names, options) };
  if (options.input !== undefined && options.queue)
    throw new UserError('--input shows output as it comes, so it runs here and takes no --queue');
  if (options.input !== undefined)
    return { options, entries: await onInput(context, names, options, options.input) };
  return {
    options,
    entries: await planEntries(
      context.workspace,
      await loadSolutions(context, names, options),
      options,
      context,
    ),
  };
}
