// The dashboard's questions about stored versions. It names a version by any of its runs.
import { isRepresentative } from '../../../analysis/ranking/contenders.ts';
import { trendOf, type TrendPoint } from '../../../analysis/trend.ts';
import { groupBy } from '../../../common/collections.ts';
import { contenderKey } from '../../../model/identity.ts';
import type { ProblemRules } from '../../../model/problem/rules.ts';
import type { RunHeader } from '../../../model/runs/records.ts';
import type { Version } from '../../../model/version.ts';
import { countVerdicts, deleteTag, factNames } from '../../../runner/history/overview.ts';
import { findRuns } from '../../../runner/history/read-runs.ts';
import { loadVersion } from '../../../runner/history/versions.ts';
import type { Verdict } from '../../../scorer/problem.ts';
import type { Scope } from '../../scope/scope.ts';
import { timelineOf } from '../../versions/compare-versions.ts';
import { type ProblemHistory, problemHistoryOf } from '../../versions/problem-history.ts';
import { nothingRun, storedRun } from '../stored/stored-runs.ts';

export type Runs = [RunHeader, ...RunHeader[]];

/** Returns undefined if nothing of the problem has been run. */
export function historyOfProblem(scope: Scope, problem: string): ProblemHistory | undefined {
  const [latest, ...earlier] = findRuns(scope.history, { problem });
  return latest && problemHistoryOf(scope, [latest, ...earlier]);
}

/** Each version's runs, both newest first, and what the cases can be grouped by. Undefined if nothing has been run. */
export function versionsOfProblem(
  scope: Scope,
  name: string,
): { rules: ProblemRules; versions: Runs[]; features: string[] } | undefined {
  const problem = historyOfProblem(scope, name);
  if (!problem) return undefined;
  const { rules } = problem;
  const runs = problem.runs.filter(isRepresentative);
  const latest = runs.find(({ compiled }) => compiled);
  return {
    rules,
    versions: [...groupBy(runs, contenderKey).values()],
    features: [...new Set([...rules.featureNames, ...(latest ? factNames(scope.history, latest.id) : [])])],
  };
}

export function sourceOf(scope: Scope, id: number): Version {
  return loadVersion(scope.history, storedRun(scope, id).version);
}

/** A solution's latest runs, oldest first, and how many it has in all. */
export function trendOfSolution(
  scope: Scope,
  name: string,
  path: string,
  limit: number,
): { points: TrendPoint[]; total: number } {
  const problem = historyOfProblem(scope, name);
  if (!problem) throw nothingRun(name);
  const runs = problem.runs.filter((run) => run.path === path && isRepresentative(run));
  const timeline = timelineOf(scope, problem);
  return { points: trendOf(runs.slice(0, limit).toReversed(), () => timeline), total: runs.length };
}

export interface CountedRun {
  run: RunHeader;
  verdicts: { verdict: Verdict; count: number }[];
}

/** The latest commands, each with its runs in their order. */
export function latestCommands({ history }: Scope, problem: string, limit: number): CountedRun[][] {
  return [...groupBy(findRuns(history, { problem }), ({ batch }) => batch).values()]
    .slice(0, limit)
    .map((runs) => runs.toReversed().map((run) => ({ run, verdicts: countVerdicts(history, run.id) })));
}

export function removeTag(scope: Scope, id: number, tag: string): void {
  const run = storedRun(scope, id);
  const history = scope.writableHistory();
  history.database.transaction(() => deleteTag(history, run, tag));
}
