// GitHub's Markdown, short enough for a pull request's comment or a CI summary.
import type { Comparison } from '../../analysis/comparison/comparison.ts';
import { caseGain } from '../../analysis/comparison/gain.ts';
import { hasFailed } from '../../analysis/comparison/pairing.ts';
import { groupByFeature } from '../../analysis/comparison/regions.ts';
import { type CaseSummary, isUnexpected } from '../../analysis/summary.ts';
import type { TrendPoint } from '../../analysis/trend.ts';
import type { Tuning } from '../../analysis/tuning/result.ts';
import { printable } from '../../common/text/printable.ts';
import { plural } from '../../common/text/wording.ts';
import type { Conclusion } from '../text/comparison/conclusion.ts';
import { asGains, formatInterval, labelsOf } from '../text/comparison/sentences.ts';
import { formatChange, formatRelative, formatScore } from '../text/format.ts';
import { formatGroup, formatPoints, groupRows } from '../text/points.ts';
import { binsView, describeSearch, leadersTable, RATING_CAVEAT } from '../text/tuning/sentences.ts';
import { conclusionsOf } from '../view/conclusions.ts';
import { conditionsOf, originOf } from '../view/facts.ts';
import { rankingView } from '../view/ranking.ts';
import { labelIn, type ProblemReport, type Report, subjectsOf } from '../view/report.ts';
import { trendView } from '../view/trend.ts';

const ROWS_SHOWN = 10;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

