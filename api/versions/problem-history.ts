// One problem's stored runs, as they count under the problem as it is now.
import * as path from 'node:path';
import { isRepresentative } from '../../analysis/ranking/contenders.ts';
import { groupBy } from '../../common/collections.ts';
import { attempt, UserError } from '../../common/errors/user-error.ts';
import {
  contenderKey,
  isSameScorer,
  type ScorerIdentity,
  scorerIdentity,
  scorerOfRun,
} from '../../model/identity.ts';
import { changesScorer } from '../../model/options/stored.ts';
import type { ProblemRules } from '../../model/problem/rules.ts';
import type { RunHeader, RunSetup } from '../../model/runs/records.ts';
import { findRuns } from '../../runner/history/read-runs.ts';
import type { ProblemSetup } from '../../runner/workspace/problems.ts';
import { chooseProblem } from '../../runner/workspace/solutions/problem-choice.ts';
import type { Scope } from '../scope/scope.ts';

export interface ProblemHistory {
  /** The problem's rules, with its own limits. */
  rules: ProblemRules;
  scorer: ScorerIdentity;
  /** The runs that `scorer` has judged, the newest first. A rescored copy takes the place of its original. */
  runs: RunHeader[];
  /** The runs that only another scorer has judged. */
  outdated: RunHeader[];
}

export function withOwnLimits({ rules, ownLimits }: Pick<RunSetup, 'rules' | 'ownLimits'>): ProblemRules {
  return ownLimits ? { ...rules, limits: ownLimits } : rules;
}

/** The flags that put a solution with the problem that it had in this run. */
export function placeOf(
  { workspace }: Scope,
  { setup: { flags }, purpose }: RunHeader,
): { problem: string | undefined; cases: string | undefined; bringsInput: boolean } {
  return {
    problem: flags.problem,
    cases: flags.cases && path.resolve(workspace.root, flags.cases),
    bringsInput: purpose === 'input',
  };
}

/** Returns undefined if the problem cannot be read from the disk: its history is still worth reading. */
export function problemOfRun(scope: Scope, run: RunHeader): ProblemSetup | undefined {
  const file = path.resolve(scope.workspace.root, run.path);
  const problem = attempt(() => chooseProblem(scope.workspace, file, placeOf(scope, run)));
  return problem instanceof UserError || problem.rules.name !== run.problem ? undefined : problem;
}

/** `originals` are of one problem, newest first. */
export function judgedBy(
  { history }: Scope,
  originals: RunHeader[],
  rules: ProblemRules,
  scorer = scorerIdentity(rules.scorer),
): ProblemHistory {
  const isCurrent = (run: RunHeader): boolean => isSameScorer(scorerOfRun(run), scorer);
  const others = originals.every(isCurrent)
    ? []
    : findRuns(history, { problem: rules.name, scorer: scorer.id, withRescored: true });
  const copies = groupBy(others.filter(isCurrent), ({ rescoreOf }) => rescoreOf);
  return {
    rules,
    scorer,
    runs: originals.flatMap((run) => (isCurrent(run) ? run : (copies.get(run.id)?.[0] ?? []))),
    outdated: originals.filter((run) => !isCurrent(run) && !copies.has(run.id)),
  };
}

export function problemHistoryOf(scope: Scope, originals: [RunHeader, ...RunHeader[]]): ProblemHistory {
  const latest = originals.find(isRepresentative) ?? originals[0];
  const problem = problemOfRun(scope, latest);
  return problem
    ? judgedBy(scope, originals, problem.rules)
    : judgedBy(scope, originals, withOwnLimits(latest.setup), scorerOfRun(latest));
}

/** The problem's history, with only the runs of one file. */
export function solutionHistory(
  scope: Scope,
  file: string,
  problem: Pick<RunSetup, 'rules' | 'ownLimits'>,
): ProblemHistory {
  const runs = findRuns(scope.history, {
    problem: problem.rules.name,
    path: path.relative(scope.workspace.root, file),
  });
  return judgedBy(scope, runs, withOwnLimits(problem));
}

/** The outdated runs whose version is missing from the ranking, because only another scorer has judged it. */
export function lostToNewScorer({ runs, outdated }: ProblemHistory): RunHeader[] {
  const ranked = new Set(runs.filter(isRepresentative).map(contenderKey));
  return outdated.filter(
    (run) =>
      isRepresentative(run) &&
      run.compiled &&
      !changesScorer(run.setup.flags) &&
      !ranked.has(contenderKey(run)),
  );
}
