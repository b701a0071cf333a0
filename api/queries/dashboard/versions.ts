// The dashboard's questions about stored versions. It names a version by any of its runs.
import type { Comparison } from '../../../analysis/comparison/comparison.ts';
import type { Findings } from '../../../analysis/findings.ts';
import { isRepresentative } from '../../../analysis/ranking/contenders.ts';
import { rankRuns } from '../../../analysis/ranking/ranking.ts';
import { compareContenders, trendOf, type TrendPoint } from '../../../analysis/trend.ts';
import { groupBy } from '../../../common/collections.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import { contenderKey } from '../../../model/identity.ts';
import type { ResultRecord, RunHeader } from '../../../model/runs/records.ts';
import type { Version } from '../../../model/version.ts';
import { countVerdicts, deleteTag, factNames, runHolding } from '../../../runner/history/overview.ts';
import { findRuns } from '../../../runner/history/read-runs.ts';
import { loadVersion } from '../../../runner/history/versions.ts';
import type { Verdict } from '../../../scorer/problem.ts';
import { storedRun } from '../../operations/annotate.ts';
import type { Scope } from '../../session/scope.ts';
import { type ProblemHistory, problemHistoryOf } from '../problem-history.ts';
import { timelineOf } from '../versions.ts';

export type Runs = [RunHeader, ...RunHeader[]];

/** Undefined if nothing of that problem has been run. */
export function historyOfProblem(scope: Scope, problem: string): ProblemHistory | undefined {
  const [latest, ...earlier] = findRuns(scope.history, { problem });
  return latest && problemHistoryOf(scope, [latest, ...earlier]);
}

/** Each version's runs. Both are newest first. */
export function versionsIn({ runs }: ProblemHistory): Runs[] {
  return [...groupBy(runs.filter(isRepresentative), contenderKey).values()];
}

/** What its cases can be grouped by. */
export function featuresIn({ history }: Scope, { rules, runs }: ProblemHistory): string[] {
  const latest = runs.find((run) => run.compiled && isRepresentative(run));
  return [...new Set([...rules.featureNames, ...(latest ? factNames(history, latest.id) : [])])];
}

export function runOfResult({ history }: Scope, { id }: ResultRecord): number | undefined {
  return id === undefined ? undefined : runHolding(history, id);
}

export function sourceOf(scope: Scope, id: number): Version {
  return loadVersion(scope.history, storedRun(scope, id).version);
}

/** One version with all its results, or a base and a candidate with those that are set against each other. */
export function versionsFindings(scope: Scope, ids: number[]): Findings {
  const asked = ids.map((id) => storedRun(scope, id));
  const problem = historyOfProblem(scope, asked[0]?.problem ?? '');
  if (!problem) throw new UserError('no-version', 'name a version');
  const timeline = timelineOf(scope, problem);
  const runs = asked.map((run) => {
    const latest = problem.runs.find(
      (other) => isRepresentative(other) && contenderKey(other) === contenderKey(run),
    );
    if (latest) return latest.compiled ? timeline.recordOf(latest) : timeline.load(latest);
    throw new UserError(
      'no-version',
      `the version of run ${run.id} has no results that count for ${run.problem}`,
      'Run it again, or use arbiter rescore if the scorer has changed.',
    );
  });
  const [base, candidate] = runs;
  if (base?.id === candidate?.id) throw new UserError('no-version', 'these are the same version');
  const compare = (left: RunHeader, right: RunHeader): Comparison => compareContenders(left, right, timeline);
  const steps = base && candidate ? [compare(base, candidate)] : [];
  const [step] = steps;
  const shown = step?.pairs.length
    ? [step.base.run, step.candidate.run].map((run) => ({ ...run, revision: null }))
    : runs;
  return {
    runs: shown,
    versions: [{ problem: problem.rules.name, ranking: rankRuns(shown), outdated: [], steps, compare }],
  };
}

/** A solution's latest runs, oldest first, and how many it has in all. */
export function trendOfSolution(
  scope: Scope,
  problem: ProblemHistory,
  path: string,
  limit: number,
): { points: TrendPoint[]; total: number } {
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
