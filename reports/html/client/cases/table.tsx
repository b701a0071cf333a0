import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { plural } from '../../../../common/text/wording.ts';
import type { Value } from '../../../view/page.ts';
import { Card, Choice, Label } from '../parts.tsx';
import { amend, CASE_LIST_ID, type Listing, type Route } from '../route.ts';
import { labelOf, leadingVersion, type View } from '../view.ts';
import { columnsOf, showsUsage } from './columns.tsx';
import { CaseDialog } from './dialog.tsx';
import { filterWord } from './filter-terms.ts';
import { compareKeys, readFilter, subsetsOf } from './filter.ts';

const FIRST_ROWS = 15;
const MORE_ROWS = 200;

function noteFor(view: View): ComponentChildren {
  const { cases, versions, isScored } = view.problem;
  const kept = cases.filter((_, index) => view.store.has(index)).length;
  const notes = [
    versions.length > 1 && showsUsage(view) && (
      <span class="minor">{`${isScored ? 'Time and memory are those' : 'Memory is that'} of ${labelOf(view, leadingVersion(view))}. `}</span>
    ),
    kept < cases.length &&
      `To keep this file small, pictures and outputs are left out for ${plural(cases.length - kept, 'case')}. They are kept for the ${plural(kept, 'case')} that matter most: failures, the largest changes and the slowest.`,
  ];
  return notes.some(Boolean) && notes;
}

function examplesFor({ problem, comparison }: View): string[] {
  return [
    'WA',
    problem.versions.length > 1 && `${problem.versions[0]?.label} TLE`,
    problem.features[0] && `10 <= ${filterWord(problem.features[0].name)} < 20`,
    comparison ? 'Change < -5%' : 'Time > 100',
  ].filter((example) => typeof example === 'string');
}

export function CaseTable({ view, route }: { view: View; route: Route }): VNode | null {
  const [limit, setLimit] = useState(FIRST_ROWS);
  const { cases, features } = view.problem;
  const query = route.filter ?? '';
  const list = (listing: Listing): void => amend({ ...view.route, ...listing });
  const columns = useMemo(() => columnsOf(view), [view]);
  const subsets = useMemo(() => subsetsOf(view), [view]);
  const note = useMemo(() => noteFor(view), [view]);
  const { matches, mistake } = useMemo(() => readFilter(view, query), [view, query]);
  const subset = Math.max(
    0,
    subsets.findIndex(({ name }) => name === route.show),
  );
  const asked = columns.find(({ id }) => id === route.sort);
  const sorted = asked ?? columns[0];
  const sortedAs = asked && route.order === 'descending' ? 'descending' : 'ascending';
  const listed = useMemo(() => {
    const key = (index: number): Value | null => sorted?.key(index) ?? null;
    return [...cases.keys()]
      .filter((index) => subsets[subset]?.has(index) && matches(index))
      .toSorted((left, right) => compareKeys(key(left), key(right), sortedAs === 'ascending' ? 1 : -1));
  }, [cases, subsets, matches, subset, sorted, sortedAs]);
  const isOtherProblem = (route.problem ?? view.problem.name) !== view.problem.name;
  const opened = isOtherProblem ? -1 : cases.findIndex((name) => name === route.case);
  if (cases.length === 0) return null;

  const controls = (
    <>
      <span role="status">{`${listed.length.toLocaleString('en-US')} of ${plural(cases.length, 'case')}`}</span>
      <input
        type="search"
        aria-label="Filter cases"
        placeholder={`Name, verdict, message${features[0] ? `, or ${features[0].name} < 20` : ''}`}
        value={query}
        onInput={(event) => list({ filter: event.currentTarget.value })}
        aria-invalid={mistake !== undefined}
      />
      <Choice
        label="Show"
        options={subsets.map(({ name }) => name)}
        chosen={subset}
        onChoose={(index) => list({ show: index === 0 ? '' : subsets[index]?.name })}
      />
    </>
  );
  return (
    <Card title="Cases" anchor={CASE_LIST_ID} controls={controls} note={note}>
      {mistake && (
        <p class="message bad" role="alert">
          {mistake}
        </p>
      )}
      <div class="scroll">
        <table class="cases">
          <thead>
            <tr>
              {columns.map(({ id, name, owner, isMinor }) => (
                <th
                  key={id}
                  class={isMinor ? 'minor' : undefined}
                  aria-sort={id === sorted?.id ? sortedAs : undefined}
                >
                  <button
                    onClick={() =>
                      list({
                        sort: id,
                        order: id === sorted?.id && sortedAs === 'ascending' ? 'descending' : '',
                      })
                    }
                  >
                    <Label text={name} />
                    {owner && (
                      <small>
                        {' '}
                        of <Label text={owner} />
                      </small>
                    )}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {listed.slice(0, limit).map((index) => (
              <tr key={index}>
                {columns.map((column) => (
                  <td class={column.isMinor ? 'minor' : undefined}>{column.show(index)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {listed.length === 0 && (
        <p class="muted">
          No case matches. Filter by text from a name or message, or by terms such as{' '}
          {examplesFor(view).map((example) => (
            <>
              <code>{example}</code>,{' '}
            </>
          ))}
          joined by and, or and not.
        </p>
      )}
      {listed.length > limit && (
        <button class="more" onClick={() => setLimit(limit + MORE_ROWS)}>
          Show {Math.min(MORE_ROWS, listed.length - limit)} more
        </button>
      )}
      {opened !== -1 && <CaseDialog view={view} index={opened} chosen={route.version} listed={listed} />}
    </Card>
  );
}
