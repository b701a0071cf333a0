import { dot, type PlotOptions, ruleX, ruleY } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useCallback } from 'preact/hooks';
import { formatChange } from '../../../text/format.ts';
import type { PageCandidate, PageSearch } from '../../../view/page.ts';
import { Chart, shortTick } from '../chart.tsx';
import { Card, Table } from '../parts.tsx';

/** One candidate that failed would flatten all the rest, so the worst are drawn on the lower edge. */
const SHARE_ON_THE_EDGE = 0.1;

function ratingChart({ parameters, candidates }: PageSearch, index: number, width: number): PlotOptions {
  const scale = parameters[index]?.scale;
  const ratings = candidates.map(({ rating }) => rating).toSorted((left, right) => left - right);
  const floor = ratings[Math.floor(ratings.length * SHARE_ON_THE_EDGE)] ?? 0;
  const position = {
    x: ({ values }: PageCandidate) => (scale === 'point' ? values[index] : Number(values[index])),
    y: ({ rating }: PageCandidate) => Math.max(rating, floor),
  };
  const leader = candidates.slice(0, 1);
  const passing = candidates.filter(({ failures }) => failures === 0);
  const failing = candidates.filter(({ failures }) => failures > 0);
  return {
    height: 220,
    marginLeft: 52,
    marginTop: 24,
    marginBottom: 40,
    x: {
      type: scale,
      domain: parameters[index]?.domain,
      label: parameters[index]?.name,
      labelAnchor: 'center',
      labelArrow: 'none',
      inset: 8,
      ticks: scale === 'point' ? undefined : width / 90,
      tickFormat: scale === 'point' ? shortTick : '~g',
    },
    y: {
      label: 'rating',
      labelArrow: 'none',
      grid: true,
      ticks: 5,
      tickSize: 0,
      inset: 8,
      tickFormat: formatChange,
    },
    r: { range: [0, 7] },
    marks: [
      ruleY([0], { stroke: 'var(--muted)' }),
      dot(passing, { ...position, r: 'cases', fill: 'var(--good)', fillOpacity: 0.35 }),
      dot(failing, { ...position, r: 3, symbol: 'times', stroke: 'var(--bad)' }),
      ruleX(leader, { x: position.x, stroke: 'var(--text)', strokeDasharray: '3 3' }),
      dot(leader, { ...position, r: 8, stroke: 'var(--text)', strokeWidth: 2 }),
    ],
  };
}

function Ratings({ search, index }: { search: PageSearch; index: number }): VNode {
  const draw = useCallback((width: number) => ratingChart(search, index, width), [search, index]);
  return <Chart label={`Ratings against ${search.parameters[index]?.name}`} draw={draw} />;
}

function Bins({ bins }: Pick<PageSearch, 'bins'>): VNode | null {
  if (!bins) return null;
  const [columns, ...rows] = bins.table;
  return (
    <Card title="Values by bin" note={bins.caption}>
      <Table columns={columns} textColumns={[0]} rows={rows} />
      {bins.code && <pre tabIndex={0}>{bins.code}</pre>}
    </Card>
  );
}

export function Search({ search }: { search: PageSearch | null }): VNode | null {
  if (!search) return null;
  const [columns, ...rows] = search.leaders;
  return (
    <>
      <Bins bins={search.bins} />
      <Card title="Search" controls={search.summary} note={search.caveat}>
        <div class="columns narrow">
          {search.parameters.map((_, index) => (
            <Ratings search={search} index={index} />
          ))}
        </div>
        <p class="note">
          Each dot is a candidate, larger if it ran more cases. A cross failed a case, and the ring is the
          first in the table. The worst tenth lie on the lower edge.
        </p>
        <Table columns={columns} textColumns={[0]} rows={rows} />
      </Card>
    </>
  );
}
