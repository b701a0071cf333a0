import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Card, Table, VerdictBadge } from '../../../reports/html/client/parts.tsx';
import { count } from '../../../reports/html/client/view.ts';
import { type Activity, isOver, isUnderWay } from '../../../reports/progress/activity.ts';
import type { CommandEntry, WorkspaceView } from '../../protocol.ts';
import { ActivityCard } from '../activity-card.tsx';
import { useLive } from '../live.ts';
import { addressOf, adjust, type Here } from '../place.ts';
import { useAnswer } from '../requests.ts';
import { StartForm } from '../start-form.tsx';
import { Pending } from '../states.tsx';
import type { ViewProps } from './props.ts';

const COMMANDS_SHOWN = 20;

function cardsOf(activities: Activity[]): VNode[] {
  return activities.map((activity) => <ActivityCard key={activity.id} activity={activity} />);
}

/** Lists the activities under way, then those that wait in their order, and then those that have ended. */
function Activities(): VNode {
  const all = useLive('activities');
  const [showsEarlier, setShowsEarlier] = useState(false);
  const waiting = all.filter(({ status }) => status === 'queued').toReversed();
  const ended = all.filter(isOver);
  const earlier = ended.slice(1);
  const failed = earlier.filter(({ status }) => status === 'failed').length;
  return (
    <>
      {cardsOf([...all.filter(isUnderWay), ...waiting, ...ended.slice(0, 1)])}
      {earlier.length > 0 && (
        <button class="earlier" aria-expanded={showsEarlier} onClick={() => setShowsEarlier(!showsEarlier)}>
          {showsEarlier ? 'Hide' : 'Show'} {count(earlier.length, 'earlier outcome')}
          {failed > 0 && <span class="loss"> ({failed} failed)</span>}
        </button>
      )}
      {showsEarlier && cardsOf(earlier)}
    </>
  );
}

function rowOf(problem: string, { purpose, date, note, isComplete, runs }: CommandEntry): VNode[] {
  return [
    <a href={addressOf({ view: 'run', problem, run: runs[0]?.run })}>
      {purpose} {runs[0]?.run}
    </a>,
    <>
      {runs.map(({ label, id }) => (
        <div>
          <b>{label}</b> <code class="muted">{id}</code>
        </div>
      ))}
      <span class="muted remark" title={note}>
        {[!isComplete && 'incomplete', note].filter(Boolean).join(' · ')}
      </span>
    </>,
    <>
      {runs.map(({ verdicts }) => (
        <div class="verdicts">
          {verdicts.map(({ verdict, count: cases }) => (
            <span>
              <VerdictBadge verdict={verdict} /> {cases.toLocaleString('en-US')}
            </span>
          ))}
          {verdicts.length === 0 && <span class="muted">none</span>}
        </div>
      ))}
    </>,
    <span class="muted">{date}</span>,
  ];
}

function Commands({ here }: { here: Here }): VNode {
  const limit = Number(here.limit) || COMMANDS_SHOWN;
  const loaded = useAnswer('commands', { problem: here.problem, limit });
  const commands = loaded.answer;
  return (
    <Card title="History">
      {!commands && <Pending loaded={loaded}>Reading the history…</Pending>}
      {commands?.length === 0 && (
        <p class="muted">
          Commands are listed here once they end, whether you start them on this page or in a terminal.
        </p>
      )}
      {commands && commands.length > 0 && (
        <div class="commands">
          <Table
            columns={['Command', 'Versions', 'Results', 'Date']}
            textColumns={[0, 1, 2]}
            rows={commands.map((command) => rowOf(here.problem, command))}
          />
        </div>
      )}
      {commands?.length === limit && (
        <button class="more" onClick={() => adjust({ limit: limit * 3 })}>
          Show earlier ones
        </button>
      )}
    </Card>
  );
}

export function Runs({ here, list, workspace }: ViewProps & { workspace: WorkspaceView }): VNode {
  return (
    <div class="with-side">
      <StartForm here={here} workspace={workspace} versions={list.versions} />
      <div class="sections">
        <Activities />
        <Commands here={here} />
      </div>
    </div>
  );
}
