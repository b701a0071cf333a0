// What `check` runs: each solution, as its baseline was saved, and the baseline's own version where that may be needed.
import * as path from 'node:path';
import { optionError, UserError } from '../../../common/errors/user-error.ts';
import { type Content, toContent } from '../../../model/content.ts';
import { isSameScorer, scorerIdentity } from '../../../model/identity.ts';
import type { Baseline } from '../../../model/runs/baseline.ts';
import { makeVersion } from '../../../model/version.ts';
import { findRuns } from '../../../runner/history/read-runs.ts';
import { loadVersion } from '../../../runner/history/versions.ts';
import { lastCommitOf, versionInGit } from '../../../runner/programs/library/git-version.ts';
import { isFile } from '../../../runner/system/files.ts';
import { allBaselineFiles, baselineFile, readBaseline } from '../../../runner/workspace/baseline-file.ts';
import { keepOnly, keepWhere, selectCases } from '../../../runner/workspace/cases/select.ts';
import {
  type Entry,
  libraryAccess,
  placeSolution,
  settingsOf,
  type Solution,
} from '../../../runner/workspace/solutions/entry.ts';
import type { FoundSolution } from '../../../runner/workspace/solutions/find.ts';
import type { Checked } from '../../options/index.ts';
import { entriesFor } from '../../plan/entries.ts';
import { findAll, loadSolution } from '../../plan/solutions.ts';
import { Scope } from '../../scope/scope.ts';

type SolutionToCheck = { found: FoundSolution; baseline: Baseline };

export interface Planned {
  entry: Entry;
  baseline: Baseline;
  /** The baseline's version on the same cases, if its source is to be had. */
  reference: Entry | undefined;
  removed: string[];
}

/**
 * Finds the baseline's version. A baseline of format 1 holds no source, but the disk, the history or git may have
 * it.
 */
async function programOf(
  scope: Scope,
  solution: Solution,
  baseline: Baseline,
  file: string,
): Promise<Pick<Solution, 'version' | 'params'> | undefined> {
  const { program } = baseline;
  if (program) {
    const decoded = (text: string): Content => toContent(Buffer.from(text, 'base64'));
    const library = new Map(Object.entries(program.library).map(([name, text]) => [name, decoded(text)]));
    return { version: makeVersion(decoded(program.source), library), params: program.params };
  }
  if (baseline.deterministic || solution.problem.rules.objective === null) return undefined;
  const isSaved = (hash: string): boolean => hash.startsWith(baseline.version);
  if (isSaved(solution.version.hash)) return { version: solution.version };
  const stored = findRuns(scope.history, { path: baseline.path }).find(({ version }) => isSaved(version));
  if (stored) return { version: loadVersion(scope.history, stored.version) };
  const commit = await lastCommitOf(file, scope.workspace);
  const version =
    commit &&
    (await versionInGit(
      solution,
      commit,
      libraryAccess(scope.workspace, solution, baseline.flags),
      scope.workspace,
    ));
  return typeof version === 'object' && isSaved(version.hash) ? { version } : undefined;
}

function baselineOf({ workspace }: Scope, found: FoundSolution, options: Checked<'check'>): Baseline {
  const own = allBaselineFiles(workspace)
    .filter((file) => path.basename(file).startsWith(`${path.basename(found.file)}.`))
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
  throw new UserError('history', `${found.file} has no baseline`, `Save one: arbiter baseline ${found.file}`);
}

/** The solutions to check, with their baselines. With no name given, these are all that have one. */
export function subjectsOf(scope: Scope, options: Checked<'check'>): SolutionToCheck[] {
  if (options.solutions.length > 0)
    return findAll(scope, options).map((found) => ({
      found,
      baseline: baselineOf(scope, found, options),
    }));
  const baselines = allBaselineFiles(scope.workspace)
    .map(readBaseline)
    .filter(({ problem }) => problem === (options.problem ?? problem));
  if (baselines.length === 0)
    throw new UserError(
      'history',
      'there is no baseline in reports/baselines/',
      'Save one: arbiter baseline',
    );
  return baselines.map((baseline) => ({
    baseline,
    found: { file: path.resolve(scope.workspace.root, baseline.path), named: false },
  }));
}

export async function plan(
  scope: Scope,
  { found, baseline }: SolutionToCheck,
  options: Checked<'check'>,
): Promise<Planned> {
  const saved = {
    ...baseline.flags,
    cases: baseline.flags.cases && path.resolve(scope.workspace.root, baseline.flags.cases),
  };
  const flags = { ...saved, ...options };
  const solution = await loadSolution(scope, found, flags);
  const { problem } = solution;
  if (
    !isSameScorer(scorerIdentity(problem.rules.scorer), {
      id: baseline.scorer,
      inputs: baseline.scorerInputs,
    })
  ) {
    throw new UserError(
      'history',
      `the scorer of ${baseline.problem} has changed since the baseline of ${baseline.solution}`,
      'Save the baseline again.',
    );
  }
  const all = await selectCases(problem, { ...saved, seeds: flags.seeds }, scope);
  const cases = await keepWhere(keepOnly(all, options.only), problem, options.where, scope);
  const repeat = options.repeat ?? (isKnownExact(solution, baseline) ? 1 : baseline.cases[0]?.results.length);
  const [entry, another] = entriesFor(scope.workspace, [solution], { ...flags, repeat }, () => cases);
  if (!entry || another) throw optionError('param', 'check takes one value of each');
  const program = await programOf(
    scope,
    solution,
    baseline,
    baselineFile(scope.workspace, baseline.problem, found.file),
  );
  const [reference] = program
    ? entriesFor(
        scope.workspace,
        [{ ...solution, ...program, revision: 'baseline' }],
        { ...flags, param: saved.param, repeat },
        () => cases,
      )
    : [];
  const present = new Set(all.map(({ name }) => name));
  return {
    entry,
    baseline,
    reference,
    removed: options.seeds ? [] : baseline.cases.map(({ name }) => name).filter((name) => !present.has(name)),
  };
}

/**
 * Whether one run of each case is enough. A new version may have noise that the baseline's had not, unless it is
 * declared deterministic.
 */
function isKnownExact(solution: Solution, baseline: Baseline): boolean {
  return baseline.deterministic && settingsOf(solution).deterministic === true;
}
