// The report's own sections, over results that the server holds.
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { CaseTable } from '../../../reports/html/client/cases/table.tsx';
import { amend, useRoute } from '../../../reports/html/client/route.ts';
import { BuildLogs } from '../../../reports/html/client/sections/build-logs.tsx';
import { Comparison } from '../../../reports/html/client/sections/comparison.tsx';
import { Groups } from '../../../reports/html/client/sections/groups.tsx';
import { Leaderboard } from '../../../reports/html/client/sections/leaderboard.tsx';
import { Limits } from '../../../reports/html/client/sections/limits.tsx';
import { Search } from '../../../reports/html/client/sections/search.tsx';
import { Statement } from '../../../reports/html/client/statement.tsx';
import type { CaseStore, View } from '../../../reports/html/client/view.ts';
import type { ResultsView } from '../../protocol.ts';
import { addressFrom, queryOf } from '../place.ts';
import { faultOf, get, type Loaded, useAnswer } from '../requests.ts';
import { within } from '../setting.tsx';
import { Pending } from '../states.tsx';
import { Visualisers } from '../visualisers.tsx';

/** One command's runs, one version, or two. */
type Subject = { problem: string } & Partial<Record<'run' | 'base' | 'candidate' | 'where', string>>;

interface Loading extends Loaded<ResultsView> {
  subject: Subject;
  /** Later runs have added to these results, which are kept because one of their cases is open. */
  isHeld: boolean;
}

/** An open case goes on showing the runs that it was opened with. Its address names the last of them. */
export function useResults(subject: Subject): Loading {
  const route = useRoute();
  const latest = useAnswer('results', subject);
  const upTo = latest.answer?.upTo;
  const opened = route.case === undefined ? undefined : route.upTo;
  const isHeld = opened !== undefined && upTo !== undefined && opened !== `${upTo}`;
  const held = useAnswer('results', isHeld ? { ...subject, upTo: opened } : undefined);
  const shown = useRef<ResultsView>(undefined);
  useLayoutEffect(() => {
    if (route.case !== undefined && !route.upTo && upTo !== undefined) amend({ ...route, upTo: `${upTo}` });
  }, [route, upTo]);
  const isKept = isHeld && `${shown.current?.upTo}` === opened;
  const loaded = isKept ? { answer: shown.current } : isHeld ? held : latest;
  shown.current = loaded.answer;
  return { ...loaded, subject, isHeld };
}

function storeOf(subject: Subject, { page, upTo, hasVisualiser }: ResultsView, isHeld: boolean): CaseStore {
  const about = (index: number): Subject & { upTo: number | undefined; case: string } => ({
    ...subject,
    upTo,
    case: page.problems[0]?.cases[index] ?? '',
  });
  return {
    has: () => true,
    load: (index) => get('evidence', about(index)).catch((error: unknown) => faultOf(error).message),
    addressOf: (index, version, name) => `api/stream${queryOf({ ...about(index), version, name })}`,
    addressOfRun: (run) => addressFrom(subject, { view: 'run', run }),
    extras: (index, versions) => (
      <>
        {isHeld && (
          <p class="message neutral" role="status">
            These are the results up to run {upTo}, and there are later ones.{' '}
            <button
              onClick={() => amend({ case: about(index).case, upTo: '', problem: page.problems[0]?.name })}
            >
              Show the latest
            </button>
          </p>
        )}
        {hasVisualiser && (
          <Visualisers key={`${index} ${versions.join()}`} about={about(index)} versions={versions} />
        )}
      </>
    ),
  };
}

/** `children` stand near the top, before the figures. */
interface ResultsProps {
  loaded: Loading;
  children?: ComponentChildren;
}

function Sections({
  loaded: { subject, isHeld },
  results,
  children,
}: ResultsProps & { results: ResultsView }): VNode {
  const { page } = results;
  const route = useRoute();
  const view = useMemo((): View | undefined => {
    const [problem] = page.problems;
    return (
      problem && {
        problem,
        problemIndex: 0,
        comparison: problem.comparisons[Number(route.comparison)] ?? problem.comparisons[0],
        route: { problem: problem.name, comparison: route.comparison },
        store: storeOf(subject, results, isHeld),
      }
    );
  }, [results, isHeld, route.comparison]);
  const isCommand = subject.run !== undefined;
  return (
    <>
      {route.case !== undefined && !view?.problem.cases.includes(route.case) && (
        <p class="message bad missing" role="alert">
          There is no case named "{route.case}" here. Choose one from the table of cases.
        </p>
      )}
      {page.conclusions.length > 0 && (
        <section class="conclusions" aria-label="Conclusion">
          {page.conclusions.map((conclusion) => (
            <Statement conclusion={within(subject.where, conclusion)} problems={page.problems} />
          ))}
          {isCommand && (
            <p class="note origin">{[...page.origin, ...(view?.problem.conditions ?? [])].join(' · ')}</p>
          )}
        </section>
      )}
      {view && <BuildLogs view={view} />}
      {children}
      {view && (
        <>
          <Search search={page.search} />
          {(isCommand || subject.base !== undefined) && <Leaderboard view={view} />}
          <Groups view={view} />
          <Comparison view={view} said={page.conclusions} />
          <CaseTable view={view} route={route} />
          <Limits view={view} />
        </>
      )}
    </>
  );
}

export function Results({ loaded, children }: ResultsProps): VNode {
  if (loaded.answer)
    return (
      <Sections loaded={loaded} results={loaded.answer}>
        {children}
      </Sections>
    );
  return (
    <>
      <Pending loaded={loaded}>Reading the results…</Pending>
      {loaded.fault && children}
    </>
  );
}
