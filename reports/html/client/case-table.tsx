import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { caseBlock, type Value } from '../page.ts';
import { hasBlock } from './blocks.ts';
import { columnsOf, leadingVersion, showsUsage } from './case-columns.tsx';
import { CaseDialog } from './case-dialog.tsx';
import { compareKeys, matcherFor, subsetsOf } from './case-filter.ts';
import { Card, Choice } from './parts.tsx';
import type { Route } from './route.ts';
import { count, labelOf, type View } from './view.ts';

const FIRST_ROWS = 15;
const MORE_ROWS = 200;

function noteFor(view: View): string {
  const { cases, versions, isScored } = view.problem;
  const kept = cases.filter((_, index) => hasBlock(caseBlock(view.problemIndex, index))).length;
  const notes = [
    versions.length > 1 &&
      showsUsage(view) &&
      `${isScored ? 'Time and memory are those' : 'Memory is that'} of ${labelOf(view, leadingVersion(view))}.`,
    kept < cases.length &&
      `To keep this file small, pictures and outputs are left out for ${count(cases.length - kept, 'case')}. They are kept for the ${count(kept, 'case')} that matter most: failures, the largest changes and the slowest.`,
  ];
  return notes.filter(Boolean).join(' ');
}

export function CaseTable({ view, open }: { view: View; open: Route }): VNode {
  const [query, setQuery] = useState('');
  const [subset, setSubset] = useState(0);
  const [sort, setSort] = useState({ column: 0, direction: 1 });
  const [limit, setLimit] = useState(FIRST_ROWS);
  const { cases, features } = view.problem;
  const columns = useMemo(() => columnsOf(view), [view]);
  const subsets = useMemo(() => subsetsOf(view), [view]);
  const note = useMemo(() => noteFor(view), [view]);
  const listed = useMemo(() => {
    const matches = matcherFor(view, query);
    const key = (index: number): Value | null => columns[sort.column]?.key(index) ?? null;
    return [...cases.keys()]
      .filter((index) => subsets[subset]?.has(index) && matches(index))
      .toSorted((left, right) => compareKeys(key(left), key(right), sort.direction));
  }, [view, cases, columns, subsets, query, subset, sort]);
  const opened = cases.findIndex((name) => name === open.case);
  const sortedAs = sort.direction === 1 ? 'ascending' : 'descending';

  const controls = (
    <>
      <span role="status">{`${listed.length.toLocaleString('en-US')} of ${count(cases.length, 'case')}`}</span>
      <input
        type="search"
        aria-label="Filter cases"
        placeholder={`Name, verdict, message${features[0] ? `, or ${features[0].name} < 20` : ''}`}
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      <Choice label="Show" options={subsets.map(({ name }) => name)} chosen={subset} onChoose={setSubset} />
    </>
  );
  return (
    <Card title="Cases" controls={controls} note={note}>
      <div class="scroll">
        <table class="cases">
          <thead>
            <tr>
              {columns.map(({ name }, column) => (
                <th aria-sort={column === sort.column ? sortedAs : undefined}>
                  <button
                    onClick={() =>
                      setSort({ column, direction: column === sort.column ? -sort.direction : 1 })
                    }
                  >
                    {name}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {listed.slice(0, limit).map((index) => (
              <tr key={index}>
                {columns.map((column) => (
                  <td>{column.show(index)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {listed.length === 0 && <p class="muted">No case matches.</p>}
      {listed.length > limit && (
        <button class="more" onClick={() => setLimit(limit + MORE_ROWS)}>
          Show {Math.min(MORE_ROWS, listed.length - limit)} more
        </button>
      )}
      {opened !== -1 && <CaseDialog view={view} index={opened} chosen={open.version} listed={listed} />}
    </Card>
  );
}
