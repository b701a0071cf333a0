import chalk from 'chalk';
import { paramSettings } from '../../common/param-settings.ts';
import { plural, printable, withThousands } from '../../common/printable.ts';
import type { Params } from '../../runner/execute/executor.ts';
import type { Dimension, TuneSettings } from '../../runner/history/tuning-records.ts';
import {
  concludeTuning,
  describeSearch,
  leadersTable,
  RATING_CAVEAT,
  type Tuning,
} from '../analysis/tuning.ts';
import { describeDimension } from '../tuning/space.ts';
import { paintDecision, renderNewFailures } from './comparison.ts';
import { wholeSeconds } from './progress.ts';
import { renderWorkers } from './runs.ts';
import type { Screen } from './screen.ts';
import { joinFacts, lines, paragraphs } from './style.ts';
import { headed, table } from './table.ts';

const LEADERS_SHOWN = 5;

export function renderSpace(space: Dimension[], defaults: Params): string {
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
  return `Up to ${plural(searched, 'case')} to search on, and up to ${withThousands(heldOut)} others to confirm the winner.`;
}

function renderLeaders(settings: TuneSettings): string {
  const [header, ...rows] = leadersTable(settings, LEADERS_SHOWN);
  return rows.length === 0 ? '' : headed(header, rows, 'r');
}

function renderStage({ budget, rounds }: TuneSettings, spent: number): string {
  const { race = 0, field = [] } = rounds.at(-1) ?? {};
  return joinFacts([
    race === 0 ? 'trying the defaults' : `race ${race}`,
    race > 0 && `${plural(field.length, 'candidate')} in`,
    budget.unit === 'ms'
      ? `${wholeSeconds(spent)} of ${wholeSeconds(budget.amount)}`
      : `${withThousands(spent)} of ${plural(budget.amount, 'case')}`,
  ]);
}

/** For a terminal, where it is redrawn. */
export function renderRace(settings: TuneSettings, spent: number): string {
  if (settings.winner)
    return `confirming ${printable(paramSettings(settings.winner).join(' '))} on held-out cases`;
  return lines([renderStage(settings, spent), renderLeaders(settings)]);
}

/** For anywhere else: one line as each round ends. */
export function renderRound(settings: TuneSettings, spent: number): string {
  const [leader] = settings.standings;
  return joinFacts([
    renderStage(settings, spent),
    leader && `ahead: ${printable(paramSettings(leader.values).join(' '))}`,
  ]);
}

export function renderTuning(tuning: Tuning, screen: Screen): string {
  const { comparison, standings } = tuning;
  const { text, notes } = concludeTuning(tuning);
  return paragraphs([
    lines([chalk.bold(comparison ? paintDecision(comparison.decision, text) : text), ...notes]),
    comparison && renderNewFailures(comparison, screen),
    standings.length > 0 && lines([describeSearch(tuning), renderLeaders(tuning), chalk.dim(RATING_CAVEAT)]),
    comparison && renderWorkers([comparison.base.run, comparison.candidate.run]),
  ]);
}
