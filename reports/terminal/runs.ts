// What `run` ends with, and `show` replays.
import chalk from 'chalk';
import { summarise } from '../../analysis/summary.ts';
import { groupBy } from '../../common/collections.ts';
import { printable } from '../../common/text/printable.ts';
import { capitalised } from '../../common/text/wording.ts';
import type { RunHeader, RunRecord } from '../../model/runs/records.ts';
import { labelAmong } from '../text/labels.ts';
import { describeGroupFaults, describeMismatches } from '../text/points.ts';
import { commandLine } from '../text/reproduce.ts';
import { describeCommand, describeConditions } from '../text/run-facts.ts';
import { headlineOfRuns } from '../text/tally.ts';
import { describeWorkers } from '../text/workers.ts';
import { renderFailures, renderRemarks } from './failures.ts';
import type { Screen } from './layout/screen.ts';
import { joinFacts, lines, paintVerdict, paragraphs } from './layout/style.ts';
import { renderMatrix, type RowChoice } from './matrix.ts';

export function renderHeading(runs: [RunHeader, ...RunHeader[]]): string {
  const { rules } = runs[0].setup;
  return joinFacts([chalk.bold.underline(printable(rules.name)), ...describeConditions(rules, runs)]);
}

export function renderOrigin(run: RunHeader): string {
  const { machine, note, tags } = run;
  return joinFacts([
    ...describeCommand(run),
    printable(machine.host),
    tags.length > 0 && `tagged ${printable(tags.join(', '))}`,
    note !== null && `"${printable(note)}"`,
  ]);
}

export function renderWorkers(runs: RunRecord[]): string {
  return chalk.dim(capitalised(describeWorkers(runs)));
}

export function renderProblems(runs: RunRecord[], screen: Screen): string {
  return paragraphs([
    ...runs.flatMap((run) => {
      const label = labelAmong(run, runs);
      const mismatches = describeMismatches(run).map(
        (text) => `${chalk.red.bold('Mismatch')} ${chalk.bold(label)} ${text}`,
      );
      return [lines([renderFailures(run, label, screen), ...mismatches]), renderRemarks(run, label)];
    }),
    lines(describeGroupFaults(runs).map((fault) => `${chalk.yellow('warning:')} ${fault}`)),
  ]);
}

function renderConclusion(runs: RunRecord[], screen: Screen): string {
  const { tone, opening, counts, points } = headlineOfRuns(runs);
  const unfinished = runs.find(({ status }) => status === 'incomplete');
  const colours = {
    good: chalk.green,
    bad: chalk.red,
    neutral: chalk.cyan,
    open: unfinished ? chalk.yellow : chalk.magenta,
  };
  const facts = counts.map(({ verdict, text }) => (verdict ? paintVerdict(verdict, text) : text)).join(', ');
  return lines([
    `${colours[tone].bold(`${opening}:`)} ${facts}${points ? `; ${chalk.bold(points)}` : ''}`,
    unfinished?.purpose === 'run' && `Run the rest: ${chalk.cyan(commandLine(screen, ['run', '--resume']))}`,
  ]);
}

export function renderRuns(runs: RunRecord[], screen: Screen, rows: RowChoice = {}): string {
  if (screen.isQuiet) return paragraphs([renderProblems(runs, screen), renderConclusion(runs, screen)]);
  const sections = [...groupBy(runs, ({ problem }) => problem).values()].flatMap((ofProblem) => [
    renderHeading(ofProblem),
    renderMatrix(ofProblem.map(summarise), screen.width, rows),
    renderProblems(ofProblem, screen),
  ]);
  return paragraphs([...sections, lines([renderWorkers(runs), renderConclusion(runs, screen)])]);
}
