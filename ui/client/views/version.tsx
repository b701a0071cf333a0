// One version: its labels, what can be done with it, its results and its source.
import type { VNode } from 'preact';
import { Card } from '../../../reports/html/client/parts.tsx';
import { count } from '../../../reports/html/client/view.ts';
import type { RestoreDocument } from '../../../reports/json/types/documents.ts';
import type { VersionEntry } from '../../protocol.ts';
import { addressOf } from '../place.ts';
import { type Action, post, send, useAction, useAnswer } from '../requests.ts';
import { Setting } from '../setting.tsx';
import { ActionOutcome, Empty, Failure, Pending } from '../states.tsx';
import { versionOfRun } from '../version-name.tsx';
import type { ViewProps } from './props.ts';
import { figuresOf } from './ranking-columns.tsx';
import { Results } from './results.tsx';

async function restore(run: number | undefined): Promise<string[]> {
  const { files, params } = await post<RestoreDocument>('restore', { run });
  const settings = Object.entries(params).map((setting) => setting.join('='));
  return [
    files.length > 0
      ? `Restored ${files.join(', ')}. What was there is still in the history.`
      : 'The file holds this version already.',
    ...(settings.length > 0 ? [`It ran with ${settings.join(' ')}, which the source does not set.`] : []),
  ];
}

async function downloadBundle(run: number | undefined): Promise<string[]> {
  const { name, base64, warnings } = await post<{ name: string; base64: string; warnings: string[] }>(
    'bundle',
    { run },
  );
  Object.assign(document.createElement('a'), {
    href: `data:application/octet-stream;base64,${base64}`,
    download: name,
  }).click();
  return [
    `Downloaded ${name}, one file that stands alone.`,
    ...warnings.map((warning) => `Warning: ${warning}`),
  ];
}

async function annotate(labels: { run: number | undefined; tag?: string; note?: string }): Promise<string[]> {
  return (await post<{ warnings: string[] }>('annotate', labels)).warnings;
}

function Labels({ version, action }: { version: VersionEntry; action: Action }): VNode {
  const [run] = version.runs;
  return (
    <div class="labels">
      <Setting
        label="Note"
        placeholder="What sets this version apart"
        value={version.note}
        onCommit={(note) =>
          action.perform(async () => [
            ...(await annotate({ run: version.noteRun, note })),
            'The note is saved.',
          ])
        }
      />
      <Setting
        key={version.tags.join()}
        label="Add a tag"
        placeholder="e.g. submitted"
        value=""
        onCommit={(tag) => tag && action.perform(() => annotate({ run, tag }))}
      />
      {version.tags.map((tag) => (
        <span class="tag">
          {tag}
          <button
            aria-label={`Remove the tag ${tag}`}
            onClick={() => action.perform(() => send('untag', { run, tag }))}
          >
            ×
          </button>
        </span>
      ))}
    </div>
  );
}

/** The version's place and figures in the ranking of all versions. */
function Standing({ problem, version }: { problem: string; version: VersionEntry }): VNode | null {
  const { answer: ranking, fault } = useAnswer('ranking', { problem });
  if (fault) return <Failure fault={fault} />;
  if (!ranking) return <p class="standing muted">Ranking…</p>;
  const ranked = ranking.rows.find(({ key }) => key === version.key);
  if (!ranked) return null;
  const figures = figuresOf(ranking).filter(({ id }) => id !== 'scale');
  return (
    <dl class="facts standing">
      <div>
        <dt>Rank</dt>
        <dd>
          <a href={addressOf({ problem })}>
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

function Source({ run }: { run: string | undefined }): VNode {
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

export function Version({ here: { problem, run }, list }: ViewProps): VNode {
  const version = versionOfRun(list.versions, run);
  const action = useAction();
  if (!version)
    return (
      <Empty title={`No ranked version has run ${run ?? ''}`}>
        <a href={addressOf({ problem })}>Choose one from the ranking</a>
      </Empty>
    );
  const [latest] = version.runs;
  const facts = [
    version.path,
    version.params,
    `first run ${version.date}`,
    count(version.runs.length, 'run'),
  ];
  return (
    <>
      <section class="card version" aria-label="Version">
        <header>
          <div>
            <h2>
              {version.solution} <code class="muted">{version.id}</code>
            </h2>
            <p class="muted">{facts.filter(Boolean).join(' · ')}</p>
          </div>
          <div class="controls">
            <a class="button" href={addressOf({ view: 'compare', problem, candidate: latest })}>
              Compare
            </a>
            <a class="button" href={addressOf({ view: 'runs', problem, candidate: latest })}>
              Run…
            </a>
            <button onClick={() => action.perform(() => downloadBundle(latest))}>Bundle</button>
            <button
              class="primary"
              title={`Write this version to ${version.path}`}
              onClick={() => action.perform(() => restore(latest))}
            >
              Restore
            </button>
          </div>
        </header>
        <Standing problem={problem} version={version} />
        <Labels version={version} action={action} />
        <ActionOutcome action={action} />
      </section>
      <Results key={run} subject={{ problem, candidate: run }} />
      <Source run={run} />
    </>
  );
}
