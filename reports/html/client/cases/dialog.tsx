import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { formatMemory, formatScore, formatTime } from '../../../text/format.ts';
import type { PageCell, NamedValues, PageVersion } from '../../../view/page.ts';
import { useLoaded } from '../blocks.ts';
import { CaseChange, VerdictBadge } from '../parts.tsx';
import { closeCase, go, linkTo } from '../route.ts';
import { caseRoute, comparedVersions, formatValue, versionsInOrder, type View } from '../view.ts';
import { Outcome } from './columns.tsx';
import { Streams } from './evidence.tsx';
import { groupSubset } from './filter.ts';
import { Pictures } from './pictures.tsx';

interface CaseDialogProps {
  view: View;
  index: number;
  /** The version that the address asks for. */
  chosen: string | undefined;
  /** The table's cases in its order, for Previous and Next. */
  listed: number[];
}

/** Prefers a version that failed the case, as that is what the reader came to see, but stays with a compared pair. */
function versionToOpen(view: View, index: number, chosen: string | undefined): number {
  const { versions } = view.problem;
  const verdictOf = (version: number): string | undefined => versions[version]?.cells[index]?.verdict;
  if (verdictOf(Number(chosen))) return Number(chosen);
  const pair = view.comparison ? comparedVersions(view).toReversed().filter(verdictOf) : [];
  const present = pair.length > 0 ? pair : [...versions.keys()].filter(verdictOf);
  // A compile error has nothing to do with this case.
  const ran = present.filter((version) => verdictOf(version) !== 'CE');
  return ran.find((version) => verdictOf(version) !== 'AC') ?? ran[0] ?? present[0] ?? 0;
}

function Facts({
  cell,
  version,
  run,
}: {
  cell: PageCell;
  version: PageVersion;
  run: ComponentChildren;
}): VNode {
  const measured: [string, number | null, string][] = [
    ['score', cell.score, formatScore(cell.score)],
    ['time', cell.timeMs, `${formatTime(cell.timeMs)} of ${formatTime(version.timeLimitMs)}`],
    ['memory', cell.memoryKiB, `${formatMemory(cell.memoryKiB)} of ${formatMemory(version.memoryLimitKiB)}`],
  ];
  const facts: NamedValues = [
    ...measured.flatMap(([name, value, text]): NamedValues => (value === null ? [] : [[name, text]])),
    ...cell.metrics,
    ...cell.data,
  ];
  return (
    <dl class="facts">
      <div>
        <dt>verdict</dt>
        <dd>
          <VerdictBadge verdict={cell.verdict} />
        </dd>
      </div>
      {facts.map(([name, value]) => (
        <div>
          <dt>{name}</dt>
          <dd>{formatValue(value)}</dd>
        </div>
      ))}
      {run && (
        <div>
          <dt>run</dt>
          <dd>{run}</dd>
        </div>
      )}
    </dl>
  );
}

export function CaseDialog({ view, index, chosen, listed }: CaseDialogProps): VNode {
  const { problem, comparison, store } = view;
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.addEventListener('close', closeCase);
    return () => {
      element?.removeEventListener('close', closeCase);
      // After Back it is still open, and only closing it gives the focus back.
      element?.close();
    };
  }, []);
  const loaded = useLoaded(index, store.load);
  const evidence = typeof loaded === 'object' ? loaded : undefined;
  const shown = versionToOpen(view, index, chosen);
  const version = problem.versions[shown];
  const cell = version?.cells[index];
  const run = evidence?.versions[shown]?.run;
  const pair = comparedVersions(view).filter((other) => problem.versions[other]?.cells[index]);
  const sides = pair.includes(shown) ? pair : [shown];
  const about = [
    ...problem.groups.filter(({ cases }) => cases.includes(index)).map(({ name }) => groupSubset(name)),
    ...problem.features.map(({ name, values }) => `${name} ${formatValue(values[index])}`),
  ];
  const step = (name: string, offset: number): VNode => {
    const target = listed[listed.indexOf(index) + offset];
    return (
      // A disabled button would drop the focus.
      <button
        aria-disabled={target === undefined}
        onClick={() => target !== undefined && go({ ...caseRoute(view, target), version: chosen })}
      >
        {name}
      </button>
    );
  };
  return (
    <dialog ref={dialog} aria-label={`Case ${problem.cases[index]}`}>
      <header>
        <h2>{problem.cases[index]}</h2>
        <p class="muted">{about.join(' · ')}</p>
        {step('Previous', -1)}
        {step('Next', 1)}
        <button autofocus onClick={() => dialog.current?.close()}>
          Close
        </button>
      </header>
      <nav aria-label="Versions">
        {versionsInOrder(view).map((other) => {
          const { label, cells } = problem.versions[other] ?? {};
          return (
            cells?.[index] && (
              <a href={linkTo(caseRoute(view, index, other))} aria-current={other === shown}>
                {label} <Outcome cell={cells[index]} isScored={problem.isScored} />
                {other === comparison?.candidate && <CaseChange comparison={comparison} index={index} />}
              </a>
            )
          );
        })}
      </nav>
      {cell && (
        <Facts
          cell={cell}
          version={version}
          run={run && store.addressOfRun ? <a href={store.addressOfRun(run)}>{run}</a> : run}
        />
      )}
      {cell?.message && <p class={`message ${cell.verdict === 'AC' ? 'open' : 'bad'}`}>{cell.message}</p>}
      {cell?.verdict === 'CE' && <pre tabIndex={0}>{version?.buildLog}</pre>}
      {!store.has(index) && (
        <p class="message neutral">
          This case's pictures and outputs are left out, to keep the file small. See them with arbiter show,
          or run it alone with --report.
        </p>
      )}
      {typeof loaded === 'string' && <p class="message bad">{loaded}</p>}
      {store.extras?.(index, sides)}
      {evidence && <Pictures view={view} pictures={evidence.pictures} shown={shown} />}
      {evidence && (
        <Streams view={view} index={index} versions={evidence.versions} shown={shown} sides={sides} />
      )}
    </dialog>
  );
}
