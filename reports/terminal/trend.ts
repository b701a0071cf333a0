import chalk from 'chalk';
import { objectiveOf } from '../../analysis/objective.ts';
import type { TrendPoint } from '../../analysis/trend.ts';
import { printable } from '../../common/text/printable.ts';
import { versionId } from '../../common/text/version-id.ts';
import { noteSharedCases, remarksOn, stepFacts } from '../text/facts.ts';
import { formatDate, formatRelative, formatScore, formatTime } from '../text/format.ts';
import { formatPoints } from '../text/points.ts';
import { markUnchecked } from '../text/unchecked.ts';
import { paintDecision } from './comparison.ts';
import { joinFacts, lines } from './style.ts';
import { withColumnsThatFit } from './table.ts';

const BARS = '▁▂▃▄▅▆▇█';

function sparkline(points: TrendPoint[]): string {
  const values = points.flatMap(({ onSharedCases }) => onSharedCases?.relative ?? []);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  if (!(high > low)) return '';
  const bar = ({ onSharedCases: own }: TrendPoint): string =>
    typeof own?.relative !== 'number'
      ? ' '
      : BARS.charAt(Math.round(((own.relative - low) / (high - low)) * (BARS.length - 1)));
  return points.map((point) => (point.isRegression ? chalk.red : chalk.cyan)(bar(point))).join('');
}

function renderStep(point: TrendPoint): string {
  const facts = stepFacts(point);
  if (!facts?.source || !point.step) return chalk.red(facts?.standing ?? '');
  const text = `${facts.change}${point.step.metric === 'points' ? ',' : ''} ${facts.standing}`.trim();
  return `${point.isRegression ? chalk.red.bold(text) : paintDecision(point.step.decision, text)} ${chalk.dim(`(${facts.source})`)}`;
}

/** One solution's runs, oldest first. */
export function renderTrend(points: TrendPoint[], width: number): string {
  const latest = points.at(-1)?.run;
  if (!latest) return '';
  const isScored = objectiveOf(latest).isScored;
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
  const rows = points.map((point) => [
    `${point.run.id}`,
    formatDate(point.run.startedAt),
    [versionId(point.run.version), ...point.run.tags.map((tag) => chalk.yellow(tag))].join(' '),
    `${point.verdicts.get('AC') ?? 0}/${point.run.results.length}`,
    ...(hasGroups ? [formatPoints(point.points)] : []),
    ...(isScored
      ? [
          formatScore(point.onSharedCases?.mean ?? null),
          formatRelative(point.onSharedCases?.relative ?? null),
        ]
      : []),
    formatTime(point.longestMs),
    renderStep(point),
    chalk.dim(remarksOn(point, [])),
  ]);
  return lines([
    joinFacts([
      chalk.bold.underline(printable(latest.solution)),
      printable(latest.problem),
      points.map(({ run }) => markUnchecked(run.setup.rules)).find(Boolean),
      sparkline(points),
    ]),
    withColumnsThatFit(
      [header, ...rows],
      isScored ? 'rllrrrrll' : hasGroups ? 'rllrrrll' : 'rllrrll',
      ['longest', 'mean', 'date', 'notes'],
      width,
    ),
    chalk.dim(noteSharedCases(points) ?? ''),
  ]);
}