function escape(text: string): string {
  return printable(text).replace(
    /[\\`*_[\]|~#$&<>]/g,
    (character) => ENTITIES[character] ?? `\\${character}`,
  );
}

/** `alignment` has an `l` or an `r` for each column. */
function table(header: string[], rows: string[][], alignment: string): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  const rule = header.map((_, column) => (alignment[column] === 'r' ? '--:' : ':--'));
  return [line(header.map(escape)), line(rule), ...rows.map((row) => line(row.map(escape)))].join('\n');
}

function shortTable(title: string, header: string[], rows: string[][], alignment: string): string[] {
  if (rows.length === 0) return [];
  const more = rows.length > ROWS_SHOWN ? [`… and ${rows.length - ROWS_SHOWN} more.`] : [];
  return [`### ${escape(title)}`, table(header, rows.slice(0, ROWS_SHOWN), alignment), ...more];
}

function renderConclusion({ text, notes }: Conclusion): string[] {
  return [`**${escape(text.trim())}**`, notes.map((note) => `- ${escape(note)}`).join('\n')];
}

function renderRanking(problem: ProblemReport): string[] {
  const { rows, columns, name, cases, explanation } = rankingView(
    problem.ranking,
    ['time', 'bests', 'unique'],
    labelIn(problem),
  );
  if (rows.length === 0) return [];
  const header = ['#', 'Solution', 'Version', name, ...columns.map(({ title }) => title)];
  const body = rows.map(({ place, label, version, figure, cells }) => [
    place,
    label,
    version,
    figure,
    ...cells.map(({ text }) => text),
  ]);
  return [
    table(header, body, 'rll'.padEnd(header.length, 'r')),
    `On ${plural(cases, 'case')}. ${explanation}`,
  ];
}

function renderPoints({ contenders }: ProblemReport): string[] {
  const groups = groupRows(contenders.map(({ points }) => points));
  if (groups.length === 0) return [];
  const header = ['Solution', 'Points', ...groups.map(({ name }) => name)];
  const rows = contenders.map(({ label, points }, index) => [
    label,
    formatPoints(points),
    ...groups.map(({ cells }) => formatGroup(cells[index])),
  ]);
  return ['### Points by group', table(header, rows, 'l'.padEnd(header.length, 'r'))];
}

function renderFailures(problem: ProblemReport): string[] {
  const rows = subjectsOf(problem).flatMap(({ run, label, cases }) =>
    [...cases.values()]
      .filter(({ shown }, place) => isUnexpected(shown, run) && (run.compiled || place === 0))
      .map(({ name, shown }) => [label, run.compiled ? name : 'all', shown.verdict, shown.message]),
  );
  return shortTable('Failures', ['Solution', 'Case', 'Verdict', 'Message'], rows, 'llll');
}

function renderLosses(comparison: Comparison): string[] {
  if (comparison.metric !== 'score') return [];
  const { base, candidate } = labelsOf(comparison);
  const cell = (side: CaseSummary): string =>
    hasFailed(side) ? side.shown.verdict : formatScore(side.score);
  const rows = comparison.pairs
    .filter(({ change }) => change < 0)
    .toSorted((left, right) => left.sample - right.sample)
    .map((pair) => [
      pair.name,
      cell(pair.base),
      cell(pair.candidate),
      formatChange(caseGain(pair, comparison)),
    ]);
  return shortTable(`Largest losses of ${candidate}`, ['Case', base, candidate, 'Change'], rows, 'lrrr');
}

function renderGroups(comparison: Comparison, feature: string | undefined): string[] {
  if (feature === undefined) return [];
  const rows = groupByFeature(comparison, feature)
    .map((region) => asGains(region, comparison))
    .map((region) => [
      region.label,
      `${region.cases}`,
      formatChange(region.change),
      formatInterval(region.interval),
      region.interval ? region.decision : 'too few cases',
    ]);
  const title = `${labelsOf(comparison).candidate} by ${feature}`;
  return shortTable(title, ['Where', 'Cases', 'Change', 'Interval', 'Decision'], rows, 'lrrrl');
}

function renderTrend(points: TrendPoint[]): string[] {
  const { solution, rows, note, score } = trendView(points);
  if (new Set(rows.map(({ version }) => version)).size < 2) return [];
  const hasGroups = points.some((point) => point.points);
  const header = [
    'Run',
    'Version',
    'Passed',
    hasGroups ? 'Points' : score.title,
    'Against the version before',
    'Notes',
  ];
  const body = rows
    .toReversed()
    .map((row) => [
      `${row.run}`,
      row.version,
      `${row.passed}/${row.results}`,
      hasGroups ? row.points : formatRelative(row.shared.relative),
      row.plain.step,
      row.plain.notes,
    ]);
  return [...shortTable(`History of ${solution}`, header, body, 'rlrrll'), score.caption, note];
}

function renderBins(tuning: Tuning | undefined): string[] {
  const view = tuning && binsView(tuning);
  if (!view) return [];
  const [header, ...rows] = view.table;
  const code = view.code ? [view.code.replace(/^/gm, '    ')] : [];
  return ['### Values by bin', table(header, rows, 'l'.padEnd(header.length, 'r')), view.caption, ...code];
}

function renderSearch(tuning: Tuning | undefined): string[] {
  if (!tuning?.standings.length) return [];
  const [header, ...rows] = leadersTable(tuning, ROWS_SHOWN);
  return [
    '### Search',
    escape(describeSearch(tuning)),
    table(header, rows, 'r'.repeat(header.length)),
    RATING_CAVEAT,
  ];
}

function renderProblem(problem: ProblemReport, { compared, gates, tuning }: Report): string[] {
  const detailed = compared || gates ? problem.comparisons : problem.comparisons.slice(0, 1);
  return [
    `## ${escape(problem.name)}`,
    escape(conditionsOf(problem).join(' · ')),
    ...renderRanking(problem),
    ...renderPoints(problem),
    ...renderFailures(problem),
    ...renderBins(tuning),
    ...renderSearch(tuning),
    ...detailed.flatMap((comparison) => [
      ...renderLosses(comparison),
      ...renderGroups(comparison, compared?.settings.groupBy),
    ]),
    ...problem.trends.flatMap(renderTrend),
  ];
}

export function renderMarkdown(report: Report): string {
  const blocks = [
    '# Arbiter report',
    ...conclusionsOf(report).flatMap(renderConclusion),
    escape(originOf(report).join(' · ')),
    ...report.problems.flatMap((problem) => renderProblem(problem, report)),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
