// Why the first of a ranking is the version that it is, and how sure that is.
import { relabel } from '../../analysis/comparison/comparison.ts';
import type { BestChoice } from '../../analysis/findings.ts';
import type { Ranking, RankingRow } from '../../analysis/ranking/ranking.ts';
import { compareContenders } from '../../analysis/trend.ts';
import { versionId } from '../../common/text/version-id.ts';
import type { RunHeader } from '../../model/runs/records.ts';
import { Scope } from '../scope/scope.ts';
import { timelineOf } from './compare-versions.ts';
import type { ProblemHistory } from './problem-history.ts';

/** `ranking` must be the ranking of `history`, and `best` its first row. */
export function explainBest(
  scope: Scope,
  { history, ranking, best }: { history: ProblemHistory; ranking: Ranking; best: RankingRow },
): BestChoice {
  const [, runnerUp] = ranking.rows;
  const name = ({ run }: RankingRow): Partial<RunHeader> => ({ revision: versionId(run.version) });
  const againstRunnerUp =
    runnerUp &&
    relabel(
      compareContenders(runnerUp.run, best.run, timelineOf(scope, history)),
      name(runnerUp),
      name(best),
    );
  return { ranking, best, runnerUp, againstRunnerUp };
}
