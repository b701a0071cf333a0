// The four ways in which `run` chooses what to do.
import * as path from 'node:path';
import { groupBy, uniqueBy } from '../../../common/collections.ts';
import { optionError } from '../../../common/errors/user-error.ts';
import { canonicalJson } from '../../../common/text/canonical-json.ts';
import { pickOptions } from '../../../model/options/option.ts';
import { PLAN_OPTIONS } from '../../../model/options/stored.ts';
import { paramSettings } from '../../../model/runs/params.ts';
import type { Purpose, RunHeader } from '../../../model/runs/records.ts';
import { findRuns, readRequest } from '../../../runner/history/read-runs.ts';
import { keepOnly, keepWhere } from '../../../runner/workspace/cases/select.ts';
import type { Entry } from '../../../runner/workspace/solutions/entry.ts';
import type { Checked } from '../../options/index.ts';
import type { RunOptions } from '../../options/names.ts';
import { entriesFor, planEntries } from '../../plan/entries.ts';
import { type Failures, openFailures, refreshCases } from '../../plan/failed.ts';
import { checkCasesInPlace, planResume } from '../../plan/resume.ts';
import { findAll, findNamed, loadSolution, loadSolutions } from '../../plan/solutions.ts';
import type { BatchRequest } from '../../scope/executors.ts';
import type { Scope } from '../../scope/scope.ts';

type RunRequest = Checked<'run'> & BatchRequest;

export interface RunPlanned {
  entries: Entry[];
  /** The options, with those that a resumed run was started with filled in. */
  options: RunRequest;
}

export function namedPaths(scope: Scope, options: RunRequest): string[] {
  const found = options.latest
    ? findAll(scope, options)
    : options.solutions.flatMap((name) => findNamed(scope, name, options.problem, true));
  return found.map(({ file }) => path.relative(scope.workspace.root, file));
}

export async function resumed(scope: Scope, purpose: Purpose, options: RunRequest): Promise<RunPlanned> {
  const entries = planResume(scope, purpose, namedPaths(scope, options), pickOptions(PLAN_OPTIONS, options));
  await checkCasesInPlace(scope, entries);
  const { jobs, queue } = readRequest(scope.history, entries[0]?.resumes.batch ?? 0);
  return {
    entries,
    options: {
      ...options,
      jobs: options.jobs ?? jobs,
      earlierQueue: queue,
    },
  };
}

/** The open failures of these solutions, or else those of the latest command that left any. */
function failuresToRerun(scope: Scope, paths: string[]): Failures[] {
  if (findRuns(scope.history, { limit: 1 }).length === 0)
    throw optionError('failed', 'nothing has been run here yet');
  if (paths.length > 0) return paths.flatMap((solution) => [...openFailures(scope.history, solution)]);
  const latest: Failures[] = [];
  for (const failures of openFailures(scope.history)) {
    if (failures.run.batch !== (latest[0] ?? failures).run.batch) break;
    latest.push(failures);
  }
  return latest;
}

/** A failure's own flags and parameters apply again, unless the user has named the solution and so given them anew. */
function inherited(scope: Scope, run: RunHeader, options: RunRequest, isNamed: boolean): RunRequest {
  const { problem, cases, ...limits } = run.setup.flags;
  const param = paramSettings(run.params);
  const place = { problem, cases: cases && path.resolve(scope.workspace.root, cases) };
  // The sandbox always carries over: leaving it out by accident would run untrusted code.
  return { ...place, sandbox: limits.sandbox, ...(!isNamed && { ...limits, param }), ...options };
}

async function failed(scope: Scope, options: RunRequest): Promise<Entry[]> {
  const paths = namedPaths(scope, options);
  const all = failuresToRerun(scope, paths).map((failures) => ({
    ...failures,
    flags: inherited(scope, failures.run, options, paths.length > 0),
  }));
  const entries: Entry[] = [];
  for (const group of groupBy(all, ({ run, flags }) =>
    canonicalJson([run.path, run.problem, flags]),
  ).values()) {
    const [{ run, flags }] = group;
    const solution = await loadSolution(
      scope,
      { file: path.resolve(scope.workspace.root, run.path), named: true },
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
        : await keepWhere(keepOnly(cases, options.only), solution.problem, options.where, scope);
    entries.push(...entriesFor(scope.workspace, [solution], flags, () => chosen));
  }
  return entries;
}

async function onInput(
  scope: Scope,
  options: RunRequest,
  input: NonNullable<RunOptions['input']>,
): Promise<RunPlanned> {
  const { notSingleRun, planInput } = await import('./input.ts');
  const solutions = await loadSolutions(scope, { ...options, bringsInput: true });
  const [only] = solutions;
  if (!only || solutions.length > 1) throw notSingleRun(solutions.length);
  const { solution, ref, liveInput } = await planInput(scope, only, input, options.byHand);
  const entries = entriesFor(scope.workspace, [solution], options, () => [ref]);
  const runs = entries.length * (options.repeat ?? 1);
  if (runs !== 1) throw notSingleRun(runs);
  return { entries, options: { ...options, liveInput } };
}

export async function planRun(scope: Scope, options: RunRequest): Promise<RunPlanned> {
  if (options.resume) return resumed(scope, 'run', options);
  if (options.failed) return { options, entries: await failed(scope, options) };
  if (options.input !== undefined && options.queue)
    throw optionError('input', 'it shows output as it comes, so it runs here and takes no --queue');
  if (options.input !== undefined) return onInput(scope, options, options.input);
  return {
    options,
    entries: await planEntries(scope.workspace, await loadSolutions(scope, options), options, scope),
  };
}
