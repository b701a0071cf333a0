// An operation as it goes: how far it is, and how long is left.
import chalk from 'chalk';
import { sum } from '../../common/collections.ts';
import type { CaseFinished } from '../json/types/events.ts';
import { type Activity, type ActivityRun, describeStage } from '../progress/activity.ts';
import { formatMemory, formatScore, formatTime, wholeSeconds } from '../text/format.ts';
import { caseLabel } from './failures.ts';
import { joinFacts, lines, paintVerdict } from './layout/style.ts';
import { table } from './layout/table.ts';
import { renderRace } from './tuning.ts';

const BAR_WIDTH = 20;
const RUNS_SHOWN = 12;
const COMPARISONS_SHOWN = 8;
const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';

function bar({ done, planned, failed }: ActivityRun): string {
  const filled = Math.floor((BAR_WIDTH * done) / planned);
  return (
    (failed > 0 ? chalk.red : chalk.green)('━'.repeat(filled)) + chalk.dim('─'.repeat(BAR_WIDTH - filled))
  );
}

/** A finished case in one line. Empty for a tuning's trial. */
export function renderFinishedCase({ runs }: Activity, event: CaseFinished): string {
  const { verdict, score, wallMs, timeMs, memoryKiB, message } = event;
  const label = runs.find(({ run }) => run === event.run)?.label;
  if (label === undefined) return '';
  const facts = [
    paintVerdict(verdict, verdict.padEnd(3)),
    label,
    caseLabel(event),
    score !== null && `score ${formatScore(score)}`,
    wallMs > 0 && formatTime(timeMs),
    memoryKiB !== null && formatMemory(memoryKiB),
    event.reused && '(stored)',
    verdict !== 'UNCHECKED' && message,
  ];
  return facts.filter(Boolean).join('  ');
}

/** Each run is taken to keep its own pace. Undefined until one case has finished. */
function timeLeftMs({ runs, underWay, slots }: Activity): number | undefined {
  const timed = sum(runs.map((run) => run.timed));
  if (timed === 0) return undefined;
  const overallPace = sum(runs.map(({ spentMs }) => spentMs)) / timed;
  const work = runs.map(
    (run) => (run.planned - run.done) * (run.timed > 0 ? run.spentMs / run.timed : overallPace),
  );
  const spent = Object.values(underWay).map((since) => Date.now() - since);
  return Math.max(0, (sum(work) - sum(spent)) / Math.max(slots, spent.length));
}

function renderStatus({ stage, comparisons }: Activity): string {
  const soFar = comparisons
    .slice(0, COMPARISONS_SHOWN)
    .map(
      ({ sentence, isUnconfirmed }) => `So far: ${sentence}${isUnconfirmed ? ' It is being confirmed.' : ''}`,
    );
  return lines([stage, ...soFar]);
}

/** The frame that is redrawn in place on a terminal. */
export function renderActivity(activity: Activity): string {
  const { runs, search, building, preparingSince } = activity;
  const elapsedMs = Date.now() - activity.startedAt;
  const spinner = chalk.cyan(SPINNER[Math.floor(elapsedMs / 100) % SPINNER.length]);
  if (preparingSince !== null || building.length > 0) return `${spinner} ${describeStage(activity)}`;
  if (search) {
    const since = search.budget.unit === 'ms' ? Date.now() - search.at : search.casesSince;
    return `${spinner} ${renderRace({ ...search, spent: search.spent + since })}`;
  }
  const status = renderStatus(activity);
  if (runs.length === 0) return `${spinner} ${status}`;

  const rows = (runs.length > RUNS_SHOWN ? runs.filter(({ done, planned }) => done < planned) : runs)
    .slice(0, RUNS_SHOWN)
    .map((run) => [
      run.label,
      bar(run),
      `${run.done}/${run.planned}`,
      run.failed > 0 ? chalk.red(`${run.failed} failed`) : '',
    ]);
  const leftMs = timeLeftMs(activity);
  const overall = joinFacts([
    `${sum(runs.map(({ done }) => done))}/${sum(runs.map(({ planned }) => planned))}`,
    `${wholeSeconds(elapsedMs)} so far`,
    // An operation with a status may stop early.
    leftMs !== undefined && `${status === '' ? 'about' : 'at most'} ${wholeSeconds(leftMs)} left`,
  ]);
  return lines([rows.length > 0 && table(rows, 'llrl'), `${spinner} ${overall}`, status]);
}
