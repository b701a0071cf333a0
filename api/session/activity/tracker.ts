// Folds an operation's events into its `Activity`, and reports that once a second.
import { plural, printable, printableLines } from '../../../common/text/printable.ts';
import { formatBytes, KIB } from '../../../common/text/units.ts';
import { paramSettings } from '../../../model/runs/params.ts';
import { leadersTable } from '../../../reports/text/tuning.ts';
import type { CaseFinished, OperationEvent, RaceProgress } from '../../types/events.ts';
import type { ComparisonJson } from '../../types/json.ts';
import type { Activity, ActivityComparison } from './activity.ts';
import { outcomeOf } from './outcome.ts';

const REPORT_EVERY_MS = 1000;
const FAILURES_KEPT = 12;
const WARNINGS_KEPT = 5;
const LEADERS_KEPT = 5;
const LOOKS_KEPT = 120;
const BUILD_LOG_LENGTH = 4 * KIB;

function withLook(earlier: ActivityComparison | undefined, latest: ComparisonJson): ActivityComparison {
  const { sentence, decision, pairs, gain, gainInterval: interval } = latest;
  // A comparison may start again with fresh pairs.
  const before = (earlier?.looks ?? []).filter((look) => look.pairs < pairs);
  const looks = before.length < LOOKS_KEPT ? before : before.filter((_, index) => index % 2 === 0);
  if (gain !== null && interval) looks.push({ pairs, gain, interval });
  return { sentence, decision, looks };
}

export class ActivityTracker {
  readonly #activity: Activity;
  readonly #report: (activity: Activity) => void;
  readonly #timer = setInterval(() => this.#reportNow(), REPORT_EVERY_MS).unref();
  #tuning: Extract<OperationEvent, { type: 'tuning-started' }> | undefined;

  constructor(activity: Activity, report: (activity: Activity) => void) {
    this.#activity = activity;
    this.#report = report;
  }

  update(event: OperationEvent): void {
    const activity = this.#activity;
    switch (event.type) {
      case 'operation-started':
        this.#reportNow();
        break;
      case 'case-finished':
        this.#count(event);
        break;
      case 'build-started':
        activity.stage = `Building ${printable(event.solution)}`;
        break;
      case 'build-finished':
        activity.stage = '';
        if (event.status === 'failed')
          activity.buildLog = printableLines(event.message.slice(0, BUILD_LOG_LENGTH));
        break;
      case 'run-started': {
        const { run, problem, label, planned, done, failed } = event;
        if (!event.trial && !activity.runs.some((other) => other.run === run))
          activity.runs.push({ run, problem, label, planned, done, failed });
        break;
      }
      case 'comparison-updated':
        activity.comparisons = event.comparisons.map((one, at) => withLook(activity.comparisons[at], one));
        break;
      case 'tuning-started':
        this.#tuning = event;
        break;
      case 'tuning-round-started':
      case 'tuning-round':
        this.#race(event);
        break;
      case 'tuning-confirming':
        activity.stage = `Confirming ${printable(paramSettings(event.winner).join(' '))} on held-out cases`;
        activity.spent = null;
        break;
      case 'stress-progress': {
        const bytes = event.smallestFailureBytes;
        activity.stage = `${plural(event.tried, 'case')} tried${bytes === null ? '' : `. Shrinking a failure: ${formatBytes(bytes)}`}`;
        break;
      }
      case 'warning':
        if (activity.warnings.length < WARNINGS_KEPT) activity.warnings.push(printable(event.message));
        break;
      case 'operation-finished':
        clearInterval(this.#timer);
        activity.status = event.status;
        activity.stage = '';
        activity.error = event.status === 'failed' ? event.error : null;
        activity.outcome = outcomeOf(activity, event.result);
        this.#reportNow();
        break;
      default:
    }
  }

  #reportNow(): void {
    this.#activity.elapsedMs = Date.now() - this.#activity.startedAt;
    this.#report(this.#activity);
  }

  #count({ run, case: name, verdict, message, unexpected }: CaseFinished): void {
    const { runs, failures } = this.#activity;
    const own = runs.find((other) => other.run === run);
    if (!own) return;
    own.done++;
    if (!unexpected) return;
    own.failed++;
    // Every case of a solution that does not compile fails alike.
    if (failures.length < FAILURES_KEPT && (verdict !== 'CE' || own.failed === 1))
      failures.push({ run, label: own.label, case: printable(name), verdict, message: printable(message) });
  }

  #race({ race, candidates, spent, leaders }: RaceProgress): void {
    if (!this.#tuning) return;
    const { space, budget } = this.#tuning;
    const activity = this.#activity;
    activity.stage = race === 0 ? 'Running the defaults' : `Race ${race}, ${plural(candidates, 'candidate')}`;
    activity.spent = Math.min(1, spent / budget.amount);
    if (leaders.length > 0) activity.leaders = leadersTable({ space, standings: leaders }, LEADERS_KEPT);
  }
}
