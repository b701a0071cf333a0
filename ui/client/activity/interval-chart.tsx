import { areaY, dot, lineY, type PlotOptions, ruleY } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useCallback } from 'preact/hooks';
import { Chart } from '../../../reports/html/client/chart.tsx';
import type { ActivityComparison, Look } from '../../../reports/progress/activity.ts';
import { formatChange } from '../../../reports/text/format.ts';

/** The first intervals are so wide that they would flatten the rest. */
const REACH = 4;

function narrowing(looks: Look[], colour: string): PlotOptions {
  const { gain = 0, interval: [low, high] = [0, 0] } = looks.at(-1) ?? {};
  const reach = (REACH * (high - low)) / 2 || Math.abs(gain) / 2 || 0.01;
  const ends = looks.flatMap(({ interval }) => interval);
  const domain = [Math.max(gain - reach, Math.min(...ends)), Math.min(gain + reach, Math.max(...ends))];
  return {
    height: 190,
    marginLeft: 52,
    marginBottom: 36,
    marginTop: 8,
    x: {
      label: 'pairs of results',
      labelAnchor: 'center',
      labelArrow: 'none',
      ticks: 5,
      tickFormat: (pairs: number) => (pairs % 1 ? '' : `${pairs}`),
    },
    y: {
      label: null,
      domain: [Math.min(0, ...domain), Math.max(0, ...domain)],
      nice: true,
      grid: true,
      ticks: 4,
      tickSize: 0,
      tickFormat: (change: number) => formatChange(change).replace('.0%', '%'),
    },
    marks: [
      areaY(looks, {
        x: 'pairs',
        y1: ({ interval }: Look) => interval[0],
        y2: ({ interval }: Look) => interval[1],
        fill: colour,
        fillOpacity: 0.18,
        clip: true,
      }),
      ruleY([0], { stroke: 'var(--muted)' }),
      lineY(looks, { x: 'pairs', y: 'gain', stroke: colour, strokeWidth: 2, clip: true }),
      dot(looks.slice(-1), { x: 'pairs', y: 'gain', fill: colour, r: 4 }),
    ],
  };
}

export function IntervalChart({
  comparison: { looks, decision },
}: {
  comparison: ActivityComparison;
}): VNode | null {
  const colour = `var(--${decision === 'better' ? 'good' : decision === 'worse' ? 'bad' : 'open'})`;
  // Every update brings a new array, and few bring a new look.
  const draw = useCallback(() => narrowing(looks, colour), [looks.at(-1)?.pairs, colour]);
  return looks.length < 2 ? null : (
    <Chart label="The change and its interval, as pairs come in" draw={draw} />
  );
}
