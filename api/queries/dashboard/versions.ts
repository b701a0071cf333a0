// The dashboard's questions about stored versions. It names a version by any of its runs.
import type { ProblemRanking } from '../../../analysis/findings.ts';
import { isRepresentative } from '../../../analysis/ranking/contenders.ts';
import { trendOf, type TrendPoint } from '../../../analysis/trend.ts';
import { groupBy, uniqueBy } from '../../../common/collections.ts';
import { contenderKey } from '../../../model/identity.ts';
import type { ProblemRules } from '../../../model/problem/rules.ts';
import { originalId, type RunHeader, type StoredRequest } from '../../../model/runs/records.ts';
import type { Version } from '../../../model/version.ts';
import { needsNewCases } from '../../../reports/text/ranking.ts';
import { countVerdicts, deleteTag, factNames, seedsOfRuns } from '../../../runner/history/overview.ts';
import { findRuns, readRequest } from '../../../runner/history/read-runs.ts';
import { compactSeeds } from '../../../runner/workspace/cases/seeds.ts';
import { takesSeeds } from '../../../runner/workspace/cases/tools.ts';
import type { Verdict } from '../../../scorer/problem.ts';
import type { RankingOptions } from '../../options/names.ts';
import type { Scope } from '../../scope/scope.ts';
import { type ProblemHistory, problemHistoryOf } from '../../versions/problem-history.ts';
import { textAsRun } from '../../versions/text-as-run.ts';
import { rankProblem } from '../rankings.ts';
import { isOnDisk } from '../stored/archive.ts';
import { nothingRun, storedRun } from '../stored/stored-runs.ts';
import { timelineWhere } from './chosen-cases.ts';

export interface ListedVersion {
  /** The run that names the version, as in the ranking. Others may have another text with marked values written in. */
  run: RunHeader;
  /** All of the version's runs, the newest first. */
  runs: RunHeader[];
  /** Some of the runs count for the ranking. */
  counts: boolean;
  /** Only an earlier scorer has judged the version. */
  isOutdated: boolean;
  /** The files on disk are the version's, with its marked parameters' values written in. */
  isOnDisk: boolean;
}

export function historyOfProblem(scope: Scope, problem: string): ProblemHistory {
  const [latest, ...earlier] = findRuns(scope.history, { problem });
  if (!latest) throw nothingRun(problem);
  return problemHistoryOf(scope, [latest, ...earlier]);
}

/** What the problem's cases can be chosen and grouped by. */
export function factNamesOf({ history }: Scope, { rules, runs }: ProblemHistory): string[] {
  const latest = runs.find((run) => run.compiled && isRepresentative(run));
  return [...new Set([...rules.featureNames, ...(latest ? factNames(history, latest.id) : [])])];
}

/** Every text that has been recorded, even if by no run that counts, with the one run last first. */
function listVersions(scope: Scope, { runs, outdated }: ProblemHistory): ListedVersion[] {
  const current = new Set(runs);
  const all = [...runs, ...outdated].toSorted((left, right) => originalId(right) - originalId(left));
  const versions = [...groupBy(all, contenderKey).values()].map((own) => {
    const counted = own.find((run) => current.has(run) && isRepresentative(run));
    const run = counted ?? own[0];
    return {
      run,
      runs: own,
      counts: counted !== undefined,
      isOutdated: !counted && own.some(isRepresentative),
      isOnDisk: isOnDisk(scope, run, textAsRun(scope, run)),
    };
  });
  // A text is not listed again for the parameters that a tuning or a validation gave it.
  const textOf = ({ run }: ListedVersion): string => `${run.version}${run.path}`;
  const isWanted = (own: ListedVersion): boolean =>
    own.counts || own.isOutdated || own.runs.some(({ forgotten }) => forgotten);
  const listed = new Set(uniqueBy([...versions.filter(isWanted), ...versions.toReversed()], textOf));
  return versions.filter((own) => isWanted(own) || listed.has(own));
}

/** Returns undefined if nothing of the problem has been run. */
export function versionsOfProblem(
  scope: Scope,
  name: string,
): { rules: ProblemRules; versions: ListedVersion[]; features: string[] } | undefined {
  if (findRuns(scope.history, { problem: name, limit: 1 }).length === 0) return undefined;
  const problem = historyOfProblem(scope, name);
  return {
    rules: problem.rules,
    versions: listVersions(scope, problem),
    features: factNamesOf(scope, problem),
  };
}

/** The seeds that these runs have results for, in rising order. */
export function storedSeeds({ history }: Scope, runs: RunHeader[]): bigint[] {
  const seeds = seedsOfRuns(
    history,
    runs.map(({ id }) => id),
  );
  return seeds.toSorted((left, right) => Number(left - right));
}

/** The stored seeds, and as many new ones again as there are cases. Undefined if the problem has no generator. */
function moreSeeds(scope: Scope, { rules, runs }: ProblemHistory, cases: number): string | undefined {
  if (!takesSeeds(rules)) return undefined;
  const stored = storedSeeds(scope, runs.filter(isRepresentative));
  const added = Array.from(
    { length: 2 * cases - stored.length },
    (_, at) => (stored.at(-1) ?? 0n) + BigInt(at + 1),
  );
  return compactSeeds([...stored, ...added]);
}

/** `moreSeeds` is there if only new cases can settle the lead. */
export function rankingOfProblem(
  scope: Scope,
  name: string,
  options: RankingOptions,
): ProblemRanking & { moreSeeds: string | undefined } {
  const problem = historyOfProblem(scope, name);
  const found = rankProblem(scope, problem, options);
  const { ranking } = found;
  const isStuck = ranking.rivals.length > 0 && needsNewCases(ranking);
  return { ...found, moreSeeds: isStuck ? moreSeeds(scope, problem, ranking.cases) : undefined };
}

/** The runs' texts, with their marked values written in. */
export function sourcesOf(scope: Scope, ids: number[]): Version[] {
  return ids.map((id) => textAsRun(scope, storedRun(scope, id)));
}

/** A solution's latest runs, oldest first, and how many it has in all. */
export function trendOfSolution(
  scope: Scope,
  {
    problem: name,
    path,
    limit,
    where,
  }: { problem: string; path: string; limit: number; where?: string | undefined },
): { points: TrendPoint[]; total: number } {
  const problem = historyOfProblem(scope, name);
  const runs = problem.runs.filter((run) => run.path === path && isRepresentative(run));
  const shown = runs.slice(0, limit).toReversed();
  const timeline = timelineWhere(scope, problem, where);
  return { points: trendOf(shown, () => timeline), total: runs.length };
}

export interface ListedCommand {
  request: StoredRequest;
  /** The command's runs, in their order. */
  runs: { run: RunHeader; verdicts: { verdict: Verdict; count: number }[] }[];
}

export function latestCommands({ history }: Scope, problem: string, limit: number): ListedCommand[] {
  return [...groupBy(findRuns(history, { problem }), ({ batch }) => batch)]
    .slice(0, limit)
    .map(([batch, runs]) => ({
      request: readRequest(history, batch),
      runs: runs.toReversed().map((run) => ({ run, verdicts: countVerdicts(history, run.id) })),
    }));
}

export function removeTag(scope: Scope, id: number, tag: string): void {
  const run = storedRun(scope, id);
  const history = scope.writableHistory();
  history.database.transaction(() => deleteTag(history, run, tag));
}
