import chalk from 'chalk';
import type { CompareResult } from '../../analysis/comparison/compare-result.ts';
import type { Comparison } from '../../analysis/comparison/comparison.ts';
import { caseGain } from '../../analysis/comparison/gain.ts';
import { type CasePair, hasFailed } from '../../analysis/comparison/pairing.ts';
import { groupByFeature, isTimed, sampleOf } from '../../analysis/comparison/regions.ts';
import type { Decision } from '../../analysis/statistics/decision.ts';
import { type CaseSummary, type RunSummary, summarise } from '../../analysis/summary.ts';
import { sum } from '../../common/collections.ts';
import { printable } from '../../common/text/printable.ts';
import { plural } from '../../common/text/wording.ts';
import type { RunRecord } from '../../model/runs/records.ts';
import { caveats } from '../text/comparison/caveats.ts';
import {
  asGains,
  describeLosingRegion,
  formatInterval,
  headline,
  labelsOf,
  sideNotCompiled,
} from '../text/comparison/sentences.ts';
import { formatChange, formatScore, formatSpeed, formatTime } from '../text/format.ts';
import { labelAmong } from '../text/labels.ts';
import { reproduceCommand } from '../text/reproduce.ts';
import { renderFailures } from './failures.ts';
import type { Screen } from './layout/screen.ts';
import { indent, lines, paintVerdict, paragraphs } from './layout/style.ts';
import { fitted, headed } from './layout/table.ts';
import { closingRows, summaryRow } from './matrix.ts';
import { pointsRows } from './points.ts';
import { renderRanking } from './ranking.ts';
import { renderWorkers } from './runs.ts';

const EXTREMES_SHOWN = 3;
const FAILURES_SHOWN = 5;

export function paintDecision(decision: Decision, text: string = decision): string {
  return { better: chalk.green, worse: chalk.red, same: chalk.cyan, undecided: chalk.yellow }[decision](text);
}

export function paintChange(change: number, write = formatChange): string {
  return (change > 0 ? chalk.green : change < 0 ? chalk.red : chalk.reset)(write(change));
}

export function renderNewFailures({ pairs, candidate, newFailures }: Comparison, screen: Screen): string {
  if (newFailures.length === 0) return '';
  const compileError = candidate.run.results.find(({ verdict }) => verdict === 'CE');
  if (compileError) return renderFailures(candidate.run, labelAmong(candidate.run, []), screen);
  const names = new Set(newFailures.slice(0, FAILURES_SHOWN));
  const failures = pairs.filter(({ name }) => names.has(name)).map((pair) => pair.candidate.shown);
  return lines([
    chalk.red.bold(`${plural(newFailures.length, 'new failure')}:`),
    ...failures.map((result) =>
      indent(
        `${paintVerdict(result.verdict)} on ${printable(result.case)}: ${result.message}\n  ${chalk.cyan(`$ ${reproduceCommand(candidate.run, result, screen)}`)}`,
      ),
    ),
    newFailures.length > FAILURES_SHOWN && indent('…'),
  ]);
}

export function renderPairs(
  title: string,
  pairs: CasePair[],
  comparison: Comparison,
  names: string[],
): string {
  const cell = (summary: CaseSummary): string => {
    if (hasFailed(summary) || comparison.metric === 'verdicts') return paintVerdict(summary.shown.verdict);
    if (comparison.metric === 'points' && summary.score === null) return paintVerdict(summary.shown.verdict);
    return comparison.metric === 'time' ? formatTime(summary.timeMs) : formatScore(summary.score);
  };
  const rows = pairs.map((pair) => [
    printable(pair.name),
    cell(pair.base),
    cell(pair.candidate),
    isTimed(pair, comparison)
      ? paintChange(sampleOf(pair, comparison), formatSpeed)
      : paintChange(caseGain(pair, comparison)),
  ]);
  return rows.length === 0 ? '' : headed([title, ...names, 'change'], rows);
}

