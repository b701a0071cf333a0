// Follows a batch's events, to say at any moment how far it is and how long is left.
import chalk from 'chalk';
import { sum } from '../../common/collections.ts';
import { printable } from '../../common/printable.ts';
import { formatDuration } from '../../common/units.ts';
import type { Entry } from '../../runner/entry.ts';
import type { ResultRecord } from '../../runner/history/records.ts';
import type { BatchEvent } from '../../runner/schedule/events.ts';
import type { Run, Step } from '../../runner/schedule/strategy.ts';
import { formatMemory, formatScore, formatTime } from '../analysis/format.ts';
import { labelAmong } from '../analysis/labels.ts';
import { isUnexpected, timeOf } from '../analysis/summary.ts';
import { caseLabel } from './failures.ts';
import { joinFacts, lines, paintVerdict } from './style.ts';
import { table } from './table.ts';

const BAR_WIDTH = 20;
const RUNS_SHOWN = 12;
const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';

interface Tally {
  label: string;
  planned: number;
  done: number;
  failed: number;
  timed: number;
  spentMs: number;
}

function bar({ done, planned, failed }: Tally): string {
  const filled = Math.floor((BAR_WIDTH * done) / planned);
  return (
    (failed > 0 ? chalk.red : chalk.green)('━'.repeat(filled)) + chalk.dim('─'.repeat(BAR_WIDTH - filled))
  );
}

export function wholeSeconds(ms: number): string {
  return formatDuration(Math.max(1, Math.round(ms / 1000)) * 1000);
}

export class Progress {
  readonly #slots: number;
  readonly #now: () => number;
  readonly #startedAt: number;
  readonly #building = new Set<Entry>();
  readonly #tallies = new Map<Run, Tally>();
  readonly #underWay = new Map<Step, number>();

  constructor(slots: number, now: () => number = () => performance.now()) {
    this.#slots = slots;
    this.#now = now;
    this.#startedAt = now();
  }

  update(event: BatchEvent): void {
    if (event.type === 'building') this.#building.add(event.entry);
    else if (event.type === 'built') this.#building.delete(event.entry);
    else if (event.type === 'entered') this.#enterAll(event.runs);
    else if (event.type === 'started') this.#underWay.set(event.step, this.#now());
    else if (event.type === 'ended') this.#end(event.step);
    else if (event.type === 'recorded') this.#count(event.run, event.result);
  }

  /** For output that is not a terminal: one line that stands by itself. */
  line(run: Run, result: ResultRecord): string {
    const { verdict, score, wallMs, memoryKiB, message } = result;
    const facts = [
      paintVerdict(verdict, verdict.padEnd(3)),
      this.#tallies.get(run)?.label,
      caseLabel(result),
      score !== null && `score ${formatScore(score)}`,
      wallMs > 0 && formatTime(timeOf(result, run)),
      memoryKiB !== null && formatMemory(memoryKiB),
      result.copyOf !== null && '(stored)',
      verdict !== 'UNCHECKED' && message,
    ];
    return facts.filter(Boolean).join('  ');
  }

  /** Each run is taken to keep its own pace. Nothing until one step has ended. */
  timeLeftMs(): number | undefined {
    const tallies = [...this.#tallies.values()];
    const timed = tallies.filter((tally) => tally.timed > 0);
    if (timed.length === 0) return undefined;
    const overallPace = sum(timed.map(({ spentMs }) => spentMs)) / sum(timed.map((tally) => tally.timed));
    const work = tallies.map(
      (tally) => (tally.planned - tally.done) * (tally.timed > 0 ? tally.spentMs / tally.timed : overallPace),
    );
    const spent = [...this.#underWay.values()].map((since) => this.#now() - since);
    return Math.max(0, (sum(work) - sum(spent)) / Math.max(this.#slots, spent.length));
  }

  /** `status` is a word from the command, such as the comparison so far. */
  frame(status?: string): string {
    const elapsedMs = this.#now() - this.#startedAt;
    const spinner = chalk.cyan(SPINNER[Math.floor(elapsedMs / 100) % SPINNER.length]);
    if (this.#building.size === 0 && this.#tallies.size === 0) return `${spinner} ${status ?? ''}`;
    if (this.#building.size > 0) {
      return `${spinner} building ${printable([...new Set([...this.#building].map(({ solution }) => solution))].join(', '))}`;
    }
    const tallies = [...this.#tallies.values()];
    const shown =
      tallies.length > RUNS_SHOWN ? tallies.filter(({ done, planned }) => done < planned) : tallies;
    const rows = shown
      .slice(0, RUNS_SHOWN)
      .map((tally) => [
        tally.label,
        bar(tally),
        `${tally.done}/${tally.planned}`,
        tally.failed > 0 ? chalk.red(`${tally.failed} failed`) : '',
      ]);
    const leftMs = this.timeLeftMs();
    const overall = joinFacts([
      `${sum(tallies.map(({ done }) => done))}/${sum(tallies.map(({ planned }) => planned))}`,
      `${wholeSeconds(elapsedMs)} so far`,
      leftMs !== undefined && `${status === undefined ? 'about' : 'at most'} ${wholeSeconds(leftMs)} left`,
    ]);
    return lines([rows.length > 0 && table(rows, 'llrl'), `${spinner} ${overall}`, status]);
  }

  /** A tuning's race has no planned end to draw bars for. Its status tells of it. */
  #enterAll(runs: Run[]): void {
    if (!runs.some(({ setup }) => setup.trial)) for (const run of runs) this.#enter(run, runs);
  }

  #enter(run: Run, among: Run[]): void {
    const problem = run.setup.rules.name;
    const prefix = among.some(({ setup }) => setup.rules.name !== problem) ? `${printable(problem)}/` : '';
    const planned = run.plan.cases.length * run.plan.repeats;
    this.#tallies.set(run, {
      label: prefix + labelAmong(run, among),
      planned,
      done: 0,
      failed: 0,
      timed: 0,
      spentMs: 0,
    });
    for (const result of run.earlier) this.#count(run, result);
  }

  #count(run: Run, result: ResultRecord): void {
    const tally = this.#tallies.get(run);
    if (!tally) return;
    tally.done++;
    if (isUnexpected(result, run)) tally.failed++;
  }

  #end(step: Step): void {
    const spentMs = this.#now() - (this.#underWay.get(step) ?? this.#now());
    this.#underWay.delete(step);
    for (const run of step.runs) {
      const tally = this.#tallies.get(run);
      if (!tally) continue;
      tally.timed++;
      tally.spentMs += spentMs / step.runs.length;
    }
  }
}
