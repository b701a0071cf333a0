import chalk from 'chalk';
import type { GroupPoints } from '../../analysis/points.ts';
import type { RunSummary } from '../../analysis/summary.ts';
import { largest } from '../../common/collections.ts';
import { NONE } from '../text/format.ts';
import { formatPoints, groupRemark, groupRows } from '../text/points.ts';
import { paintVerdict } from './layout/style.ts';

function paintRemark(group: GroupPoints): string {
  const remark = groupRemark(group);
  if (group.status === 'passed') return paintVerdict('AC');
  return group.verdict === remark ? paintVerdict(group.verdict) : chalk.yellow(remark);
}

/** Rows for a table that has a column for each run. None without groups. */
export function pointsRows(summaries: RunSummary[]): string[][] {
  const rows = groupRows(summaries.map(({ points }) => points));
  if (rows.length === 0) return [];
  const width = largest(rows.flatMap(({ cells }) => cells.map((group) => formatPoints(group).length))) ?? 0;
  const cell = (group: GroupPoints | undefined): string =>
    group ? `${paintRemark(group)} ${formatPoints(group).padStart(width)}` : chalk.dim(NONE);
  return [
    ...rows.map(({ name, cells }) => [name, ...cells.map(cell)]),
    [chalk.bold('points'), ...summaries.map(({ points }) => chalk.bold(formatPoints(points)))],
    ['', ...summaries.map(() => '')],
  ];
}
