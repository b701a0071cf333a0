import chalk from 'chalk';
import type { TrendPoint } from '../../analysis/trend.ts';
import { printable } from '../../common/text/printable.ts';
import { formatRelative, formatScore, formatTime } from '../text/format.ts';
import { markUnchecked } from '../text/unchecked.ts';
import { type TrendRow, trendView } from '../view/trend.ts';
import { paintDecision } from './comparison.ts';
import { joinFacts, lines } from './layout/style.ts';
import { withColumnsThatFit } from './layout/table.ts';

const BARS = '▁▂▃▄▅▆▇█';

function sparkline(rows: TrendRow[]): string {
  const values = rows.flatMap(({ shared }) => shared.relative ?? []);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  if (!(high > low)) return '';
  const bar = ({ shared: { relative } }: TrendRow): string =>
    relative === null ? ' ' : BARS.charAt(Math.round(((relative - low) / (high - low)) * (BARS.length - 1)));
  return rows.map((row) => (row.isRegression ? chalk.red : chalk.cyan)(bar(row))).join('');
}

function renderStep({ change, standing, base, isRegression }: TrendRow): string {
  if (!base) return chalk.red(standing);

  const step = `${change}${base.metric === 'points' ? ',' : ''} ${standing}`.trim();
  return `${isRegression ? chalk.red.bold(step) : paintDecision(base.decision, step)} ${chalk.dim(`(@${base.version})`)}`;
}

/** One solution's runs, oldest first. */
export function renderTrend(points: TrendPoint[], width: number): string {
  const latest = points.at(-1)?.run;
  if (!latest) return '';
  const { solution, measure, rows, note } = trendView(points);
  const isScored = measure === 'score';
  const hasGroups = points.some((point) => point.points);
  const header = [
    'run',
    'date',
    'version',
    'passed',
    ...(hasGroups ? ['points'] : []),
    ...(isScored ? ['mean', 'relative'] : []),
    'longest',
    'against previous',
    'notes',
  ];
  const body = rows.map((row) => [
    `${row.run}`,
    row.date,
    [row.version, ...row.tags.map((tag) => chalk.yellow(tag))].join(' '),
    `${row.passed}/${row.results}`,
    ...(hasGroups ? [row.points] : []),
    ...(isScored ? [formatScore(row.shared.mean), formatRelative(row.shared.relative)] : []),
    formatTime(row.longestMs),
    renderStep(row),
    chalk.dim(row.remarks),
  ]);
  return lines([
    joinFacts([
      chalk.bold.underline(solution),
      printable(latest.problem),
      points.map(({ run }) => markUnchecked(run.setup.rules)).find(Boolean),
      sparkline(rows),
    ]),
    withColumnsThatFit(
      [header, ...body],
      isScored ? 'rllrrrrll' : hasGroups ? 'rllrrrll' : 'rllrrll',
      ['longest', 'mean', 'date', 'notes'],
      width,
    ),
    chalk.dim(note),
  ]);
}
