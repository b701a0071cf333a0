import chalk from 'chalk';
import type { ProblemRanking } from '../../analysis/findings.ts';
import type { Ranking } from '../../analysis/ranking/ranking.ts';
import { printable } from '../../common/text/printable.ts';
import { capitalised, plural } from '../../common/text/wording.ts';
import { NONE } from '../text/format.ts';
import { describeOpenLead, describeOutdated, FIGURE_NAMES, rankingCaveats } from '../text/ranking.ts';
import { gridCells, gridView, noteOnFewCases, type RankingRowView, rankingView } from '../view/ranking.ts';
import type { Screen } from './layout/screen.ts';
import { lines } from './layout/style.ts';
import { fitted, headed } from './layout/table.ts';

const FIGURE_HEADERS = { score: 'relative', speed: 'relative', passed: 'passed', points: 'points' };

function versionCell({ version, tags }: RankingRowView): string {
  return [chalk.dim(version), ...tags].join(' ');
}

export function renderRanking(ranking: Ranking): string {
  const { rows, columns, cases, measure } = rankingView(ranking, ['memory']);
  if (rows.length === 0) return '';
  const paint = ({ text, isBad }: RankingRowView['cells'][number], at: number): string =>
    isBad ? chalk.red(text) : columns[at]?.id === 'interval' ? chalk.dim(text) : text;
  return headed(
    [
      '#',
      `on ${plural(cases, 'case')}`,
      'version',
      ranking.method === 'rank' ? FIGURE_NAMES.rank : FIGURE_HEADERS[measure],
      ...columns.map(({ title }) => title.toLowerCase()),
    ],
    rows.map((row) => [
      row.place,
      row.label,
      versionCell(row),
      measure === 'points' ? chalk.bold(row.figure) : row.figure,
      ...row.cells.map(paint),
    ]),
    'rllr',
  );
}

function renderGrid(found: ProblemRanking, width: number): string {
  const { ranking } = found;
  const { measure, method, isComplete, cases } = ranking;
  const all = { label: 'all', cases, cells: gridCells(ranking.rows, ranking) };
  const columns = [all, ...gridView(found)];
  const header = ['', ...columns.map(({ label }) => label)].map((text) => chalk.bold(text));
  const counts = ['cases', ...columns.map((column) => column.cases)].map((text) => chalk.dim(text));
  const body = rankingView(ranking, []).rows.map((row, place) => [
    `${row.label} ${versionCell(row)}`,
    ...columns.map(({ cells: { [place]: cell } }) => {
      if (!cell || cell.isThin) return chalk.dim(cell ? `(${cell.figure})` : NONE);
      return cell.isBest ? chalk.green(`*${cell.figure}`) : cell.figure;
    }),
  ]);
  const hasThin = columns.some(({ cells }) => cells.some((cell) => cell?.isThin));
  const what = measure !== 'score' ? 'Cases passed' : capitalised(FIGURE_NAMES[method]);
  return lines([
    fitted([header, counts, ...body], width),
    chalk.dim(
      `${what}${isComplete || measure !== 'score' ? '' : ', estimated'}. * marks the best of a column${hasThin ? ', and ( ) a figure from too few of its cases' : ''}.`,
    ),
  ]);
}

export function renderProblemRanking(found: ProblemRanking, screen: Screen): string {
  const { problem, ranking, grid, outdated } = found;
  const warning = describeOutdated(outdated);
  return lines([
    chalk.bold.underline(printable(problem)),
    (grid ? renderGrid(found, screen.width) : renderRanking(ranking)) ||
      'No version has a finished case under the present scorer, so there is nothing to rank. Runs of validate, tune, stress, --input, --debug and --sanitize do not count.',
    noteOnFewCases(found),
    ...rankingCaveats(ranking),
    describeOpenLead(ranking, screen),
    ranking.measure === 'passed' &&
      ranking.rows.length > 0 &&
      chalk.dim('Stored times drift. To be sure of a difference, use compare.'),
    warning && `${chalk.yellow('warning:')} ${warning}`,
  ]);
}
