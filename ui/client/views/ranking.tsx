// Every version, listed at once. The figures follow when the ranking is worked out.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { compareKeys } from '../../../reports/html/client/cases/filter.ts';
import { Card } from '../../../reports/html/client/parts.tsx';
import type { VersionEntry } from '../../protocol.ts';
import { addressFrom, adjust, type Here } from '../place.ts';
import { useAnswer } from '../requests.ts';
import { WhereSetting } from '../setting.tsx';
import { Failure, NoteLines } from '../states.tsx';
import { nameOf } from '../version-name.tsx';
import { Lead } from './lead.tsx';
import type { ViewProps } from './props.ts';
import { columnsOf } from './ranking-columns.tsx';

const ROWS_SHOWN = 50;

function CompareLink({ here, picked }: { here: Here; picked: VersionEntry[] }): VNode {
  const [base, candidate] = picked.map(({ run }) => run).toSorted((left, right) => left - right);
  if (candidate === undefined) return <button disabled>Tick two to compare</button>;
  return (
    <a class="button primary" href={addressFrom(here, { view: 'compare', base, candidate })}>
      Compare these two
    </a>
  );
}

export function Ranking({ here, list }: ViewProps): VNode {
  const { problem, where, find = '' } = here;
  const { answer: ranking, fault, isStale } = useAnswer('ranking', { problem, where });
  const [pickedKeys, setPicked] = useState<string[]>([]);
  const limit = Number(here.limit) || ROWS_SHOWN;
  const columns = columnsOf(here, ranking);
  const sorted = columns.find(({ id }) => id === here.sort) ?? columns[0];
  const sortedAs = here.order === 'descending' ? 'descending' : 'ascending';
  const byKey = new Map(ranking?.rows.map((row) => [row.key, row]));
  const rows = list.versions
    .filter((version) =>
      `${nameOf(version)} ${version.note}`.toLowerCase().includes(find.trim().toLowerCase()),
    )
    .map((version) => ({ version, ranked: byKey.get(version.key) }))
    .toSorted((left, right) =>
      compareKeys(sorted.key(left), sorted.key(right), sortedAs === 'ascending' ? 1 : -1),
    );
  const toggle = (key: string): void =>
    setPicked(
      pickedKeys.includes(key) ? pickedKeys.filter((other) => other !== key) : [...pickedKeys.slice(-1), key],
    );

  const controls = (
    <>
      {!fault && (!ranking || isStale) && <span role="status">Ranking…</span>}
      <input
        type="search"
        aria-label="Find a version"
        placeholder="Name, tag or note"
        value={find}
        onInput={(event) => adjust({ find: event.currentTarget.value })}
      />
      <WhereSetting here={here} list={list} />
      <CompareLink here={here} picked={list.versions.filter(({ key }) => pickedKeys.includes(key))} />
    </>
  );
  return (
    <>
      <Lead here={here} list={list} ranking={ranking} />
      <Card
        title="Ranking"
        controls={controls}
        note={ranking && <NoteLines lines={[...ranking.caveats, ranking.explanation]} />}
      >
        {fault && <Failure fault={fault} />}
        <div class="scroll">
          <table class="cases versions">
            <thead>
              <tr>
                <th class="fit" aria-label="To compare" />
                {columns.map((column) => (
                  <th
                    key={column.id}
                    class={column.class}
                    aria-sort={column === sorted ? sortedAs : undefined}
                  >
                    <button
                      onClick={() =>
                        adjust({
                          sort: column.id,
                          order: column === sorted && sortedAs === 'ascending' ? 'descending' : '',
                        })
                      }
                    >
                      {column.title}
                    </button>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.slice(0, limit).map((row) => (
                <tr key={row.version.key}>
                  <td>
                    <input
                      type="checkbox"
                      aria-label={`Compare ${nameOf(row.version)}`}
                      disabled={!row.version.counts}
                      checked={pickedKeys.includes(row.version.key)}
                      onChange={() => toggle(row.version.key)}
                    />
                  </td>
                  {columns.map((column) => (
                    <td key={column.id} class={column.class}>
                      {column.show(row)}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
        {rows.length === 0 && <p class="muted">No version has that in its name, tags or note.</p>}
        {rows.length > limit && (
          <button class="more" onClick={() => adjust({ limit: rows.length })}>
            Show all {rows.length}
          </button>
        )}
      </Card>
    </>
  );
}
