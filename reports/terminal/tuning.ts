import chalk from 'chalk';
import type { Applied } from '../../analysis/findings.ts';
import { isGainByBin, type Tuning } from '../../analysis/tuning/result.ts';
import { describeDimension } from '../../analysis/tuning/space.ts';
import { printable } from '../../common/text/printable.ts';
import { plural, withThousands } from '../../common/text/wording.ts';
import { type Params, paramSettings } from '../../model/runs/params.ts';
import type { TunedParam, TuneSettings, WinnerFailure } from '../../model/runs/tuning.ts';
import type { RaceView } from '../progress/activity.ts';
import { wholeSeconds } from '../text/format.ts';
import {
  binsView,
  concludeTuning,
  describeRace,
  describeSearch,
  leadersTable,
  RATING_CAVEAT,
} from '../text/tuning/sentences.ts';
import { noteUnchecked } from '../text/unchecked.ts';
import { paintDecision, renderNewFailures } from './comparison.ts';
import type { Screen } from './layout/screen.ts';
import { joinFacts, lines, paragraphs } from './layout/style.ts';
import { headed, table } from './layout/table.ts';
import { renderWorkers } from './runs.ts';

const LEADERS_SHOWN = 5;

export function renderSpace(space: TunedParam[], defaults: Params): string {
  const held = Object.entries(defaults).filter(
    ([name]) => !space.some((dimension) => dimension.name === name),
  );
  return table(
    [
      ...space.map((dimension) => [chalk.bold(dimension.name), printable(describeDimension(dimension))]),
      ...held.map(([name, value]) => [name, `held at ${printable(value)}`]),
    ],
    'll',
  );
}

export function renderSplit(searched: number, heldOut: number): string {
  if (heldOut === 0)
    return `${plural(searched, 'input')} to search on, and then to confirm the winner on with fresh runs.`;
  return `Up to ${plural(searched, 'case')} to search on, and up to ${withThousands(heldOut)} others to confirm the winner.`;
}

export function renderRefuted(failure: WinnerFailure & { values: Params }): string {
  const values = paramSettings(failure.values).join(' ');
  return printable(`${values} won its races, but gets ${failure.verdict} on case ${failure.case}`);
}

function renderLeaders(settings: Pick<TuneSettings, 'space' | 'standings'>): string {
  const [header, ...rows] = leadersTable(settings, LEADERS_SHOWN);
  return rows.length === 0 ? '' : headed(header, rows, 'r');
}

function renderStage(race: RaceView): string {
  const { budget, spent } = race;
  return joinFacts([
    ...describeRace(race),
    budget.unit === 'ms'
      ? `${wholeSeconds(spent)} of ${wholeSeconds(budget.amount)}`
      : `${withThousands(spent)} of ${plural(budget.amount, 'case')}`,
  ]);
}

/** The race as it is redrawn in place on a terminal. */
export function renderRace(race: RaceView): string {
  return lines([renderStage(race), renderLeaders({ space: race.space, standings: race.leaders })]);
}

/** The race in one line, which is printed as each round ends where there is no terminal. */
export function renderRound(race: RaceView): string {
  const [leader] = race.leaders;
  return joinFacts([
    renderStage(race),
    leader && `ahead: ${printable(paramSettings(leader.values).join(' '))}`,
  ]);
}

function renderBins(tuning: Tuning): string {
  const view = binsView(tuning);
  if (!view) return '';
  const [header, ...rows] = view.table;
  return paragraphs([lines([headed(header, rows), chalk.dim(view.caption)]), view.code]);
}

export function renderTuning(tuning: Tuning, screen: Screen, applied?: Applied): string {
  const { comparison, standings } = tuning;
  const { text, notes } = concludeTuning(tuning, applied);
  const isByBin = isGainByBin(tuning);
  const decision = isByBin ? 'better' : comparison?.decision;
  return paragraphs([
    lines([
      chalk.bold(decision ? paintDecision(decision, text) : text),
      ...notes,
      noteUnchecked(tuning.base.setup.rules),
    ]),
    renderBins(tuning),
    comparison && !isByBin && renderNewFailures(comparison, screen),
    !screen.isQuiet &&
      standings.length > 0 &&
      lines([describeSearch(tuning), renderLeaders(tuning), chalk.dim(RATING_CAVEAT)]),
    comparison && renderWorkers([comparison.base.run, comparison.candidate.run]),
  ]);
}
