import chalk from 'chalk';
import type { ProblemRanking } from '../../analysis/findings.ts';
import type { Grid } from '../../analysis/ranking/grid.ts';
import type { Ranking, RankingRow } from '../../analysis/ranking/ranking.ts';
import { plural, printable, withThousands } from '../../common/text/printable.ts';
import { versionId } from '../../common/text/version-id.ts';
import { formatRelative, formatScore, formatTime, NONE } from '../text/format.ts';
import { labeller } from '../text/labels.ts';
import { formatPoints } from '../text/points.ts';
import { describeOpenLead, describeOutdated, formatInGrid, rankingCaveats } from '../text/ranking.ts';
import type { Screen } from './screen.ts';
import { lines } from './style.ts';
import { fitted, headed } from './table.ts';

function versionCell({ run }: RankingRow): string {
  return [chalk.dim(versionId(run.version)), ...run.tags].join(' ');
}

export function renderRanking(ranking: Ranking): string {
  const { rows, cases, measure, isSum, isComplete } = ranking;
  if (rows.length === 0) return '';
  const labelOf = labeller(rows.map(({ run }) => run));
  const isScored = measure === 'score';
  const columns: [shown: boolean, header: string, cell: (row: RankingRow) => string][] = [
    [true, '#', (row) => (row.isLinked ? `${row.rank}` : row.mismatch ? `${row.rank}?` : '?')],
    [true, `on ${plural(cases, 'case')}`, (row) => labelOf(row.run)],
    [true, 'version', versionCell],
    [measure === 'points', 'points', (row) => chalk.bold(formatPoints(row.points))],
    [measure !== 'points', 'relative', (row) => formatRelative(row.relative)],
    [isScored, 'interval', (row) => chalk.dim(row.interval?.map(formatRelative).join(' to ') ?? NONE)],
    [!isComplete, 'cases', (row) => withThousands(row.cases)],
    [
      isComplete,
      measure === 'points' ? 'time' : 'total',
      (row) => (isScored ? formatScore(row.total) : formatTime(row.totalTimeMs)),
    ],
    [!isComplete && isSum, 'estimated mean', (row) => formatScore(row.estimatedMean)],
    [measure !== 'points', 'bests', (row) => `${row.bests}`],
    [measure !== 'points', 'unique', (row) => `${row.uniqueBests}`],
    [true, 'failures', (row) => (row.failures > 0 ? chalk.red(row.failures) : '0')],
    [true, 'longest', (row) => formatTime(row.longestMs)],
  ];
  const shown = columns.filter(([isShown]) => isShown);
  return headed(
    shown.map(([, header]) => header),
    rows.map((row) => shown.map(([, , cell]) => cell(row))),
    'rllr',
  );
}

function renderGrid(
  { rows, measure, isSum, isComplete, cases: allCases }: Ranking,
  { columns }: Grid,
  width: number,
): string {
  const labelOf = labeller(rows.map(({ run }) => run));
  const figure = (row: RankingRow | undefined): string => {
    if (!row) return chalk.dim(NONE);
    const text = formatInGrid(row, { measure, isSum });
    return row.rank === 1 ? chalk.green(`*${text}`) : text;
  };
  const header = ['', 'all', ...columns.map(({ label }) => printable(label))].map((text) => chalk.bold(text));
  const counts = ['cases', allCases, ...columns.map(({ cases }) => cases)].map((text) => chalk.dim(text));
  const body = rows.map((row, place) => [
    `${labelOf(row.run)} ${versionCell(row)}`,
    figure(row),
    ...columns.map(({ cells }) => figure(cells[place])),
  ]);
  const what = measure !== 'score' ? 'Cases passed' : isSum ? 'Mean score' : 'Relative score';
  return lines([
    fitted([header, counts, ...body], width),
    chalk.dim(
      `${what}${isComplete || measure !== 'score' ? '' : ', estimated'}. * marks the best of a column.`,
    ),
  ]);
}

export function renderProblemRanking(
  { problem, ranking, grid, outdated }: ProblemRanking,
  screen: Screen,
): string {
  const warning = describeOutdated(outdated);
  return lines([
    chalk.bold.underline(printable(problem)),
    (grid ? renderGrid(ranking, grid, screen.width) : renderRanking(ranking)) ||
      'No version has a finished case under the present scorer, so there is nothing to rank. Runs of validate, tune, stress, --input, --debug and --sanitize do not count.',
    ...rankingCaveats(ranking),
    describeOpenLead(ranking, screen),
    ranking.measure === 'passed' &&
      ranking.rows.length > 0 &&
      chalk.dim('Stored times drift. To be sure of a difference, use compare.'),
    warning && `${chalk.yellow('warning:')} ${warning}`,
  ]);
}
