// The head of the ranking: which version is first, how sure that is, and what to do next.
import type { VNode } from 'preact';
import { uniqueBy } from '../../../common/collections.ts';
import { plural } from '../../../common/text/wording.ts';
import { Statement } from '../../../reports/html/client/statement.tsx';
import { isOver } from '../../../reports/progress/activity.ts';
import type { RankingPage } from '../../protocol.ts';
import { ActivityCard } from '../activity/card.tsx';
import { useStart } from '../activity/start.ts';
import { formAddress } from '../form/memory.ts';
import { useLive } from '../live.ts';
import { addressFrom, addressOf } from '../place.ts';
import { within } from '../setting.tsx';
import { ActionButton, ActionOutcome } from '../states.tsx';
import type { ViewProps } from './props.ts';

export function Lead({ here, list, ranking }: ViewProps & { ranking: RankingPage | undefined }): VNode {
  const { problem, where } = here;
  const { versions, conditions } = list;
  const { start, action, activity: started } = useStart(problem);
  // A race is shown wherever it was started, and after a reload.
  const race = useLive('activities').find(
    (other) =>
      other.operation === 'best' && !isOver(other) && other.runs.every((run) => run.problem === problem),
  );
  const activities = uniqueBy([race ?? [], started ?? []].flat(), ({ id }) => id);
  const [leader, second] = (ranking?.rows ?? [])
    .slice(0, 2)
    .map((row) => versions.find(({ key }) => key === row.key));
  const conclusion = ranking?.lead ?? {
    tone: 'neutral',
    text: plural(versions.length, 'version'),
    notes: [],
  };
  const isEdited = leader && !versions.some(({ path, isOnDisk }) => path === leader.path && isOnDisk);
  const facts = [
    ...conditions,
    ...(isEdited ? [`${leader.solution} on disk is none of these versions`] : []),
  ];
  // A race ranks the versions on all cases.
  const toSettle = where ? null : ranking?.toSettle;
  return (
    <>
      <section class="conclusions" aria-label="Conclusion">
        <Statement conclusion={within(ranking && where, conclusion)} problems={[]} />
        <p class="note origin">{facts.join(' · ')}</p>
        <div class="toolbar">
          {toSettle === 'race' && (
            <ActionButton
              action={{ ...action, isBusy: action.isBusy || race !== undefined }}
              work={async () => (race ? undefined : start('best', []))}
              isPrimary
            >
              Settle it
            </ActionButton>
          )}
          {toSettle === 'new-cases' &&
            (ranking?.moreSeeds ? (
              <a
                class="button primary"
                href={formAddress(here, 'best', { seeds: ranking.moreSeeds, where: '' })}
              >
                Settle it on more seeds…
              </a>
            ) : (
              <span class="note">They have run every case, so only new cases can settle it.</span>
            ))}
          {leader && second && (
            <a
              class="button"
              href={addressFrom(here, { view: 'compare', base: second.run, candidate: leader.run })}
            >
              See the top two
            </a>
          )}
          {leader && !where && (
            <ActionButton
              action={action}
              work={() => start('validate', [{ path: leader.path, revision: leader.revision }])}
            >
              Validate the leader
            </ActionButton>
          )}
          {where && (
            <a class="button" href={addressOf({ problem })}>
              Rank on all cases
            </a>
          )}
        </div>
      </section>
      <ActionOutcome action={action} />
      {activities.map((activity) => (
        <ActivityCard key={activity.id} activity={activity} />
      ))}
    </>
  );
}
