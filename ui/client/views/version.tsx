// One version: its labels, what can be done with it, its results and its source.
import type { ComponentChildren, VNode } from 'preact';
import { Card } from '../../../reports/html/client/parts.tsx';
import type { VersionEntry } from '../../protocol.ts';
import { ActivityCard } from '../activity/card.tsx';
import { useStart } from '../activity/start.ts';
import { formAddress } from '../form/memory.ts';
import { storedName } from '../form/solutions.tsx';
import { addressFrom, addressOf, type Here } from '../place.ts';
import { type Action, post, useAction, useAnswer } from '../requests.ts';
import { ActionButton, ActionOutcome, Advice, Empty, Failure, Pending } from '../states.tsx';
import { OnDisk, versionOfRun } from '../version-name.tsx';
import type { ViewProps } from './props.ts';
import { figuresOf } from './ranking-columns.tsx';
import { Results, useResults } from './results.tsx';
import { Labels, RunsOfVersion } from './version-labels.tsx';

function idOf({ id, params }: VersionEntry): string {
  return `${id} ${params}`.trim();
}

/** `replaced` is the version that the file holds now. */
async function restore(
  action: Action,
  wanted: VersionEntry,
  replaced: VersionEntry | undefined,
): Promise<ComponentChildren[]> {
  const { files, unwritten } = await post<{ files: string[]; unwritten: string[] }>('restore', {
    run: wanted.run,
  });
  const [version, settings] = [idOf(wanted), unwritten.join(' ')];
  const undo = replaced && (
    <>
      It held version {idOf(replaced)}, which is still in the history.{' '}
      <button onClick={() => action.perform(() => restore(action, replaced, wanted))}>Undo</button>
    </>
  );
  return [
    files.length > 0
      ? `Restored ${files.join(', ')} to version ${version}.`
      : `${wanted.path} holds version ${version} already.`,
    settings && `It ran with ${settings}, which the source does not mark, so that is not written in.`,
    files.length > 0 && undo,
  ].filter(Boolean);
}

async function downloadBundle(version: VersionEntry): Promise<ComponentChildren[]> {
  const { run } = version;
  const { name, base64, warnings } = await post<{ name: string; base64: string; warnings: string[] }>(
    'bundle',
    { run },
  );
  Object.assign(document.createElement('a'), {
    href: `data:application/octet-stream;base64,${base64}`,
    download: name,
  }).click();
  return [
    `Downloaded version ${idOf(version)} as ${name}, one file that stands alone.`,
    ...warnings.map((warning) => <Advice text={`Warning: ${warning}`} />),
  ];
}

/** The version's place and figures in the ranking of all versions. */
function Standing({ here, version }: { here: Here; version: VersionEntry }): VNode | null {
  const { problem, where } = here;
  const { answer: ranking, fault } = useAnswer('ranking', { problem, where });
  if (fault) return <Failure fault={fault} />;
  if (!ranking) return <p class="standing muted">Ranking…</p>;
  const ranked = ranking.rows.find(({ key }) => key === version.key);
  if (!ranked) return where ? <p class="standing muted">It has no result where {where}.</p> : null;
  const figures = figuresOf(ranking).filter(({ id }) => id !== 'scale');
  return (
    <dl class="facts standing">
      <div>
        <dt>Rank{where && ` where ${where}`}</dt>
        <dd>
          <a href={addressFrom(here, {})}>
            {ranked.isLinked ? `${ranked.rank} of ${ranking.rows.length}` : 'unknown'}
          </a>
        </dd>
      </div>
      {figures.map(({ title, show }) => (
        <div>
          <dt>{title}</dt>
          <dd>{show({ version, ranked })}</dd>
        </div>
      ))}
    </dl>
  );
}

function Source({ run }: { run: number }): VNode {
  const loaded = useAnswer('source', { run });
  return (
    <Card title="Source">
      {loaded.answer?.map(([name, text]) => (
        <>
          {name && <h4>{name}</h4>}
          <pre tabIndex={0}>{text}</pre>
        </>
      )) ?? <Pending loaded={loaded}>Reading the source…</Pending>}
    </Card>
  );
}

function Known({ here, list, version }: ViewProps & { version: VersionEntry }): VNode {
  const { problem, run, where } = here;
  // A version with no run that counts still has the results of its latest one.
  const loaded = useResults(
    version.counts ? { problem, candidate: run, where } : { problem, run: `${version.runs[0]?.run}` },
  );
  const [bundling, restoring] = [useAction(), useAction()];
  const { start, action: validating, activity } = useStart(problem);
  const onDisk = list.versions.find(({ path, isOnDisk }) => path === version.path && isOnDisk);
  const facts = [version.path, version.params, `first run ${version.date}`];
  const seeds = loaded.answer?.seeds;
  return (
    <>
      <section class="card version" aria-label="Version">
        <header>
          <div>
            <h2>
              {version.solution} <code class="muted">{version.id}</code> {version.isOnDisk && <OnDisk />}
            </h2>
            <p class="muted">{facts.filter(Boolean).join(' · ')}</p>
          </div>
          <div class="controls">
            <a class="button" href={addressFrom(here, { view: 'compare', candidate: run })}>
              Compare
            </a>
            <a
              class="button"
              href={formAddress(here, 'run', { candidate: storedName(version), ...(seeds && { seeds }) })}
            >
              Run…
            </a>
            <ActionButton
              action={validating}
              work={() => start('validate', [{ path: version.path, revision: version.revision }])}
            >
              Validate
            </ActionButton>
            <ActionButton action={bundling} work={() => downloadBundle(version)}>
              Bundle
            </ActionButton>
            <ActionButton action={restoring} work={() => restore(restoring, version, onDisk)} isPrimary>
              Restore
            </ActionButton>
          </div>
        </header>
        {version.note && <p>{version.note}</p>}
        {version.whyUnranked ? (
          <p class="loss">Not ranked: {version.whyUnranked}.</p>
        ) : (
          <Standing here={here} version={version} />
        )}
        {where && version.counts && (
          <p class="note">
            Only the cases where {where} are shown.{' '}
            <a href={addressOf({ view: 'version', problem, run })}>Show all</a>
          </p>
        )}
        <Labels version={version} />
        {[validating, bundling, restoring].map((action) => (
          <ActionOutcome action={action} />
        ))}
      </section>
      {activity && <ActivityCard activity={activity} />}
      <RunsOfVersion here={here} version={version} />
      <Results loaded={loaded} />
      <Source run={version.run} />
    </>
  );
}

export function Version({ here, list }: ViewProps): VNode {
  const version = versionOfRun(list.versions, here.run);
  if (version) return <Known key={version.key} here={here} list={list} version={version} />;
  return (
    <Empty title={`No listed version has run ${here.run ?? ''}`}>
      <a href={addressFrom(here, {})}>Choose one from the ranking</a>
    </Empty>
  );
}
