import type { OptionsOf } from '../../api/index.ts';
import { printable } from '../../common/text/printable.ts';
import { paragraphs } from '../../reports/terminal/layout/style.ts';
import { renderProblemRanking } from '../../reports/terminal/ranking.ts';
import { renderTrend } from '../../reports/terminal/trend.ts';
import { type Main, present } from '../output/present.ts';

export const main: Main<OptionsOf<'history.runs'> & OptionsOf<'history.rankings'>> = (call) => {
  const { limit, ...options } = call.options;
  const { solution, groupBy, where } = options;
  const none = printable(
    solution === undefined ? 'nothing has been run here yet.' : `${solution} has not been run yet.`,
  );
  if (call.flags.rank || (groupBy ?? where) !== undefined)
    return present(call, call.session.start('history.rankings', options), {
      progress: 'none',
      render: (rankings, screen) =>
        paragraphs(rankings.map((ranking) => renderProblemRanking(ranking, screen))) || none,
    });
  return present(call, call.session.start('history.runs', { ...options, limit }), {
    progress: 'none',
    render: (trends, { width }) => paragraphs(trends.map((trend) => renderTrend(trend, width))) || none,
  });
};
