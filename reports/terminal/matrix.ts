// Solutions across, cases down, totals below. With many cases, only those worth a look get a row.
import chalk from 'chalk';
import { objectiveOf } from '../../analysis/objective.ts';
import { rankRuns } from '../../analysis/ranking/ranking.ts';
import { type CaseSummary, isUnexpected, type RunSummary } from '../../analysis/summary.ts';
import { largest } from '../../common/collections.ts';
import { sortNaturally } from '../../common/text/natural-order.ts';
import { printable } from '../../common/text/printable.ts';
import { versionId } from '../../common/text/version-id.ts';
import { plural, withThousands } from '../../common/text/wording.ts';
import { VERDICTS } from '../../scorer/problem.ts';
import { formatMemory, formatRelative, formatScore, formatTime, NONE } from '../text/format.ts';
import { labelAmong } from '../text/labels.ts';
import { lines, paintVerdict } from './layout/style.ts';
import { fitted } from './layout/table.ts';
import { pointsRows } from './points.ts';

const ALL_ROWS_UP_TO = 30;
const FAILING_ROWS = 12;
const NOTABLE_ROWS = 5;

function cell(summary: CaseSummary | undefined, isScored: boolean, hasGroups: boolean): string {
  if (!summary) return chalk.dim(NONE);
  const { verdict, score, wallMs } = summary.shown;
  if (verdict === 'AC' && isScored && summary.score !== null) {
    return (
      (summary.relative === 1 ? chalk.green : chalk.reset)(formatScore(summary.score)) +
      chalk.dim(formatRelative(summary.relative).padStart(8))
    );
  }
  if (isScored && score !== null) return `${paintVerdict(verdict)} ${formatScore(score)}`;
  const judgement = paintVerdict(verdict) + (hasGroups && score !== null ? ` ${formatScore(score)}` : '');
  return wallMs === 0 ? judgement : `${judgement} ${formatTime(summary.timeMs).padStart(7)}`;
}

function chooseRows(names: string[], summaries: RunSummary[]): { shown: string[]; why: string } {
  const across = (name: string, measure: (summary: CaseSummary) => number): number =>
    largest(
      summaries.map(({ cases }) => cases.get(name)).map((summary) => (summary ? measure(summary) : null)),
    ) ?? 0;
  const top = (measure: (summary: CaseSummary) => number): string[] =>
    names
      .map((name) => ({ name, value: across(name, measure) }))
      .filter(({ value }) => value > 0)
      .toSorted((left, right) => right.value - left.value)
      .slice(0, NOTABLE_ROWS)
      .map(({ name }) => name);
  const fails = (name: string): boolean =>
    summaries.some(({ run, cases }) => cases.get(name)?.results.some((result) => isUnexpected(result, run)));
  const groups = {
    'the first failures': names.filter(fails).slice(0, FAILING_ROWS),
    'the furthest from the best': top(({ relative, score }) => (score === null ? 0 : 1 - (relative ?? 1))),
    'the slowest': top(({ timeMs }) => timeMs),
  };
  const chosen = new Set(Object.values(groups).flat());
  const reasons = Object.entries(groups).filter(([, group]) => group.length > 0);
  return {
    shown: names.filter((name) => chosen.has(name)),
    why: reasons.map(([reason]) => reason).join(', '),
  };
}

export function summaryRow(
  summaries: RunSummary[],
  name: string,
  value: (summary: RunSummary) => string,
): string[] {
  return [chalk.dim(name), ...summaries.map(value)];
}

/** The last rows of any table with a column for each run. */
export function closingRows(summaries: RunSummary[], isScored: boolean): string[][] {
  const scores: Record<string, (summary: RunSummary) => string> = {
    total: ({ total }) => chalk.bold(formatScore(total)),
    mean: ({ mean }) => formatScore(mean),
    relative: ({ relative }) => formatRelative(relative),
  };
  const rows: typeof scores = {
    ...(isScored && scores),
    longest: ({ longestMs }) => formatTime(longestMs),
    memory: ({ peakKiB }) => formatMemory(peakKiB),
    version: ({ run }) => chalk.dim(versionId(run.version)),
    run: ({ run }) => chalk.dim(run.id),
  };
  return Object.entries(rows).map(([name, value]) => summaryRow(summaries, name, value));
}

function verdictRows(summaries: RunSummary[]): string[][] {
  const count = (number: number | undefined): string => withThousands(number ?? 0);
  const others = VERDICTS.filter(
    (verdict) => verdict !== 'AC' && summaries.some(({ verdicts }) => verdicts.has(verdict)),
  );
  return [
    summaryRow(summaries, 'passed', ({ verdicts, run }) => {
      // A comparison that stopped early is complete with fewer than it planned.
      const due = run.status === 'complete' ? run.results.length : run.planned;
      const text = `${count(verdicts.get('AC'))}/${count(due)}`;
      return verdicts.get('AC') === due ? chalk.green(text) : chalk.bold(text);
    }),
    ...others.map((verdict) =>
      summaryRow(summaries, verdict, ({ verdicts }) =>
        verdicts.has(verdict) ? paintVerdict(verdict, count(verdicts.get(verdict))) : '',
      ),
    ),
  ];
}

/** The figure that the contest ranks by, where no other row shows it. */
function rankingRows(summaries: RunSummary[]): string[][] {
  const runs = summaries.map(({ run }) => run);
  const method = runs[0] && objectiveOf(runs[0]).method;
  if (method !== 'log' && (method !== 'rank' || runs.length < 2)) return [];
  const { rows } = rankRuns(runs);
  return [
    summaryRow(summaries, method === 'log' ? 'geometric mean' : 'rank score', ({ run }) => {
      const { estimatedMean = null, relative = null } = rows.find((row) => row.run.id === run.id) ?? {};
      return chalk.bold(method === 'log' ? formatScore(estimatedMean) : formatRelative(relative));
    }),
  ];
}

export interface RowChoice {
  all?: boolean | undefined;
  /** The results have been sorted or filtered, so their first rows are the ones to show. */
  inOrder?: boolean | undefined;
}

/** All the runs must be of one problem. */
export function renderMatrix(summaries: RunSummary[], width: number, { all, inOrder }: RowChoice): string {
  const runs = summaries.map(({ run }) => run);
  const isScored = runs.some(({ setup }) => setup.rules.objective !== null);
  const given = new Set(summaries.flatMap(({ cases }) => [...cases.keys()]));
  const names = inOrder ? [...given] : sortNaturally(given, (name) => name);
  const { shown, why } =
    all || inOrder || names.length <= ALL_ROWS_UP_TO
      ? { shown: all ? names : names.slice(0, ALL_ROWS_UP_TO), why: 'the first in this order' }
      : chooseRows(names, summaries);
  const rows = [
    ['case', ...runs.map((run) => labelAmong(run, runs))].map((text) => chalk.bold(text)),
    ...shown.map((name) => [
      printable(name),
      ...summaries.map(({ cases, points }) => cell(cases.get(name), isScored, points !== null)),
    ]),
    ['', ...runs.map(() => '')],
    ...pointsRows(summaries),
    ...verdictRows(summaries),
    ...rankingRows(summaries),
    ...closingRows(summaries, isScored),
  ];
  const note = `${shown.length} of ${plural(names.length, 'case')} shown: ${why}. All of them: arbiter show --all`;
  return lines([fitted(rows, width), shown.length < names.length && chalk.dim(note)]);
}
