// An operation as it goes. Nothing here is animated: a frame that is drawn takes time from a solution.
import type { VNode } from 'preact';
import { sum } from '../../../common/collections.ts';
import { Label, Table, VerdictBadge } from '../../../reports/html/client/parts.tsx';
import { linkTo } from '../../../reports/html/client/route.ts';
import {
  type Activity,
  type ActivityRun,
  describeStage,
  isOver,
  isUnderWay,
} from '../../../reports/progress/activity.ts';
import { formatDate, wholeSeconds } from '../../../reports/text/format.ts';
import { useLive } from '../live.ts';
import { addressFrom, addressOf, type Place } from '../place.ts';
import { send, useAction } from '../requests.ts';
import { ActionButton, ActionOutcome, Advice, Failure } from '../states.tsx';
import { IntervalChart } from './interval-chart.tsx';
import { OutcomeView } from './outcome.tsx';

const STATUSES = {
  queued: ['Waiting', 'neutral'],
  running: ['Running', 'good'],
  stopping: ['Stopping', 'open'],
  completed: ['Finished', 'neutral'],
  cancelled: ['Stopped', 'open'],
  failed: ['Failed', 'bad'],
} as const;

function Status({ activity: { status } }: { activity: Activity }): VNode {
  const [name, tone] = STATUSES[status];
  return <span class={`badge ${tone}`}>{name}</span>;
}

function Bar({ label, part }: { label: string; part: number }): VNode {
  return <progress aria-label={label} max={1} value={part || 0} />;
}

function RunBar({ run: { label, version, done, planned, failed } }: { run: ActivityRun }): VNode {
  return (
    <>
      <span>
        <b>
          <Label text={label} />
        </b>{' '}
        {!label.includes(version) && <code class="muted">{version}</code>}
      </span>
      <Bar label={label} part={done / planned} />
      <span class="muted">
        {done.toLocaleString('en-US')} of {planned.toLocaleString('en-US')}
        {failed > 0 && <span class="loss">, {failed} failed</span>}
      </span>
    </>
  );
}

function resultsOf({ problem, run }: ActivityRun): string {
  return addressOf({ view: 'run', problem, run });
}

function Failures({ activity: { failures, runs } }: { activity: Activity }): VNode | null {
  // The card has the compiler's whole message.
  if (failures.every(({ verdict }) => verdict === 'CE')) return null;
  const others = sum(runs.map(({ failed }) => failed)) - failures.length;
  return (
    <ul class="failures" aria-label="Failures">
      {failures.map(({ run, case: name, verdict, message }) => {
        const own = runs.find((other) => other.run === run);
        return (
          <li>
            <VerdictBadge verdict={verdict} />
            <a href={own && resultsOf(own) + linkTo({ case: name })}>{name}</a>
            {runs.length > 1 && <span>{own?.label}</span>}
            <span class="muted">{message}</span>
          </li>
        );
      })}
      {others > 0 && <li class="muted">and {others.toLocaleString('en-US')} more</li>}
    </ul>
  );
}

export function ActivityCard({ activity }: { activity: Activity }): VNode {
  const { id, command, origin, status, spent, runs, comparisons, outcome, error } = activity;
  const stage = isUnderWay(activity) && describeStage(activity);
  const [header, ...leaders] = activity.leaders;
  const stop = useAction();
  const facts = [
    origin === 'terminal' && 'in a terminal',
    isOver(activity) && formatDate(activity.startedAt),
    status !== 'queued' && wholeSeconds(activity.elapsedMs),
  ];
  return (
    <section class={`card activity ${status}`} aria-label={command}>
      <header>
        <Status activity={activity} />
        <code>{command}</code>
        <span class="muted">{facts.filter(Boolean).join(' · ')}</span>
        {origin === 'page' && (status === 'failed' || !isOver(activity)) && (
          <ActionButton action={stop} work={() => send('stop', { id })}>
            {{ queued: 'Remove', failed: 'Dismiss' }[status as string] ?? 'Stop'}
          </ActionButton>
        )}
        {isOver(activity) && runs[0] && !error && (
          <a class="button" href={resultsOf(runs[0])}>
            Open results
          </a>
        )}
      </header>
      <ActionOutcome action={stop} />
      {error && <Failure fault={error} />}
      <OutcomeView activity={activity} />
      {status === 'queued' && (
        <p class="muted">
          It starts when nothing else is being timed, with the source as it was when you asked.
        </p>
      )}
      {stage && <p>{stage}</p>}
      {isUnderWay(activity) && (
        <div class="bars">
          {spent === null ? (
            runs.map((run) => <RunBar run={run} />)
          ) : (
            <>
              <b>Budget</b>
              <Bar label="Budget" part={spent} />
              <span class="muted">{Math.round(spent * 100)}% spent</span>
            </>
          )}
        </div>
      )}
      {comparisons.map((comparison) => (
        <>
          {!outcome && (
            <p>
              <span class="muted">So far:</span> {comparison.sentence}
            </p>
          )}
          <IntervalChart comparison={comparison} />
        </>
      ))}
      {header && (
        <Table
          columns={header}
          textColumns={[0]}
          rows={leaders.map(([name = '', ...figures]) => [<Label text={name} />, ...figures])}
        />
      )}
      {header && activity.leadersNote && <p class="note">{activity.leadersNote}</p>}
      <Failures activity={activity} />
      {activity.buildLog && <pre tabIndex={0}>{activity.buildLog}</pre>}
      {activity.warnings.map((warning) => (
        <p class="note">
          Warning: <Advice text={warning} />
        </p>
      ))}
    </section>
  );
}

/** One line on the other views, for as long as something runs. */
export function ActivityStrip({ place }: { place: Place }): VNode | null {
  const activity = useLive('activities').find(isUnderWay);
  if (!activity) return null;
  const total = (key: 'done' | 'planned' | 'failed'): number => sum(activity.runs.map((run) => run[key]));
  return (
    <a class="strip" href={addressFrom(place, { view: 'runs' })}>
      <Status activity={activity} />
      <code>{activity.command}</code>
      {total('failed') > 0 && <span class="loss">{total('failed')} failed</span>}
      {activity.runs.length > 0 && (
        <Bar label="Progress" part={activity.spent ?? total('done') / total('planned')} />
      )}
    </a>
  );
}
