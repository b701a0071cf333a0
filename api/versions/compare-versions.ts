// Ranks stored versions and sets them against each other. Every command that says which is best comes through here.
import * as path from 'node:path';
import {
  type Contender,
  contenderOf,
  contendersIn,
  isRepresentative,
} from '../../analysis/ranking/contenders.ts';
import { pairOf, recordOf } from '../../analysis/ranking/pair.ts';
import { rank, type Ranking, type RankingRow } from '../../analysis/ranking/ranking.ts';
import { type SameOutput } from '../../analysis/ranking/series.ts';
import { type StoredDecision, type ScoreTable } from '../../analysis/ranking/table.ts';
import { tabulate } from '../../analysis/ranking/tabulate.ts';
import type { Timeline } from '../../analysis/trend.ts';
import { areEqual } from '../../common/bytes.ts';
import { getOrAdd, groupBy } from '../../common/collections.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { memoise } from '../../common/memoise.ts';
import { caseKey, contenderKey } from '../../model/identity.ts';
import type { BriefResult, ResultRecord, RunHeader, RunRecord } from '../../model/runs/records.ts';
import { describeOutdated } from '../../reports/text/ranking.ts';
import { findRuns, firstRunOf, readRequest, readSettings } from '../../runner/history/read-runs.ts';
import { bestFinder, readBests } from '../../runner/history/results/bests.ts';
import { briefResultReader } from '../../runner/history/results/read-brief.ts';
import { readArtefact } from '../../runner/history/results/read-files.ts';
import { readResults } from '../../runner/history/results/read.ts';
import type { PlacedSolution } from '../../runner/workspace/solutions/entry.ts';
import { Scope } from '../scope/scope.ts';
import { storedComparison } from './compare-results.ts';
import { featureUpdater } from './features.ts';
import { lostToNewScorer, type ProblemHistory, solutionHistory } from './problem-history.ts';

function bestsOf(
  { history }: Scope,
  { rules, scorer }: Pick<ProblemHistory, 'rules' | 'scorer'>,
): (result: BriefResult) => number | undefined {
  if (rules.objective === null) return () => undefined;
  const find = bestFinder(history, { scorer: scorer.id, setup: { rules } });
  const known = new Map<string, number | undefined>();
  return (result) => {
    const key = caseKey(result);
    if (!known.has(key)) known.set(key, find(result));
    return known.get(key);
  };
}

function outputComparer({ history }: Scope): SameOutput {
  return (left, right) => {
    const [first, second] = [left, right].map((id) => readArtefact(history, id, 'output'));
    return !first || !second || areEqual(first, second);
  };
}

/**
 * The decisions of the comparisons among these runs, the newest first. Those of another scorer, or on chosen
 * cases, are left out.
 */
function decisionsIn({ history }: Scope, runs: RunHeader[]): StoredDecision[] {
  const compared = runs.filter(
    (run) => run.purpose === 'compare' && run.rescoreOf === null && isRepresentative(run),
  );
  return [...groupBy(compared, ({ batch }) => batch)].flatMap(([batch, own]) => {
    const { only, where, genArgs } = readRequest(history, batch);
    if ((only ?? where ?? genArgs) !== undefined) return [];
    const { winners = [], losers = [] } = readSettings(history, batch, 'compare') ?? {};
    const base = own.find(({ id }) => id === firstRunOf(history, batch));
    return own.flatMap((run) => {
      const [winner, loser] = winners.includes(run.id)
        ? [run, base]
        : losers.includes(run.id)
          ? [base, run]
          : [];
      return winner && loser ? { winner: contenderKey(winner), loser: contenderKey(loser), batch } : [];
    });
  });
}

export function scoreTableOf(
  scope: Scope,
  problem: ProblemHistory,
  read = briefResultReader(scope.history),
): ScoreTable {
  const { runs, rules } = problem;
  return tabulate(
    contendersIn(runs, rules, { read, sameOutput: outputComparer(scope) }),
    rules,
    bestsOf(scope, problem),
    decisionsIn(scope, runs),
  );
}

export interface StoredTimeline extends Timeline {
  /** The very results that a run's contender is ranked by, as one run. */
  recordOf(contender: RunHeader): RunRecord;
}

export function timelineOf(
  scope: Scope,
  problem: Pick<ProblemHistory, 'runs' | 'rules' | 'scorer'>,
): StoredTimeline {
  const { runs, rules } = problem;
  const bestOf = bestsOf(scope, problem);
  const withFeatures = featureUpdater(scope, rules);
  const [read, loaded] = [new Map<number, ResultRecord[]>(), new Map<number, RunRecord>()];
  const resultsOf = (run: RunHeader): ResultRecord[] =>
    getOrAdd(read, run.id, () => withFeatures(run, readResults(scope.history, run.id)));
  const load = (run: RunHeader): RunRecord =>
    getOrAdd(loaded, run.id, () => ({
      ...run,
      results: resultsOf(run),
      bests: readBests(scope.history, run),
    }));
  const byContender = groupBy(runs.filter(isRepresentative), contenderKey);
  const contenderFor = memoise((own: [RunHeader, ...RunHeader[]]) =>
    contenderOf(own, rules, { read: resultsOf, sameOutput: outputComparer(scope) }),
  );
  const stored = (run: RunHeader): Contender<ResultRecord> =>
    contenderFor(byContender.get(contenderKey(run)) ?? [run]);
  return {
    runs,
    resultsOf,
    load,
    compareResultOf: (batch) =>
      storedComparison(scope, findRuns(scope.history, { batch }).toReversed().map(load)),
    pairOf(base, candidate) {
      if (base.compiled && candidate.compiled) return pairOf(stored(base), stored(candidate), bestOf);
      const whole = (run: RunHeader): RunRecord => (run.compiled ? recordOf(stored(run), bestOf) : load(run));
      return { base: whole(base), candidate: whole(candidate), mismatch: undefined };
    },
    recordOf: (run) => recordOf(stored(run), bestOf),
  };
}

/** The ranking behind `NAME@best`, which has at least one row. */
export function rankForBest(
  scope: Scope,
  { file, problem }: PlacedSolution,
): { history: ProblemHistory; ranking: Ranking; best: RankingRow } {
  const history = solutionHistory(scope, file, problem);
  const ranking = rank(scoreTableOf(scope, history));
  const [best] = ranking.rows;
  if (best) return { history, ranking, best };
  const reason =
    ranking.broken.length > 0 && ranking.leftOut.length === 0
      ? 'no version that has been run compiles'
      : 'it has no stored results to rank';
  throw new UserError(
    'no-version',
    `${path.basename(file)}@best: ${reason}`,
    describeOutdated(lostToNewScorer(history)),
  );
}
