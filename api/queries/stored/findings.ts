// Puts together, from the history, what a report is about.
import { checkedRuns, checkRun } from '../../../analysis/checks/check.ts';
import type { Gate } from '../../../analysis/checks/gate.ts';
import type { Findings, StoredVersions } from '../../../analysis/findings.ts';
import { isRepresentative } from '../../../analysis/ranking/contenders.ts';
import { rank } from '../../../analysis/ranking/ranking.ts';
import { compareContenders, stepTo, trendOf, type TrendPoint } from '../../../analysis/trend.ts';
import { groupBy, largest, uniqueBy } from '../../../common/collections.ts';
import { optionError } from '../../../common/errors/user-error.ts';
import { contenderKey, scorerOfRun, solutionKey } from '../../../model/identity.ts';
import { originalId, type RunHeader, type RunRecord } from '../../../model/runs/records.ts';
import { findRuns, readBatch, readSettings } from '../../../runner/history/read-runs.ts';
import { statOf } from '../../../runner/system/files.ts';
import { allBaselineFiles, readBaseline } from '../../../runner/workspace/baseline-file.ts';
import type { Scope } from '../../scope/scope.ts';
import { compareAlong, storedComparison } from '../../versions/compare-results.ts';
import { scoreTableOf, timelineOf } from '../../versions/compare-versions.ts';
import { withCurrentFeatures } from '../../versions/features.ts';
import {
  judgedBy,
  lostToNewScorer,
  type ProblemHistory,
  problemHistoryOf,
  withOwnLimits,
} from '../../versions/problem-history.ts';
import { nothingRun, runsOf } from './stored-runs.ts';
import { storedBinsComparison } from './tuning-bins.ts';

const TREND_RUNS = 40;

function tuningFindings(scope: Scope, base: RunRecord, runs: RunRecord[]): Findings {
  const settings = readSettings(scope.history, base.batch, 'tune');
  if (!settings) return { runs };
  const [, winner] = runs;
  const isComplete = runs.every(({ status }) => status === 'complete');
  const compared =
    winner && isComplete ? compareAlong(scope, winner, runs, settings.confirmation) : undefined;
  const byBin = compared && storedBinsComparison(scope, settings, runs);
  return {
    runs,
    compared,
    tuning: { ...settings, base, isComplete, comparison: compared?.comparisons[0], byBin },
  };
}

/**
 * The history does not hold baselines, so a check can be reported again only while its baseline files are
 * untouched.
 */
function gatesIn(
  { history, workspace, warn }: Scope,
  first: RunHeader,
  runs: RunRecord[],
): Gate[] | undefined {
  const rules = readSettings(history, first.batch, 'check');
  if (rules?.alpha === undefined) return undefined;
  const baselines = allBaselineFiles(workspace)
    .filter((file) => (statOf(file)?.mtimeMs ?? Infinity) <= first.startedAt)
    .map(readBaseline);
  const complete = checkedRuns(runs).filter(({ status }) => status === 'complete');
  const gates = complete.flatMap((run) => {
    const baseline = baselines.find(({ problem, path }) => problem === run.problem && path === run.path);
    return baseline ? [checkRun(baseline, run, runs, rules).gate] : [];
  });
  if (gates.length === complete.length) return gates;
  warn('a baseline has changed since this check, so it is reported as a plain run');
  return undefined;
}

/** The findings of the latest command, or of the command that made `run`. */
export function commandFindings(scope: Scope, run?: number, problem?: string): Findings {
  const [latest] = findRuns(scope.history, { id: run, problem, limit: 1 });
  if (!latest && run !== undefined) throw optionError('run', `there is no run ${run}`);
  if (!latest && problem !== undefined) throw nothingRun(problem);
  const runs = (latest ? readBatch(scope.history, latest.batch) : [])
    .filter((other) => other.problem === (problem ?? other.problem))
    .map((other) => withCurrentFeatures(scope, other));
  const [first] = runs;
  if (first?.purpose === 'tune') return tuningFindings(scope, first, runs);
  if (first?.purpose === 'check') return { runs: checkedRuns(runs), gates: gatesIn(scope, first, runs) };
  // A sanitized run that found nothing only repeats the other.
  const isRepeat = ({ id, purpose, setup, results }: RunRecord): boolean =>
    purpose === 'validate' &&
    setup.build.sanitize &&
    id !== run &&
    results.every(({ verdict }) => verdict === 'AC');
  return { runs: runs.filter((own) => !isRepeat(own)), compared: storedComparison(scope, runs) };
}

function storedVersions(scope: Scope, problem: ProblemHistory): StoredVersions & { records: RunRecord[] } {
  const ranking = rank(scoreTableOf(scope, problem));
  const timeline = timelineOf(scope, problem);
  // A version's first run made it, whichever ran again since.
  const edits = uniqueBy(
    problem.runs.filter((run) => run.revision === null && isRepresentative(run)).toReversed(),
    contenderKey,
  );
  return {
    problem: problem.rules.name,
    ranking,
    outdated: lostToNewScorer(problem),
    steps: edits.toReversed().flatMap((run) => stepTo(run, timeline) ?? []),
    records: ranking.rows.map(({ run }) => timeline.recordOf(run)),
    compare: (base, candidate) => compareContenders(base, candidate, timeline),
  };
}

export async function versionFindings(scope: Scope, names: string[], problem?: string): Promise<Findings> {
  const headers: RunHeader[] = [];
  for (const name of names) {
    const found = await runsOf(scope, name, { problem });
    if (found.length === 0) throw nothingRun(name);
    headers.push(...found);
  }
  const newestFirst = uniqueBy(headers, ({ id }) => id).toSorted((left, right) => right.id - left.id);
  const problems = [...groupBy(newestFirst, (run) => run.problem).values()].map((runs) =>
    storedVersions(scope, problemHistoryOf(scope, runs)),
  );
  return {
    runs: problems
      .flatMap(({ records }) => records)
      .toSorted((left, right) => originalId(left) - originalId(right)),
    versions: problems,
  };
}

/** Each solution's latest runs, up to the last one that is reported on. */
export function trendsOf(scope: Scope, runs: RunRecord[], limit = TREND_RUNS): TrendPoint[][] {
  const lastId = largest(runs.map(originalId)) ?? 0;
  return uniqueBy(runs, solutionKey).map((run) => {
    const originals = findRuns(scope.history, { problem: run.problem, path: run.path });
    const problem = judgedBy(scope, originals, withOwnLimits(run.setup), scorerOfRun(run));
    const timeline = timelineOf(scope, problem);
    const shown = problem.runs
      .filter(isRepresentative)
      .filter((other) => originalId(other) <= lastId)
      .slice(0, limit);
    return trendOf(shown.toReversed(), () => timeline);
  });
}
