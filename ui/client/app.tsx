import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { ThemeButton } from '../../reports/html/client/parts.tsx';
import { AdviceWording } from '../../reports/html/client/statement.tsx';
import type { VersionsView, WorkspaceView } from '../protocol.ts';
import { ActivityStrip } from './activity/card.tsx';
import { wordingOfPage } from './advice.tsx';
import { useLive } from './live.ts';
import { addressFrom, addressOf, adjust, type Here, type Place, usePlace, visit } from './place.ts';
import { useAnswer } from './requests.ts';
import { Empty, Pending } from './states.tsx';
import { FeatureGrid } from './views/features.tsx';
import { Pair } from './views/pair.tsx';
import { Ranking } from './views/ranking.tsx';
import { RunResults } from './views/run.tsx';
import { Runs } from './views/runs.tsx';
import { Trend } from './views/trend.tsx';
import { Version } from './views/version.tsx';

const TABS = { ranking: 'Ranking', features: 'By feature', trend: 'Trend', compare: 'Compare', runs: 'Runs' };
const PARENT_TABS: Record<string, string> = { version: 'ranking', run: 'runs' };
const VIEWS_OF_VERSIONS = new Map([
  ['ranking', Ranking],
  ['features', FeatureGrid],
  ['trend', Trend],
  ['compare', Pair],
  ['version', Version],
]);

const DISCONNECTED = {
  none: 'The dashboard has stopped, or cannot be reached. Start it again with arbiter ui. This page keeps trying.',
  another: 'The dashboard is no longer at this address. Open the one that arbiter ui printed.',
};

function Connection(): VNode | null {
  const connection = useLive('connection');
  if (connection === 'ours') return null;
  return (
    <p class="message bad missing" role="alert">
      {DISCONNECTED[connection]}
    </p>
  );
}

function TopBar({ workspace, place }: { workspace: WorkspaceView | undefined; place: Place }): VNode {
  const { view = 'ranking', problem } = place;
  const tab = PARENT_TABS[view] ?? view;
  const problems = workspace?.problems ?? [];
  return (
    <header class="top-bar">
      <h1>Arbiter</h1>
      {problems.length > 1 ? (
        <select
          aria-label="Problem"
          value={problem}
          onChange={(event) => visit(addressOf({ view: tab, problem: event.currentTarget.value }))}
        >
          {problems.map((name) => (
            <option value={name}>{name}</option>
          ))}
        </select>
      ) : (
        <span class="problem-name">{problems[0]}</span>
      )}
      <nav aria-label="Views">
        {Object.entries(TABS).map(([name, title]) => (
          <a href={addressFrom(place, { view: name })} aria-current={name === tab}>
            {title}
          </a>
        ))}
      </nav>
      <ThemeButton storage={localStorage} />
    </header>
  );
}

function OfVersions({ here, list }: { here: Here; list: VersionsView }): VNode {
  const View = VIEWS_OF_VERSIONS.get(here.view ?? 'ranking');
  if (!View)
    return (
      <Empty title="There is no such view">
        <p>Choose one at the top of the page.</p>
      </Empty>
    );
  if (list.versions.length > 0) return <View here={here} list={list} />;
  return (
    <Empty title={`No version of ${here.problem} has results yet`}>
      <p>
        Start a run here, or type <code>arbiter run</code> in a terminal. Every version that runs is kept and
        ranked.
      </p>
      <a class="button primary" href={addressFrom(here, { view: 'runs' })}>
        Start a run
      </a>
    </Empty>
  );
}

function OfProblem({ here, workspace }: { here: Here; workspace: WorkspaceView }): VNode {
  const loaded = useAnswer('versions', { problem: here.problem }, `${useLive('edits')} ${useReturns()}`);
  if (here.view === 'run') return <RunResults here={here} versions={loaded.answer?.versions ?? []} />;
  if (!loaded.answer) return <Pending loaded={loaded}>Reading the history…</Pending>;
  if (here.view === 'runs') return <Runs here={here} workspace={workspace} list={loaded.answer} />;
  return <OfVersions here={here} list={loaded.answer} />;
}

function Content({ place, workspace }: { place: Place; workspace: WorkspaceView }): VNode {
  const { problem } = place;
  if (problem === undefined)
    return (
      <Empty title={`There is no problem in ${workspace.name} yet`}>
        <p>
          Add one with <code>arbiter init NAME</code> or <code>arbiter import</code>, and run it. To look
          around first: <code>arbiter init --example knights-and-pawns</code>
        </p>
      </Empty>
    );
  if (workspace.problems.includes(problem))
    return <OfProblem key={problem} here={{ ...place, problem }} workspace={workspace} />;
  return (
    <Empty title={`There is no problem named "${problem}"`}>
      <a href={addressOf({})}>Open the latest problem</a>
    </Empty>
  );
}

/** How often the window has got the focus back. */
function useReturns(): number {
  const [returns, setReturns] = useState(0);
  useLayoutEffect(() => {
    const note = (): void => setReturns((earlier) => earlier + 1);
    addEventListener('focus', note);
    return () => removeEventListener('focus', note);
  }, []);
  return returns;
}

export function App(): VNode {
  const asked = usePlace();
  // The reader may have added a solution or a problem in the editor.
  const loaded = useAnswer('workspace', {}, useReturns());
  const problem = asked.problem ?? loaded.answer?.problems[0];
  const place = { ...asked, problem };
  useLayoutEffect(() => {
    document.title = [problem, 'Arbiter'].filter(Boolean).join(' · ');
    // The problem is written into the address, or the page would change whenever another one is run.
    if (asked.problem !== problem) adjust({ problem });
  }, [asked.problem, problem]);
  return (
    <>
      <TopBar workspace={loaded.answer} place={place} />
      <main class="sections">
        <Connection />
        {place.view !== 'runs' && <ActivityStrip place={place} />}
        {loaded.answer ? (
          <AdviceWording.Provider value={wordingOfPage(loaded.answer, place)}>
            <Content place={place} workspace={loaded.answer} />
          </AdviceWording.Provider>
        ) : (
          <Pending loaded={loaded}>Reading the workspace…</Pending>
        )}
      </main>
    </>
  );
}
