import type { ComponentChildren } from 'preact';
import { Figure, IntervalBar, scaleOf } from '../../../reports/html/client/sections/leaderboard.tsx';
import { NONE } from '../../../reports/text/format.ts';
import type { RankingRowView, RankingView } from '../../../reports/view/ranking.ts';
import type { VersionEntry } from '../../protocol.ts';
import type { Here } from '../place.ts';
import { nameOf, VersionName } from '../version-name.tsx';

interface Row {
  version: VersionEntry;
  ranked: RankingRowView | undefined;
}

interface Column {
  id: string;
  title: string;
  class?: string;
  key: (row: Row) => string | number | null;
  show: (row: Row) => ComponentChildren;
}

/** A narrow window drops these columns first. */
const EXTRA = new Set(['interval', 'total', 'mean', 'bests']);

/** The ranking's figures. Each is a column of the table, and a fact on a version's own page. */
export function figuresOf(ranking: RankingView): Column[] {
  const { range, title } = scaleOf(ranking);
  const column = (
    about: Pick<Column, 'id' | 'title' | 'class'>,
    key: (row: RankingRowView) => number | null,
    show: (row: RankingRowView) => ComponentChildren,
  ): Column => ({
    ...about,
    key: ({ ranked }) => (ranked ? key(ranked) : null),
    show: ({ ranked }) => (ranked ? show(ranked) : <span class="muted">{NONE}</span>),
  });
  return [
    column(
      { id: 'value', title: ranking.name },
      ({ value }) => -value,
      (row) => <Figure row={row} />,
    ),
    column(
      { id: 'scale', title, class: 'text minor' },
      ({ value }) => -value,
      (row) => <IntervalBar row={row} range={range} />,
    ),
    ...ranking.columns.map((about, at) =>
      column(
        { ...about, class: EXTRA.has(about.id) ? 'extra' : 'minor' },
        ({ cells }) => cells[at]?.order ?? null,
        ({ cells }) => <span class={cells[at]?.isBad ? 'loss' : undefined}>{cells[at]?.text}</span>,
      ),
    ),
  ];
}

export function columnsOf(here: Here, ranking: RankingView | undefined): [Column, ...Column[]] {
  return [
    {
      id: 'rank',
      title: '#',
      class: 'text fit',
      key: ({ ranked }) => (ranked ? (ranking?.rows.indexOf(ranked) ?? null) : null),
      show: ({ ranked }) => <span class="muted">{ranked?.place}</span>,
    },
    {
      id: 'name',
      title: 'Version',
      class: 'text name',
      key: ({ version }) => nameOf(version),
      show: ({ version }) => (
        <>
          <VersionName here={here} version={version} />
          {version.whyUnranked && <span class="loss remark whole">Not ranked: {version.whyUnranked}</span>}
          {version.note && (
            <span class="muted remark" title={version.note}>
              {version.note}
            </span>
          )}
        </>
      ),
    },
    ...(ranking ? figuresOf(ranking) : []),
    {
      id: 'date',
      title: 'First run',
      class: 'extra',
      key: ({ version }) => -version.run,
      show: ({ version }) => <span class="muted">{version.date}</span>,
    },
  ];
}
