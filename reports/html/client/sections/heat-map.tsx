import { cell, type PlotOptions, text } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useCallback, useState } from 'preact/hooks';
import { clamp, mean } from '../../../../analysis/statistics/numbers.ts';
import { groupBy, largest } from '../../../../common/collections.ts';
import { plural } from '../../../../common/text/wording.ts';
import { formatChange } from '../../../text/format.ts';
import type { Axis, PageComparison } from '../../../view/page.ts';
import { Chart, shortTick } from '../chart.tsx';
import { Card, Choice } from '../parts.tsx';
import { linkTo } from '../route.ts';
import { axesOf, filterRoute, labelOf, titleOf, type View } from '../view.ts';
import { binsOf } from './bins.ts';

const CASES_PER_TILE = 4;
/** A stronger tint would make the text on a tile hard to read. */
const STRONGEST_TINT = 55;

function heatMap(
  view: View,
  { changes }: PageComparison,
  across: Axis,
  up: Axis,
  width: number,
): PlotOptions {
  const wanted = clamp(Math.floor(Math.sqrt(changes.length / CASES_PER_TILE)), 2, width < 440 ? 4 : 6);
  const [columns, rows] = [binsOf(across, wanted), binsOf(up, wanted)];
  const placed = changes.flatMap((change, index) => {
    const [x, y] = [columns.labelOf(across.values[index]), rows.labelOf(up.values[index])];
    return change === null || x === undefined || y === undefined ? [] : [{ x, y, change }];
  });
  const tiles = [...groupBy(placed, ({ x, y }) => `${x}\n${y}`).values()].map((members) => ({
    ...members[0],
    change: mean(members.map(({ change }) => change)),
    cases: plural(members.length, 'case'),
  }));
  type Tile = (typeof tiles)[number];
  const strongest = largest(tiles.map(({ change }) => Math.abs(change))) || 1;
  const tint = ({ change }: Tile): string =>
    `color-mix(in oklab, var(--${change < 0 ? 'bad' : 'good'}) ${(STRONGEST_TINT * Math.abs(change)) / strongest}%, var(--tile))`;
  const href = ({ x, y }: Tile): string =>
    linkTo(filterRoute(view, `${columns.filterOf(x)} and ${rows.filterOf(y)}`));
  const axis = { tickSize: 0, tickFormat: shortTick, padding: 0.04, type: 'band' } as const;
  return {
    height: 440,
    marginLeft: 88,
    marginRight: 0,
    marginTop: 0,
    marginBottom: 40,
    x: { ...axis, label: titleOf(across), domain: columns.labels },
    y: { ...axis, label: titleOf(up), domain: rows.labels.toReversed() },
    color: { type: 'identity' },
    marks: [
      cell(tiles, { x: 'x', y: 'y', fill: tint, rx: 4, href }),
      text(tiles, {
        x: 'x',
        y: 'y',
        text: ({ change }: Tile) => formatChange(change),
        dy: -7,
        fontWeight: 600,
        fontSize: 13,
        pointerEvents: 'none',
      }),
      text(tiles, { x: 'x', y: 'y', text: 'cases', dy: 9, fontSize: 11, pointerEvents: 'none' }),
    ],
  };
}

export function HeatMap({ view, comparison }: { view: View; comparison: PageComparison }): VNode {
  const axes = axesOf(view);
  const [acrossChoice, setAcross] = useState(Math.max(1, view.problem.features.length - 1));
  const [upChoice, setUp] = useState(0);
  // Another comparison may have fewer [DATA] values.
  const [across, up] = [Math.min(acrossChoice, axes.length - 1), Math.min(upChoice, axes.length - 1)];
  const [acrossAxis, upAxis] = [axes[across], axes[up]];
  const draw = useCallback(
    (width: number) => (acrossAxis && upAxis ? heatMap(view, comparison, acrossAxis, upAxis, width) : {}),
    [view, comparison, acrossAxis, upAxis],
  );
  const options = axes.map(({ name }) => name);
  return (
    <Card
      title="Where it wins"
      controls={
        <>
          <Choice label="Across" options={options} chosen={across} onChoose={setAcross} />
          <Choice label="Up" options={options} chosen={up} onChoose={setUp} />
        </>
      }
      note={`The mean change of ${labelOf(view, comparison.candidate)} in each tile. Tiles are not tested: one with few cases may be luck. Click one to list its cases.`}
    >
      <Chart label={`Mean change by ${acrossAxis?.name} and ${upAxis?.name}`} draw={draw} />
    </Card>
  );
}
