import * as path from 'node:path';
import { groupBy, sum, uniqueBy } from '../../common/collections.ts';
import { forOption, hasCode, optionError, UserError } from '../../common/errors/user-error.ts';
import { plural } from '../../common/text/wording.ts';
import type { PlanRequest } from '../../model/options/stored.ts';
import type { CaseRef } from '../../model/problem/case-ref.ts';
import type { Planner } from '../../runner/workspace/cases/planner.ts';
import { selectCases } from '../../runner/workspace/cases/select.ts';
import { checkHasInteractor } from '../../runner/workspace/problems.ts';
import { type Entry, makeEntry, mentions, type Solution } from '../../runner/workspace/solutions/entry.ts';
import { writeIn } from '../../runner/workspace/solutions/marks/index.ts';
import { expandParams } from '../../runner/workspace/solutions/params.ts';
import type { Workspace } from '../../runner/workspace/workspace.ts';

export const MAX_JOBS_PLANNED = 10_000_000;

/** Two files of the same name go by their paths. */
function withDistinctNames(entries: Entry[]): Entry[] {
  const namesakes = groupBy(entries, ({ setup, solution }) => `${setup.rules.name}/${solution}`);
  return entries.map((entry) => {
    const clashes = namesakes
      .get(`${entry.setup.rules.name}/${entry.solution}`)
      ?.some((other) => other.path !== entry.path);
    return clashes ? { ...entry, solution: entry.path } : entry;
  });
}

/** One entry for each solution and each combination of parameters. */
export function entriesFor(
  workspace: Workspace,
  solutions: Solution[],
  request: PlanRequest,
  casesOf: (solution: Solution) => CaseRef[],
): Entry[] {
  const combinations = forOption('param', () => expandParams(request.param ?? []));
  const entries = solutions.flatMap((solution) => {
    checkHasInteractor(solution.problem);
    const plan = { cases: casesOf(solution), repeats: request.repeat ?? 1 };
    return plan.cases.length === 0
      ? []
      : combinations.map((params) => makeEntry(workspace, solution, request, params, plan));
  });
  const jobs = sum(entries.map(({ plan }) => plan.cases.length * plan.repeats));
  if (jobs > MAX_JOBS_PLANNED) {
    throw new UserError(
      'invalid-value',
      `that makes ${plural(jobs, 'job')}, above the limit of ${plural(MAX_JOBS_PLANNED, 'job')} in one command`,
    );
  }
  return withDistinctNames(entries);
}

/** Refuses an option that these solutions cannot take, and warns of one that does nothing. */
export function checkOptionsApply(solutions: Solution[], request: PlanRequest, warn: Planner['warn']): void {
  const combinations = expandParams(request.param ?? []);
  for (const [name, value] of Object.entries(combinations[0] ?? {})) {
    if (/^-?\d[\d.]*\.\.-?\d[\d.]*(:log)?$/.test(value))
      throw optionError(
        'param',
        `${name}=${value} is a range, which only tune takes`,
        `List values as in ${name}=1,2,5. If the solution reads a range, export ${name} instead.`,
      );
    if (/^\d[\d.]*-\d[\d.]*$/.test(value))
      warn(
        `--param ${name}=${value} is passed on as it is. Only tune takes a range, written like ${name}=1..5`,
      );
    if (!solutions.some(({ version }) => mentions(version, name)))
      warn(`--param ${name}: no solution's source mentions that name`);
  }
  for (const { version } of solutions)
    for (const params of combinations) forOption('param', () => writeIn(version, params));
  const unscaled = solutions.find(({ problem }) => problem.hasDerivedLimit);
  if (unscaled && request.timeScale !== undefined && request.timeLimit === undefined)
    warn(
      `--time-scale does not apply to ${unscaled.problem.rules.name}, whose time limit was derived on this machine; give the judge's with --time-limit`,
    );
  const plain = request.sanitize ? solutions.filter(({ language }) => !language.sanitizerFlags) : [];
  if (plain.length > 0) {
    warn(
      `--sanitize is for C and C++; built as usual: ${plain.map(({ file }) => path.basename(file)).join(', ')}`,
    );
  }
}

/** Two solutions of one problem may each have cases of their own, as under cph. */
function caseSetOf({ problem }: Solution): string {
  return `${problem.rules.name}\0${problem.casesFolder}`;
}

/** A problem with no case to run is passed over, unless one of its solutions was asked for by name. */
export async function planEntries(
  workspace: Workspace,
  solutions: Solution[],
  request: PlanRequest,
  planner: Planner,
): Promise<Entry[]> {
  const { warn } = planner;
  const cases = new Map<string, CaseRef[]>();
  const passedOver = new Map<string, UserError>();
  for (const [key, group] of groupBy(solutions, caseSetOf)) {
    try {
      const stressFolders = group.flatMap(({ problem }) => problem.stressFolders ?? []);
      cases.set(key, await selectCases({ ...group[0].problem, stressFolders }, request, planner));
    } catch (error) {
      if (!hasCode(error, 'no-cases') || group.some(({ named }) => named)) throw error;
      passedOver.set(group[0].problem.rules.name, error);
    }
  }
  for (const [name, error] of passedOver) {
    if (cases.size === 0) throw error;
    warn(`${name} is left out: ${error.message}`);
  }
  const distinct = uniqueBy(solutions, ({ file, revision }) => `${file}\0${revision}`);
  const entries = entriesFor(
    workspace,
    distinct.filter((solution) => cases.has(caseSetOf(solution))),
    request,
    (solution) => cases.get(caseSetOf(solution)) ?? [],
  );
  checkOptionsApply(distinct, request, warn);
  return entries;
}
