// The report's own sections, over results that the server holds.
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { CaseTable } from '../../../reports/html/client/cases/table.tsx';
import { useRoute } from '../../../reports/html/client/route.ts';
import { Comparison } from '../../../reports/html/client/sections/comparison.tsx';
import { Groups } from '../../../reports/html/client/sections/groups.tsx';
import { Leaderboard } from '../../../reports/html/client/sections/leaderboard.tsx';
import { Limits } from '../../../reports/html/client/sections/limits.tsx';
import { Search } from '../../../reports/html/client/sections/search.tsx';
import { Statement } from '../../../reports/html/client/statement.tsx';
import type { CaseStore, View } from '../../../reports/html/client/view.ts';
import type { ResultsView } from '../../protocol.ts';
import { queryOf } from '../place.ts';
import { faultOf, get, useAnswer } from '../requests.ts';
import { Pending } from '../states.tsx';
import { Visualisers } from '../visualisers.tsx';

/** One command's runs, one version, or two. */
type ResultsChoice = { problem: string } & Partial<Record<'run' | 'base' | 'candidate', string>>;

function storeOf(subject: ResultsChoice, { page, hasVisualiser }: ResultsView): CaseStore {
  const about = (index: number): ResultsChoice & { case: string } => ({
    ...subject,
    case: page.problems[0]?.cases[index] ?? '',
  });
  return {
    has: () => true,
    load: (index) => get('evidence', about(index)).catch((error: unknown) => faultOf(error).message),
    addressOf: (index, version, name) => `api/stream${queryOf({ ...about(index), version, name })}`,
    extras: (index, versions) =>
      hasVisualiser && (
        <Visualisers key={`${index} ${versions.join()}`} about={about(index)} versions={versions} />
      ),
  };
}

function Sections({ subject, results }: { subject: ResultsChoice; results: ResultsView }): VNode {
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
        store: storeOf(subject, results),
      }
    );
  }, [results, route.comparison]);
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
            <Statement conclusion={conclusion} problems={page.problems} />
          ))}
          {isCommand && (
            <p class="note origin">{[...page.origin, ...(view?.problem.conditions ?? [])].join(' · ')}</p>
          )}
        </section>
      )}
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

export function Results({ subject }: { subject: ResultsChoice }): VNode {
  const loaded = useAnswer('results', subject);
  if (!loaded.answer) return <Pending loaded={loaded}>Reading the results…</Pending>;
  return <Sections subject={subject} results={loaded.answer} />;
}
