import type { VNode } from 'preact';
import type { Interval } from '../../../../analysis/statistics/decision.ts';
import { largest, smallest } from '../../../../common/collections.ts';
import { plural } from '../../../../common/text/wording.ts';
import { formatRelative } from '../../../text/format.ts';
import type { PageProblem } from '../../../view/page.ts';
import type { RankingRowView } from '../../../view/ranking.ts';
import { Card, Label, Table } from '../parts.tsx';
import { type View } from '../view.ts';

type Estimate = Pick<RankingRowView, 'value' | 'interval'>;

/** A scale reaches this many times as far below the leader as the middle row is, and at least `LEAST_REACH`. */
const REACH = 3;
const LEAST_REACH = 0.05;

/** The values and the ends of intervals to show. Rows far below the rest would hide the leaders' intervals. */
export function endsShown(rows: Estimate[], leastReach = LEAST_REACH): number[] {
  const scored = rows.filter(({ value }) => value > 0);
  const [top = 0, middle = 0] = [scored[0]?.value, scored[Math.floor((scored.length - 1) / 2)]?.value];
  const limit = top - Math.max(leastReach, REACH * (top - middle));
  return scored.flatMap(({ value, interval }, place) =>
    [value, ...(interval ?? [])].filter((end) => place < 2 || end >= limit),
  );
}

export function scaleOf({
  rows,
  measure,
}: {
  rows: Estimate[];
  measure: PageProblem['ranking']['measure'];
}): { range: Interval; title: string } {
  const ends = measure === 'score' ? endsShown(rows) : [];
  const high = Math.ceil(100 * (largest(ends) ?? 1));
  const low = Math.min(Math.floor(100 * (smallest(ends) ?? 0)), high - 1);
  return { range: [low / 100, high / 100], title: `Scale: ${low}% to ${high}%` };
}

export function IntervalBar({ row, range: [low, high] }: { row: Estimate; range: Interval }): VNode {
  const at = (value: number): string => `${(100 * Math.max(0, value - low)) / (high - low)}%`;
  return (
    <svg class="interval" aria-hidden="true">
      <line class="track" x1="0" x2="100%" y1="50%" y2="50%" />
      {row.interval && row.interval[1] > low && (
        <line class="reach" x1={at(row.interval[0])} x2={at(row.interval[1])} y1="50%" y2="50%" />
      )}
      {row.value < low ? (
        <path class="beyond" d="M3 4l-6 5 6 5" />
      ) : (
        <circle cx={at(row.value)} cy="50%" r="4.5" />
      )}
    </svg>
  );
}

/** Where its own column has no room, the interval stands beneath the figure. */
export function Figure({ row: { figure, interval } }: { row: RankingRowView }): VNode {
  return (
    <>
      <b>{figure}</b>
      {interval && <small class="beneath muted">{interval.map(formatRelative).join(' to ')}</small>}
    </>
  );
}

export function Leaderboard({ view }: { view: View }): VNode | null {
  const { rows, cases, measure, name, explanation, columns } = view.problem.ranking;
  if (rows.length === 0) return null;
  const { range, title } = scaleOf({ rows, measure });

  return (
    <Card title="Leaderboard" controls={`on ${plural(cases, 'case')}`} note={explanation}>
      <Table
        columns={['#', 'Solution', name, title, ...columns.map((column) => column.title)]}
        textColumns={[0, 1, 3]}
        minorColumns={[
          3,
          ...columns.flatMap(({ id }, at) =>
            id === 'failures' && rows.some(({ cells }) => cells[at]?.isBad) ? [] : 4 + at,
          ),
        ]}
        rows={rows.map((row) => [
          <span class="muted">{row.place}</span>,
          <span class="label">
            <b>
              <Label text={row.label} />
            </b>{' '}
            {!row.label.includes(row.version) && <code class="muted">{row.version}</code>}
          </span>,
          <Figure row={row} />,
          <IntervalBar row={row} range={range} />,
          ...row.cells.map(({ text, isBad }) => (isBad ? <span class="loss">{text}</span> : text)),
        ])}
      />
    </Card>
  );
}
