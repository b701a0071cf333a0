import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { plural, withThousands } from '../../../common/text/wording.ts';
import { Card, VerdictBadge } from '../../../reports/html/client/parts.tsx';
import { type Activity, isOver, isUnderWay } from '../../../reports/progress/activity.ts';
import type { CommandEntry, WorkspaceView } from '../../protocol.ts';
import { ActivityCard } from '../activity/card.tsx';
import { ForgetButton } from '../forget-button.tsx';
import { StartForm } from '../form/start-form.tsx';
import { useLive } from '../live.ts';
import { addressFrom, adjust, type Here } from '../place.ts';
import { useAnswer } from '../requests.ts';
import { Pending } from '../states.tsx';
import type { ViewProps } from './props.ts';

const COMMANDS_SHOWN = 20;
const OUTCOMES_SHOWN = 3;

function cardsOf(activities: Activity[]): VNode[] {
  return activities.map((activity) => <ActivityCard key={activity.id} activity={activity} />);
}

/** Lists the activities under way, then those that wait in their order, and then those that have ended. */
function Activities(): VNode {
  const all = useLive('activities');
  const [showsEarlier, setShowsEarlier] = useState(false);
  const waiting = all.filter(({ status }) => status === 'queued').toReversed();
  const ended = all.filter(isOver);
  // An operation that the page could not carry out stays in sight until it is dismissed.
  const shown = ended.filter(
    ({ status, origin }, at) => at < OUTCOMES_SHOWN || (status === 'failed' && origin === 'page'),
  );
  const earlier = ended.filter((activity) => !shown.includes(activity));
  return (
    <>
      {cardsOf([...all.filter(isUnderWay), ...waiting, ...shown])}
      {earlier.length > 0 && (
        <button class="earlier" aria-expanded={showsEarlier} onClick={() => setShowsEarlier(!showsEarlier)}>
          {showsEarlier ? 'Hide' : 'Show'} {plural(earlier.length, 'earlier outcome')}
        </button>
      )}
      {showsEarlier && cardsOf(earlier)}
    </>
  );
}

function Command({ here, command }: { here: Here; command: CommandEntry }): VNode {
  const { purpose, date, note, isComplete, settings, runs } = command;
  return (
    <li>
      <header>
        <a href={addressFrom(here, { view: 'run', run: runs[0]?.run })}>
          {purpose} {runs[0]?.run}
        </a>
        <span class="muted">
          {[!isComplete && 'incomplete', ...settings, note && `“${note}”`].filter(Boolean).join(' · ')}
        </span>
        <span class="muted date">{date}</span>
      </header>
      {runs.map(({ run, solution, id, params, isForgotten, verdicts }) => (
        <div key={run}>
          <span class="version-name">
            <span>
              <b>{solution}</b> <code class="muted">{id}</code>
            </span>
            {params && <span class="muted">{params}</span>}
            {isForgotten && <span class="loss">forgotten</span>}
          </span>
          <span class="verdicts">
            {verdicts.map(({ verdict, count }) => (
              <span>
                <VerdictBadge verdict={verdict} /> {withThousands(count)}
              </span>
            ))}
          </span>
          <ForgetButton run={run} isForgotten={isForgotten} />
        </div>
      ))}
    </li>
  );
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
        <ul class="commands">
          {commands.map((command) => (
            <Command key={command.runs[0]?.run} here={here} command={command} />
          ))}
        </ul>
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
