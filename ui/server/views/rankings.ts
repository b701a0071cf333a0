// The answers that read many versions' results.
import { Session } from '../../../api/index.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import { describeLead, rankingNotes } from '../../../reports/text/ranking.ts';
import { gridView, NOT_ON_PAGES, rankingView } from '../../../reports/view/ranking.ts';
import { trendChart } from '../../../reports/view/trend.ts';
import type { Answers, RankingPage } from '../../protocol.ts';
import type { Sent } from '../requests.ts';

export async function rankingPage(session: Session, query: Sent<'ranking'>): Promise<RankingPage> {
  const [found] = await session.start('history.rankings', query).findings;
  if (!found)
    throw new UserError('history', `${query.problem} has not been run yet`, 'Start with: arbiter run');
  const { ranking } = found;

  return {
    ...rankingView(ranking, NOT_ON_PAGES),
    lead: ranking.rows[0] ? describeLead(ranking.rows[0], ranking) : '',
    caveats: rankingNotes(ranking, found.outdated),
    grid: gridView(found),
  };
}

export async function trendPage(
  session: Session,
  { problem, path, limit }: Sent<'trend'>,
): Promise<Answers['trend']> {
  const { points, total } = await session.ask('trendOfSolution', problem, path, limit);
  return { ...trendChart(points), total };
}
