// The answers that read many versions' results.
import { checkOptions, Session } from '../../../api/index.ts';
import { capitalised } from '../../../common/text/wording.ts';
import { concludeLead } from '../../../reports/text/race.ts';
import { describeOutdated, needsNewCases, rankingCaveats } from '../../../reports/text/ranking.ts';
import { printableFacts } from '../../../reports/text/run-facts.ts';
import { gridView, NOT_ON_PAGES, noteOnFewCases, rankingView } from '../../../reports/view/ranking.ts';
import { trendChart } from '../../../reports/view/trend.ts';
import type { Answers, RankingPage } from '../../protocol.ts';
import type { Sent } from '../requests.ts';

export async function rankingPage(
  session: Session,
  { problem, ...options }: Sent<'ranking'>,
): Promise<RankingPage> {
  const found = await session.ask('rankingOfProblem', problem, checkOptions('history.rankings', options));
  const { ranking, moreSeeds } = found;
  return {
    ...rankingView(ranking, NOT_ON_PAGES),
    lead: concludeLead(ranking),
    toSettle: ranking.rivals.length === 0 ? null : needsNewCases(ranking) ? 'new-cases' : 'race',
    moreSeeds,
    caveats: printableFacts([
      noteOnFewCases(found),
      ...rankingCaveats(ranking),
      capitalised(describeOutdated(found.outdated) ?? ''),
    ]),
    grid: gridView(found),
  };
}

export async function trendPage(session: Session, query: Sent<'trend'>): Promise<Answers['trend']> {
  const { points, total } = await session.ask('trendOfSolution', query);
  return { ...trendChart(points), total };
}
