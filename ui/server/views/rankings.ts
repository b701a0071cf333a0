// The answers that read many versions' results.
import { historyOfProblem, trendOfSolution } from '../../../api/queries/dashboard/versions.ts';
import { nothingRun } from '../../../api/queries/stored-runs.ts';
import type { Core } from '../../../api/session/core.ts';
import { detailsOf } from '../../../api/session/details.ts';
import { capitalised, printable } from '../../../common/text/printable.ts';
import { contenderKey } from '../../../model/identity.ts';
import { toRanking, toRankingRow, toTrend } from '../../../reports/html/page-data.ts';
import {
  describeLead,
  describeOpenLead,
  describeOutdated,
  formatInGrid,
  rankingCaveats,
} from '../../../reports/text/ranking.ts';
import { FROM_ROOT } from '../../../reports/text/reproduce.ts';
import { printableFacts } from '../../../reports/text/run-facts.ts';
import type { RankingView, TrendView } from '../../protocol.ts';
import type { Sent } from '../requests.ts';

export async function rankingView(arbiter: Core, query: Sent<'ranking'>): Promise<RankingView> {
  const [found] = detailsOf(await arbiter.history.rankings(query));
  if (!found) throw nothingRun(query.problem);
  const { ranking, grid } = found;
  const outdated = describeOutdated(found.outdated);
  return {
    ...toRanking(ranking),
    rows: ranking.rows.map((row) => ({
      ...toRankingRow(row, ranking),
      key: contenderKey(row.run),
      isLinked: row.isLinked,
    })),
    lead: ranking.rows[0] ? describeLead(ranking.rows[0], ranking) : '',
    caveats: [
      ...printableFacts([describeOpenLead(ranking, FROM_ROOT)]),
      ...rankingCaveats(ranking),
      ...(outdated ? [capitalised(outdated)] : []),
    ],
    grid: (grid?.columns ?? []).map(({ label, where, cases, cells }) => ({
      label: printable(label),
      where,
      cases,
      cells: cells.map((row) =>
        row
          ? {
              figure: formatInGrid(row, ranking),
              value: ranking.measure === 'score' ? row.relative : row.passed / row.cases,
              isBest: row.rank === 1,
            }
          : null,
      ),
    })),
  };
}

export function trendView(arbiter: Core, { problem: name, path, limit }: Sent<'trend'>): Promise<TrendView> {
  return arbiter.inspect((scope) => {
    const problem = historyOfProblem(scope, name);
    if (!problem) throw nothingRun(name);
    const { points, total } = trendOfSolution(scope, problem, path, limit);
    const { objective, groups } = problem.rules;
    return {
      points: toTrend(points).points,
      bases: points.map(({ step }) => step?.base.run.id ?? null),
      total,
      measure: objective === null ? (groups ? 'points' : 'passes') : 'score',
    };
  });
}