function renderExtremes(comparison: Comparison): string {
  if (comparison.metric === 'points' || sideNotCompiled(comparison)) return '';
  // Milliseconds, because a large fraction of a tiny time matters to nobody.
  const gain = (pair: CasePair): number =>
    comparison.metric === 'time' ? pair.base.timeMs - pair.candidate.timeMs : pair.sample;
  const passed = comparison.pairs.filter(
    (pair) => !hasFailed(pair.candidate) && (comparison.metric !== 'time' || !hasFailed(pair.base)),
  );
  const sorted = passed.toSorted((left, right) => gain(right) - gain(left));
  const gains = sorted.slice(0, EXTREMES_SHOWN).filter((pair) => gain(pair) > 0);
  const losses = sorted.slice(-EXTREMES_SHOWN).filter((pair) => gain(pair) < 0);
  const title = `largest ${[gains.length > 0 && 'gains', losses.length > 0 && 'losses'].filter(Boolean).join(' and ')}`;
  return renderPairs(title, [...gains, ...losses], comparison, Object.values(labelsOf(comparison)));
}

function renderTotals(comparison: Comparison): string {
  const sides = [comparison.base, comparison.candidate];
  const isScored = comparison.metric === 'score';
  const passed = ({ cases }: RunSummary): string =>
    `${[...cases.values()].filter(({ shown }) => shown.verdict === 'AC').length}/${cases.size}`;
  const time = ({ cases }: RunSummary): string =>
    formatTime(sum([...cases.values()].map(({ timeMs }) => timeMs)));
  return headed(
    ['', ...Object.values(labelsOf(comparison))],
    [
      ...pointsRows(sides),
      summaryRow(sides, 'passed', passed),
      ...(isScored ? [] : [summaryRow(sides, 'total time', time)]),
      ...closingRows(sides, isScored),
    ],
  );
}

function renderGroups(comparison: Comparison, feature: string | undefined): string {
  if (feature === undefined) return '';
  const write = comparison.metric === 'time' ? formatSpeed : formatChange;
  const rows = groupByFeature(comparison, feature)
    .map((region) => asGains(region, comparison))
    .map((region) => [
      printable(region.label),
      `${region.cases}`,
      `${region.wins}`,
      `${region.losses}`,
      paintChange(region.change, write),
      formatInterval(region.interval, write),
      region.interval ? paintDecision(region.decision) : chalk.dim('too few cases'),
    ]);
  if (rows.length === 0) return `No case has a value for ${printable(feature)}.`;
  return headed(
    [
      `${labelsOf(comparison).candidate} by ${printable(feature)}`,
      'cases',
      'wins',
      'losses',
      'change',
      'interval',
      '',
    ],
    rows,
    'lrrrrrl',
  );
}

function renderPointsOfAll(runs: RunRecord[], { width }: Screen): string {
  const rows = pointsRows(runs.map(summarise)).slice(0, -1);
  const header = ['group', ...runs.map((run) => labelAmong(run, runs))].map((text) => chalk.bold(text));
  return rows.length === 0 ? '' : fitted([header, ...rows], width);
}

export function renderHeadline(comparison: Comparison): string {
  return chalk.bold(paintDecision(comparison.decision, headline(comparison)));
}

export function renderCompareResult(compared: CompareResult, screen: Screen): string {
  const { comparisons, settings } = compared;
  const paired = comparisons.filter(({ pairs }) => pairs.length > 0);
  const isDuel = comparisons.length === 1;
  const notes = (comparison: Comparison): string[] =>
    caveats(comparison, compared).map((sentence) =>
      isDuel ? sentence : `${labelsOf(comparison).candidate}: ${sentence}`,
    );
  const conclusions = comparisons.map((comparison) =>
    lines([
      renderHeadline(comparison),
      describeLosingRegion(comparison),
      renderNewFailures(comparison, screen),
    ]),
  );
  if (screen.isQuiet) return paragraphs(conclusions);
  return paragraphs([
    ...conclusions,
    ...(isDuel
      ? paired.flatMap((comparison) => [renderExtremes(comparison), renderTotals(comparison)])
      : [renderRanking(compared.ranking()), renderPointsOfAll(compared.runs, screen)]),
    ...paired.map((comparison) => renderGroups(comparison, settings.groupBy)),
    lines([...paired.flatMap(notes), renderWorkers(compared.runs)]),
  ]);
}
