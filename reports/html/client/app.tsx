import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Page } from '../../view/page.ts';
import { packedCases } from './blocks.ts';
import { CaseTable } from './cases/table.tsx';
import { ThemeButton } from './parts.tsx';
import { linkTo, type Route, useRoute } from './route.ts';
import { BuildLogs } from './sections/build-logs.tsx';
import { Comparison } from './sections/comparison.tsx';
import { Groups } from './sections/groups.tsx';
import { Leaderboard } from './sections/leaderboard.tsx';
import { Limits } from './sections/limits.tsx';
import { Search } from './sections/search.tsx';
import { SourceDiff, useSources } from './sections/source-diff.tsx';
import { Trend } from './sections/trend.tsx';
import { Statement } from './statement.tsx';
import type { View } from './view.ts';

function ProblemHeading({ page, view }: { page: Page; view: View }): VNode {
  return (
    <div class="problem">
      {page.problems.length === 1 ? (
        <h2>{view.problem.name}</h2>
      ) : (
        <nav aria-label="Problems">
          {page.problems.map((problem) => (
            <a href={linkTo({ problem: problem.name })} aria-current={problem === view.problem}>
              {problem.name}
            </a>
          ))}
        </nav>
      )}
      <p class="muted">{view.problem.conditions.join(' · ')}</p>
    </div>
  );
}

function viewOf(
  { problems }: Page,
  name: string | undefined,
  comparison: string | undefined,
): View | undefined {
  const problem = problems.find((other) => other.name === name) ?? problems[0];
  return (
    problem && {
      problem,
      problemIndex: problems.indexOf(problem),
      comparison: problem.comparisons[Number(comparison)] ?? problem.comparisons[0],
      route: { problem: problem.name, comparison },
      store: packedCases(problems.indexOf(problem)),
    }
  );
}

/** An address may come from another report, or be mistyped. */
function missingFrom(view: View | undefined, route: Route): string | undefined {
  if (route.problem !== undefined && route.problem !== view?.problem.name)
    return `This report has no problem named "${route.problem}".`;
  if (route.case !== undefined && !view?.problem.cases.includes(route.case))
    return `This report has no case named "${route.case}". Choose one from the table of cases.`;
  return undefined;
}

function Sections({ page, view, route }: { page: Page; view: View; route: Route }): VNode {
  const changes = <SourceDiff sources={useSources(view.problemIndex)} view={view} route={route} />;
  // An edit explains a change of score, so it stands beside it. The sources of unrelated files come last.
  const isEdit = route.to !== undefined || view.comparison?.isEdit === true;
  return (
    <div class="sections">
      <Search search={page.search} />
      <BuildLogs view={view} />
      <Leaderboard view={view} />
      <Groups view={view} />
      <Comparison view={view} said={page.conclusions}>
        {isEdit && changes}
      </Comparison>
      <CaseTable view={view} route={route} />
      <Limits view={view} />
      <Trend view={view} />
      {!isEdit && changes}
    </div>
  );
}

export function App({ page }: { page: Page }): VNode {
  const route = useRoute();
  const name = route.problem ?? page.problems[0]?.name;
  const view = useMemo(() => viewOf(page, name, route.comparison), [page, name, route.comparison]);
  const missing = missingFrom(view, route);
  return (
    <main>
      <header class="masthead">
        <h1>Arbiter report</h1>
        <p class="muted">{page.origin.join(' · ')}</p>
        <ThemeButton />
      </header>
      {missing && (
        <p class="message bad missing" role="alert">
          {missing}
        </p>
      )}
      <section class="conclusions" aria-label="Conclusion">
        {page.conclusions.map((conclusion) => (
          <Statement conclusion={conclusion} problems={page.problems} />
        ))}
      </section>
      {view && <ProblemHeading page={page} view={view} />}
      {view && <Sections key={view.problemIndex} page={page} view={view} route={route} />}
    </main>
  );
}
