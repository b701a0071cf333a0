// Follows an operation's events, to say at any moment how far it is and how long is left.
import chalk from 'chalk';
import type { CaseFinished, OperationEvent, RunStarted } from '../api/types/events.ts';
import { nowMs } from '../common/async/clock.ts';
import { sum } from '../common/collections.ts';
import { printable } from '../common/text/printable.ts';
import type { CasesProgress } from '../model/problem/case-ref.ts';
import { caseLabel } from '../reports/terminal/failures.ts';
import { joinFacts, lines, paintVerdict } from '../reports/terminal/style.ts';
import { table } from '../reports/terminal/table.ts';
import { formatMemory, formatScore, formatTime, wholeSeconds } from '../reports/text/format.ts';

const BAR_WIDTH = 20;
const RUNS_SHOWN = 12;
const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const TASKS = {
  features: 'reading the features',
  writing: 'writing the cases',
  reading: 'reading the cases',
};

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

function keyOf({ run, case: name, repeat }: Pick<CaseFinished, 'run' | 'case' | 'repeat'>): string {
  return `${run} ${repeat} ${name}`;
}

export class Progress {
  readonly #startedAt = nowMs();
  readonly #building: string[] = [];
  readonly #labels = new Map<number, string>();
  readonly #tallies = new Map<number, Tally>();
  /** When each case began. */
  readonly #underWay = new Map<string, number>();
  #slots = 1;
  #preparing: { event: CasesProgress; since: number } | undefined;

  update(event: OperationEvent): void {
    if (event.type === 'case-started') this.#underWay.set(keyOf(event), nowMs());
    else if (event.type === 'case-finished') this.#count(event);
    else if (event.type === 'case-cancelled') this.#underWay.delete(keyOf(event));
    else if (event.type === 'build-started') this.#building.push(event.solution);
    else if (event.type === 'build-finished')
      this.#building.splice(this.#building.indexOf(event.solution), 1);
    else if (event.type === 'run-started') this.#addRun(event);
    else if (event.type === 'cases-progress') {
      const since = this.#preparing?.since ?? nowMs();
      this.#preparing = event.done < event.total ? { event, since } : undefined;
    }
  }

  /** While cases are read or made ahead of a run. */
  preparingLine(): string | undefined {
    if (!this.#preparing) return undefined;
    const { event, since } = this.#preparing;
    const { task, problem, done, total, remembered } = event;
    const leftMs = ((nowMs() - since) * (total - done)) / (done - remembered);
    return joinFacts([
      `${TASKS[task]} of ${printable(problem)}`,
      `${done}/${total}`,
      remembered > 0 && `${remembered} remembered`,
      done > remembered && `about ${wholeSeconds(leftMs)} left`,
    ]);
  }

  /** One line that stands by itself. None for a tuning's trials, which are many and may be meant to fail. */
  line(event: CaseFinished): string {
    const { verdict, score, wallMs, timeMs, memoryKiB, message } = event;
    const label = this.#labels.get(event.run);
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
  #timeLeftMs(): number | undefined {
    const tallies = [...this.#tallies.values()];
    const timed = tallies.filter((tally) => tally.timed > 0);
    if (timed.length === 0) return undefined;
    const overallPace = sum(timed.map(({ spentMs }) => spentMs)) / sum(timed.map((tally) => tally.timed));
    const work = tallies.map(
      (tally) => (tally.planned - tally.done) * (tally.timed > 0 ? tally.spentMs / tally.timed : overallPace),
    );
    const spent = [...this.#underWay.values()].map((since) => nowMs() - since);
    return Math.max(0, (sum(work) - sum(spent)) / Math.max(this.#slots, spent.length));
  }

  /** `status` is text from the command, such as the comparison so far. */
  frame(status?: string): string {
    const elapsedMs = nowMs() - this.#startedAt;
    const spinner = chalk.cyan(SPINNER[Math.floor(elapsedMs / 100) % SPINNER.length]);
    if (this.#preparing) return `${spinner} ${this.preparingLine()}`;
    if (this.#building.length === 0 && this.#tallies.size === 0) return `${spinner} ${status ?? ''}`;
    if (this.#building.length > 0) {
      return `${spinner} building ${printable([...new Set(this.#building)].join(', '))}`;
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
    const leftMs = this.#timeLeftMs();
    const overall = joinFacts([
      `${sum(tallies.map(({ done }) => done))}/${sum(tallies.map(({ planned }) => planned))}`,
      `${wholeSeconds(elapsedMs)} so far`,
      leftMs !== undefined && `${status === undefined ? 'about' : 'at most'} ${wholeSeconds(leftMs)} left`,
    ]);
    return lines([rows.length > 0 && table(rows, 'llrl'), `${spinner} ${overall}`, status]);
  }

  /** A tuning's search has no planned end to draw bars for. Its status tells of it. */
  #addRun({ run, label, planned, done, failed, trial, slots }: RunStarted): void {
    this.#slots = slots;
    if (trial) {
      this.#tallies.clear();
      return;
    }
    this.#labels.set(run, label);
    this.#tallies.set(run, { label, planned, done, failed, timed: 0, spentMs: 0 });
  }

  #count(event: CaseFinished): void {
    const key = keyOf(event);
    const tally = this.#tallies.get(event.run);
    if (tally) {
      tally.done++;
      tally.failed += Number(event.unexpected);
      tally.timed++;
      tally.spentMs += nowMs() - (this.#underWay.get(key) ?? nowMs());
    }
    this.#underWay.delete(key);
  }
}
