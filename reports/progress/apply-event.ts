// The one reducer of an operation's events. The terminal and the dashboard both draw the `Activity` that it keeps.
import { printable, printableLines } from '../../common/text/printable.ts';
import { formatBytes, KIB } from '../../common/text/units.ts';
import { plural } from '../../common/text/wording.ts';
import type { CasesProgress } from '../../model/problem/case-ref.ts';
import { paramSettings } from '../../model/runs/params.ts';
import type { CaseFinished, OperationEvent, RaceProgress, RunStarted } from '../json/types/events.ts';
import type { ComparisonJson, LeaderboardRowJson } from '../json/types/parts.ts';
import { formatRelative, NONE, wholeSeconds } from '../text/format.ts';
import { labelAmong } from '../text/labels.ts';
import { printableFacts } from '../text/run-facts.ts';
import { describeRace, leadersTable, RATING_CAVEAT } from '../text/tuning/sentences.ts';
import type { Activity, ActivityComparison } from './activity.ts';

const TASKS = {
  features: 'reading the features',
  writing: 'writing the cases',
  reading: 'reading the cases',
};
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
  if (gain !== null && interval?.every(Number.isFinite)) looks.push({ pairs, gain, interval });
  return { sentence, decision, isUnconfirmed: latest.unconfirmed !== null, looks };
}

function keyOf({ run, case: name, repeat }: Pick<CaseFinished, 'run' | 'case' | 'repeat'>): string {
  return `${run} ${repeat} ${name}`;
}

function countCase(activity: Activity, event: CaseFinished): void {
  const { runs, failures, underWay, search } = activity;
  const { run, verdict } = event;
  const key = keyOf(event);
  const tookMs = Date.now() - (underWay[key] ?? Date.now());
  delete underWay[key];
  if (search) search.casesSince++;
  const own = runs.find((other) => other.run === run);
  if (!own) return;
  own.done++;
  own.timed++;
  own.spentMs += tookMs;
  if (!event.unexpected) return;
  own.failed++;
  // Every case of a solution that does not compile fails alike.
  if (failures.length < FAILURES_KEPT && (verdict !== 'CE' || own.failed === 1))
    failures.push({
      run,
      label: own.label,
      case: printable(event.case),
      verdict,
      message: printable(event.message),
    });
}

/** A tuning's trials are left out: they are many, have no planned end, and may be meant to fail. */
function addRun(
  activity: Activity,
  { run, problem, label, version, planned, done, failed, trial, slots }: RunStarted,
): void {
  activity.slots = slots;
  if (trial) return;
  const at = activity.runs.findIndex((other) => other.run === run);
  activity.runs[at === -1 ? activity.runs.length : at] = {
    run,
    problem,
    label,
    version,
    planned,
    done,
    failed,
    timed: 0,
    spentMs: 0,
  };
}

function setPreparing(activity: Activity, { task, problem, done, total, remembered }: CasesProgress): void {
  const since = activity.preparingSince ?? Date.now();
  const leftMs = ((Date.now() - since) * (total - done)) / (done - remembered);
  const facts = [
    `${TASKS[task]} of ${problem}`,
    `${done}/${total}`,
    remembered > 0 && `${remembered} remembered`,
    done > remembered && `about ${wholeSeconds(leftMs)} left`,
  ];
  activity.preparingSince = done < total ? since : null;
  activity.stage = done < total ? printableFacts(facts).join(' · ') : '';
}

function setRace(activity: Activity, { race, candidates, spent, leaders, bin }: RaceProgress): void {
  if (!activity.search) return;
  const { space, budget } = activity.search;
  activity.search = { space, budget, race, candidates, spent, leaders, bin, at: Date.now(), casesSince: 0 };
  activity.stage = describeRace(activity.search).join(' · ');
  activity.spent = Math.min(1, spent / budget.amount);
  if (leaders.length > 0) activity.leaders = leadersTable({ space, standings: leaders }, LEADERS_KEPT);
}

function setContenders(activity: Activity, rows: [LeaderboardRowJson, ...LeaderboardRowJson[]]): void {
  const labelOf = (row: LeaderboardRowJson): string => labelAmong({ ...row, revision: row.version }, []);
  activity.stage = `${labelOf(rows[0])} leads; ${plural(rows.length - 1, 'other version')} could still be better`;
  activity.leaders = [
    ['Version', 'Relative', 'Interval', 'Cases'],
    ...rows
      .slice(0, LEADERS_KEPT)
      .map((row) => [
        labelOf(row),
        formatRelative(row.relative),
        row.interval?.map(formatRelative).join(' to ') ?? NONE,
        `${row.cases}`,
      ]),
  ];
}

/** Changes `activity` in place, as a large run has hundreds of thousands of events. */
export function applyEvent(activity: Activity, event: OperationEvent): void {
  switch (event.type) {
    case 'case-started':
      activity.underWay[keyOf(event)] = Date.now();
      break;
    case 'case-cancelled':
      delete activity.underWay[keyOf(event)];
      break;
    case 'case-finished':
      countCase(activity, event);
      break;
    case 'run-started':
      addRun(activity, event);
      break;
    case 'cases-progress':
      setPreparing(activity, event);
      break;
    case 'build-started':
      activity.building.push(printable(event.solution));
      break;
    case 'build-finished':
      activity.building.splice(activity.building.indexOf(printable(event.solution)), 1);
      if (event.status === 'failed')
        activity.buildLog = printableLines(event.message.slice(0, BUILD_LOG_LENGTH));
      break;
    case 'comparison-updated':
      activity.comparisons = event.comparisons.map((one, at) => withLook(activity.comparisons[at], one));
      break;
    case 'race-round':
      setContenders(activity, [event.leader, ...event.contenders]);
      break;
    case 'tuning-started': {
      const { space, budget } = event;
      activity.leadersNote = RATING_CAVEAT;
      activity.search = {
        space,
        budget,
        race: 0,
        candidates: 1,
        spent: 0,
        leaders: [],
        at: Date.now(),
        casesSince: 0,
      };
      break;
    }
    case 'tuning-round-started':
    case 'tuning-round':
      setRace(activity, event);
      break;
    case 'tuning-confirming':
      activity.stage = `confirming ${printable(paramSettings(event.winner).join(' '))} on held-out cases`;
      activity.search = null;
      activity.spent = null;
      break;
    case 'package-started':
      activity.runs = [];
      activity.stage = 'preparing the cases and programs';
      break;
    case 'package-checking':
      activity.runs = [];
      activity.stage = `checking the ${event.check}`;
      break;
    case 'rescore-progress':
      activity.stage = `rescoring ${printable(event.problem)}: ${plural(event.results, 'result')}`;
      break;
    case 'stress-progress': {
      const bytes = event.smallestFailureBytes;
      activity.stage = `${plural(event.tried, 'case')} tried${bytes === null ? '' : `; the smallest failure so far is ${formatBytes(bytes)}`}`;
      break;
    }
    case 'warning':
      if (activity.warnings.length < WARNINGS_KEPT) activity.warnings.push(printable(event.message));
      break;
    case 'operation-finished':
      activity.status = event.status;
      activity.stage = '';
      activity.error = event.status === 'failed' ? event.error : null;
      if (activity.operation === 'best') activity.leaders = [];
      break;
    default:
  }
}
