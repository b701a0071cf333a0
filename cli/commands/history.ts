import type { Core } from '../../api/session/core.ts';
import { detailsOf } from '../../api/session/details.ts';
import type { HistoryOptions, RankingOptions } from '../../api/types/options.ts';
import { printable } from '../../common/text/printable.ts';
import { renderProblemRanking } from '../../reports/terminal/ranking.ts';
import { paragraphs } from '../../reports/terminal/style.ts';
import { renderTrend } from '../../reports/terminal/trend.ts';
import type { Flags } from '../command-definition.ts';
import { ExitCode } from '../exit-code.ts';
import { optionsOf, showResult } from '../present.ts';

type HistoryFlags = Flags<HistoryOptions & RankingOptions & { rank?: boolean }>;

export async function main(
  arbiter: Core,
  solution: string | undefined,
  { rank, limit, ...flags }: HistoryFlags,
): Promise<ExitCode> {
  const options = { ...optionsOf(flags), solution };
  const none = printable(
    solution === undefined ? 'nothing has been run here yet.' : `${solution} has not been run yet.`,
  );
  if (rank) {
    await showResult(
      arbiter,
      await arbiter.history.rankings(options),
      flags,
      (result, screen) =>
        paragraphs(detailsOf(result).map((ranking) => renderProblemRanking(ranking, screen))) || none,
    );
  } else {
    await showResult(
      arbiter,
      await arbiter.history.runs({ ...options, limit }),
      flags,
      (result, { width }) => paragraphs(detailsOf(result).map((trend) => renderTrend(trend, width))) || none,
    );
  }
  return ExitCode.ok;
}
