import type { VNode } from 'preact';
import { NONE } from '../../../text/format.ts';
import type { PageGroupCell } from '../../../view/page.ts';
import { groupSubset } from '../cases/filter.ts';
import { Card, Table } from '../parts.tsx';
import { linkTo } from '../route.ts';
import { labelOf, type View } from '../view.ts';

function GroupCell({ cell }: { cell: PageGroupCell | null | undefined }): VNode {
  if (!cell) return <span class="muted">{NONE}</span>;
  return (
    <>
      <span class={`badge ${cell.tone}`}>{cell.remark}</span> {cell.points}
    </>
  );
}

/** The table has a row for each version, as there are usually more versions than groups. */
export function Groups({ view }: { view: View }): VNode | null {
  const { groups, versions, ranking } = view.problem;
  if (groups.length === 0) return null;
  const order = new Set([
    ...ranking.rows.map(({ label }) => versions.findIndex((version) => version.label === label)),
    ...versions.keys(),
  ]);
  return (
    <Card title="Points by group">
      <Table
        columns={[
          'Solution',
          'Points',
          ...groups.map(({ name }) => (
            <a href={linkTo({ ...view.route, filter: '', show: groupSubset(name) })}>{name}</a>
          )),
        ]}
        textColumns={[0]}
        rows={[...order].map((version) => [
          <b>{labelOf(view, version)}</b>,
          <b>{versions[version]?.points}</b>,
          ...groups.map(({ cells }) => <GroupCell cell={cells[version]} />),
        ])}
      />
    </Card>
  );
}
