// Whether a run improved on what came before it.
import * as path from 'node:path';
import { relabel } from '../../../analysis/comparison/comparison.ts';
import type { RunProgress } from '../../../analysis/findings.ts';
import { isRepresentative } from '../../../analysis/ranking/contenders.ts';
import { rank, type Ranking } from '../../../analysis/ranking/ranking.ts';
import { compareContenders, earlierVersions, stepTo, type Timeline } from '../../../analysis/trend.ts';
import { groupBy } from '../../../common/collections.ts';
import { versionId } from '../../../common/text/version-id.ts';
import { contenderKey, solutionKey } from '../../../model/identity.ts';
import { changesScorer } from '../../../model/options/stored.ts';
import { canRescore, type RunHeader, type RunRecord } from '../../../model/runs/records.ts';
import { describeOutdated } from '../../../reports/text/ranking.ts';
import type { Scope } from '../../scope/scope.ts';
import { scoreTableOf, timelineOf } from '../../versions/compare-versions.ts';
import { lostToNewScorer, type ProblemHistory, solutionHistory } from '../../versions/problem-history.ts';

function progressOf(
  run: RunRecord,
  problem: ProblemHistory,
  timeline: Timeline,
  ranking: Ranking | undefined,
): RunProgress {
  const step = stepTo(run, timeline);
  const own = ranking?.rows.find(
    (row) => row.run.version === run.version && contenderKey(row.run) === contenderKey(run),
  );
  const [previous] = earlierVersions(
    run,
    problem.runs.filter(({ compiled }) => compiled),
  );
  const revisionOf = ({ version }: RunHeader): string => (version === previous ? 'prev' : versionId(version));
  const [leader] = ranking?.rows ?? [];
  return {
    run,
    ranking,
    againstPrevious: step && relabel(step, { revision: revisionOf(step.base.run) }, run),
    standing:
      ranking && own && ranking.rows.length > 1
        ? { row: own, versions: ranking.rows.length, cases: ranking.cases }
        : undefined,
    againstBest:
      leader && own?.rank !== 1
        ? relabel(compareContenders(leader.run, run, timeline), { revision: 'best' }, run)
        : undefined,
  };
}

/** Warns if a change of scorer has put earlier versions out of the running. */
export function progressOfRuns(scope: Scope, runs: RunRecord[]): RunProgress[] {
  const finished = runs.filter((run) => run.status === 'complete' && run.compiled && isRepresentative(run));
  return [...groupBy(finished, solutionKey).values()].flatMap((own) => {
    const [{ path: file, setup, batch }] = own;
    const problem = solutionHistory(scope, path.resolve(scope.workspace.root, file), setup);
    const lost = lostToNewScorer(problem);
    // What can only be run again is mentioned once, and not after every run.
    const isNews = lost.some(canRescore) || problem.runs.every((other) => other.batch === batch);
    // Under a flag the scorer differs on purpose, and `rescore` would not bring the others to it.
    const warning = isNews && !changesScorer(setup.flags) && describeOutdated(lost);
    if (warning) scope.warn(warning);
    const ranking =
      setup.rules.objective === null && !setup.rules.groups ? undefined : rank(scoreTableOf(scope, problem));
    const timeline = timelineOf(scope, problem);
    return own.map((run) => progressOf(run, problem, timeline, ranking));
  });
}
