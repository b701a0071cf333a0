import chalk from 'chalk';
import { groupBy } from '../../common/collections.ts';
import { printable } from '../../common/printable.ts';
import { versionId } from '../../common/version-id.ts';
import { trendOf } from '../../reports/analysis/trend.ts';
import { rankVersions, type VersionRanking } from '../../reports/analysis/version-ranking.ts';
import { leaderboardJson, trendJson } from '../../reports/export/comparison-json.ts';
import { renderLeaderboard } from '../../reports/terminal/leaderboard.ts';
import { lines, paragraphs } from '../../reports/terminal/style.ts';
import { renderTrend } from '../../reports/terminal/trend.ts';
import { withResults } from '../../runner/history/read-runs.ts';
import type { RunHeader } from '../../runner/history/records.ts';
import { type Context, withContext } from '../context.ts';
import { ExitCode } from '../exit-code.ts';
import { print, printJson } from '../output.ts';
import { nothingRun, runsOf, underCurrentScorer } from '../stored-runs.ts';

interface HistoryOptions {
  rank?: boolean;
  limit: number;
  problem?: string;
  json?: boolean;
}

function renderRanking(problem: string, ranking: VersionRanking): string {
  const leftOut = ranking.leftOut.map(({ solution, version }) => `${solution}@${versionId(version)}`);
  return lines([
    chalk.bold.underline(printable(problem)),
    renderLeaderboard(ranking) ||
      'No version has a finished case under the present scorer, so there is nothing to rank. Runs of tune, stress, --input and --sanitize do not count.',
    leftOut.length > 0 &&
      `Not ranked, with no finished case or too few cases in common with the rest: ${printable(leftOut.join(', '))}`,
    ranking.rows[0]?.run.setup.rules.objective === null &&
      chalk.dim('Stored times drift. To be sure of a difference, use compare.'),
  ]);
}

function showRankings(context: Context, headers: RunHeader[], json: boolean | undefined): void {
  const rankings = [...groupBy(headers, ({ problem }) => problem)].map(([problem, runs]) => ({
    problem,
    ranking: rankVersions(underCurrentScorer(context, runs).map((run) => withResults(context.history, run))),
  }));
  if (!json) print(paragraphs(rankings.map(({ problem, ranking }) => renderRanking(problem, ranking))));
  else
    printJson({
      rankings: rankings.map(({ problem, ranking }) => ({
        problem,
        cases: ranking.cases,
        leaderboard: leaderboardJson(ranking),
        leftOut: ranking.leftOut.map(({ id }) => id),
      })),
    });
}

function showTrends(context: Context, headers: RunHeader[], { limit, json }: HistoryOptions): void {
  // One more than is shown, so that the first row has something to be set against.
  const trends = [...groupBy(headers, ({ problem, path }) => `${problem}\0${path}`).values()]
    .toReversed()
    .map((runs) =>
      trendOf(
        runs
          .slice(0, limit + 1)
          .toReversed()
          .map((run) => withResults(context.history, run)),
      ).slice(-limit),
    );
  if (json)
    printJson({
      runs: trends
        .flat()
        .toSorted((left, right) => left.run.id - right.run.id)
        .map(trendJson),
    });
  else print(paragraphs(trends.map((trend) => renderTrend(trend, context.screen().width))));
}

export function main(name: string | undefined, options: HistoryOptions): Promise<ExitCode> {
  return withContext(async (context) => {
    const headers = await runsOf(context, name, { problem: options.problem });
    if (headers.length === 0 && !options.json) print(`${printable(nothingRun(name).message)}.`);
    else if (options.rank) showRankings(context, headers, options.json);
    else showTrends(context, headers, options);
    return ExitCode.ok;
  });
}
