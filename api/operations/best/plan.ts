// Which versions `best` considers, and on which cases.
import * as path from 'node:path';
import { isRepresentative } from '../../../analysis/ranking/contenders.ts';
import { groupBy, uniqueBy } from '../../../common/collections.ts';
import { hasCode, UserError } from '../../../common/errors/user-error.ts';
import { versionId } from '../../../common/text/version-id.ts';
import { listFirst } from '../../../common/text/wording.ts';
import type { CaseRef } from '../../../model/problem/case-ref.ts';
import type { RunHeader } from '../../../model/runs/records.ts';
import { findRuns, readPlan } from '../../../runner/history/read-runs.ts';
import { isFile } from '../../../runner/system/files.ts';
import { selectCases } from '../../../runner/workspace/cases/select.ts';
import type { ProblemSetup } from '../../../runner/workspace/problems.ts';
import {
  type Entry,
  makeEntry,
  placeSolution,
  type Solution,
} from '../../../runner/workspace/solutions/entry.ts';
import type { FoundSolution } from '../../../runner/workspace/solutions/find.ts';
import { type Checked, onlySolution } from '../../options/index.ts';
import { refreshCases } from '../../plan/failed.ts';
import { openPackage, type SolutionFlags } from '../../plan/packages.ts';
import { versionOfRun } from '../../plan/revisions.ts';
import { loadSolution } from '../../plan/solutions.ts';
import { nothingRun, runsOf } from '../../queries/stored/stored-runs.ts';
import { Scope } from '../../scope/scope.ts';
import { judgedBy, placeOf, type ProblemHistory } from '../../versions/problem-history.ts';
import { problemSeed, shuffleCases } from '../compare/order.ts';

type BestRequest = Checked<'best'>;

export interface RacePlan {
  /** Reads the problem's history anew, with the race's own results so far. */
  readHistory(): ProblemHistory;
  /** The problem's cases, in the order in which they are taken. */
  cases: CaseRef[];
  shuffleSeed: number;
  /** The version that ran last. */
  latest: Solution;
  /** The files on disk whose text has not been run. */
  unrecorded: Solution[];
  /** A stored run's version, with its parameters, under the problem's own limits. */
  solutionOf(run: RunHeader): Promise<Solution>;
  entryOf(solution: Solution): Entry;
}

async function storedRuns(scope: Scope, options: BestRequest): Promise<[RunHeader, ...RunHeader[]]> {
  const name = options.solutions.length > 0 ? onlySolution(options) : undefined;
  const runs = await runsOf(scope, name, { problem: options.problem });
  if (runs.length === 0) throw nothingRun(name ?? options.problem);
  const [own, ...others] = groupBy(runs.filter(isRepresentative), ({ problem }) => problem).values();
  if (!own)
    throw new UserError(
      'history',
      `no run of ${name ?? options.problem ?? 'this workspace'} counts for the ranking`,
      'Measure a version with arbiter run or arbiter compare.',
    );
  if (others.length === 0) return own;
  const names = [own, ...others].map(([{ problem }]) => problem);
  throw new UserError(
    'invalid-value',
    `several problems have been run: ${listFirst(names, 5)}`,
    name === undefined ? `Name one, as in: arbiter best ${names[0]}` : 'Choose one with --problem.',
  );
}

/** The problem's usual cases, and all that any of these runs was given. */
async function casesSoFar(scope: Scope, problem: ProblemSetup, runs: RunHeader[]): Promise<CaseRef[]> {
  const usual = await selectCases(problem, {}, scope).catch((error: unknown) => {
    if (hasCode(error, 'no-cases')) return [];
    throw error;
  });
  const given = uniqueBy(runs, ({ plan }) => plan).flatMap(({ id }) => readPlan(scope.history, id).cases);
  return refreshCases(
    uniqueBy([...usual, ...given], ({ name }) => name),
    problem,
  );
}

export async function planRace(scope: Scope, options: BestRequest): Promise<RacePlan> {
  const { workspace } = scope;
  const runs = await storedRuns(scope, options);
  const [latest] = runs;
  // Leaving the sandbox out by accident would run untrusted code.
  const sandbox = options.sandbox ?? (runs.some(({ setup }) => setup.flags.sandbox) || undefined);
  const flagsOf = (run: RunHeader): SolutionFlags => ({ ...placeOf(scope, run), sandbox });
  const fileOf = (run: RunHeader): FoundSolution => ({
    file: path.resolve(workspace.root, run.path),
    named: true,
  });
  const flags = new Map(runs.toReversed().map((run) => [fileOf(run).file, flagsOf(run)]));
  const solutionOf = async (run: RunHeader): Promise<Solution> => {
    await openPackage(scope, flagsOf(run), fileOf(run).file);
    return {
      ...placeSolution(workspace, fileOf(run), flagsOf(run)),
      ...versionOfRun(scope, run),
      revision: versionId(run.version),
    };
  };
  const newest = await solutionOf(latest);
  const { problem } = newest;
  const isChosen = (options.seeds ?? options.only ?? options.where) !== undefined;
  const chosen = isChosen
    ? await selectCases(problem, options, scope)
    : await casesSoFar(scope, problem, runs);
  if (chosen.length === 0)
    throw new UserError('no-cases', `problem ${latest.problem} has no cases`, 'Give --seeds.');
  const shuffleSeed = options.shuffleSeed ?? problemSeed(problem.rules);
  const cases = shuffleCases(chosen, shuffleSeed);
  const files = uniqueBy(runs, (run) => run.path);
  const onDisk: Solution[] = [];
  for (const run of files.filter((own) => isFile(fileOf(own).file)))
    onDisk.push(await loadSolution(scope, fileOf(run), flagsOf(run)));
  const readHistory = (): ProblemHistory =>
    judgedBy(
      scope,
      findRuns(scope.history, { problem: latest.problem }).filter((run) => flags.has(fileOf(run).file)),
      problem.rules,
    );
  const known = readHistory().runs.filter(isRepresentative);
  return {
    readHistory,
    cases,
    shuffleSeed,
    latest: newest,
    unrecorded: onDisk.filter(
      ({ file, version }) => !known.some((run) => run.version === version.hash && fileOf(run).file === file),
    ),
    solutionOf,
    entryOf: (solution) =>
      makeEntry(workspace, solution, flags.get(solution.file) ?? {}, {}, { cases, repeats: 1 }),
  };
}
