import { type PlotOptions, ruleX, text, tickX } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useCallback } from 'preact/hooks';
import { uniqueBy } from '../../../../common/collections.ts';
import { formatMemory, formatTime } from '../../../text/format.ts';
import type { PageCell, PageVersion } from '../../../view/page.ts';
import { Chart, shortTick } from '../chart.tsx';
import { Card } from '../parts.tsx';
import type { View } from '../view.ts';

const SMALLEST_SHARE = 1e-4;
const SHARES = [SMALLEST_SHARE, 0.001, 0.01, 0.1, 1];
/** Marks closer than this would be drawn on top of each other. */
const MARKS_PER_DECADE = 100;
const MARGIN_RIGHT = 72;
const TICK_WIDTH = 36;

interface Resource {
  name: string;
  used: (cell: PageCell) => number | null;
  limit: (version: PageVersion) => number;
  most: (version: PageVersion) => number | null;
  format: (value: number | null) => string;
}

const RESOURCES: Resource[] = [
  {
    name: 'Time',
    used: ({ timeMs }) => timeMs,
    limit: ({ timeLimitMs }) => timeLimitMs,
    most: ({ longestMs }) => longestMs,
    format: formatTime,
  },
  {
    name: 'Memory',
    used: ({ memoryKiB }) => memoryKiB,
    limit: ({ memoryLimitKiB }) => memoryLimitKiB,
    most: ({ peakKiB }) => peakKiB,
    format: formatMemory,
  },
];

function strips(
  versions: PageVersion[],
  { used, limit, most, format }: Resource,
  width: number,
): PlotOptions {
  const marks = versions.flatMap((version, row) => {
    const amounts = version.cells.flatMap((cell) => (cell && used(cell)) ?? []);
    const shares = amounts.map((amount) => Math.max(amount / limit(version), SMALLEST_SHARE));
    return uniqueBy(shares, (share) => Math.floor(Math.log10(share) * MARKS_PER_DECADE)).map((share) => ({
      row,
      share,
    }));
  });
  const shares = marks.map(({ share }) => share);
  const lowest = SHARES.findLast((share) => share <= Math.min(0.1, ...shares)) ?? SMALLEST_SHARE;
  // Parameters go on a second line.
  const labels = versions.map(({ label }) => label.split(/ (?=\S+=)(.*)/, 2).map(shortTick));
  const marginLeft = 16 + 6.5 * Math.max(...labels.flat().map(({ length }) => length));
  const ticks = SHARES.filter((share) => share >= lowest).toReversed();
  const every = Math.ceil(
    (ticks.length * TICK_WIDTH) / Math.max(TICK_WIDTH, width - marginLeft - MARGIN_RIGHT),
  );
  return {
    height: 48 + 30 * versions.length,
    marginLeft,
    marginRight: MARGIN_RIGHT,
    marginTop: 20,
    x: {
      type: 'log',
      domain: [lowest, Math.max(1, ...shares)],
      label: null,
      grid: true,
      insetLeft: 6,
      ticks: ticks.filter((_, index) => index % every === 0),
      tickFormat: (share: number) => `${share * 100}%`,
    },
    y: {
      type: 'band',
      domain: [...versions.keys()],
      label: null,
      tickSize: 0,
      padding: 0.4,
      tickFormat: (row: number) => labels[row]?.join('\n'),
    },
    marks: [
      ruleX([1], { stroke: 'var(--bad)', strokeDasharray: '4 3' }),
      text(['limit'], { x: () => 1, frameAnchor: 'top', dy: -15, fill: 'var(--bad)' }),
      tickX(marks, {
        x: 'share',
        y: 'row',
        stroke: ({ share }: { share: number }) => (share >= 1 ? 'var(--bad)' : 'var(--good)'),
        strokeOpacity: 0.65,
        strokeWidth: 1.5,
      }),
      text(versions, {
        y: (_, row) => row,
        text: (version: PageVersion) => format(most(version)),
        frameAnchor: 'right',
        textAnchor: 'end',
        dx: MARGIN_RIGHT,
        fontWeight: 600,
      }),
    ],
  };
}

function Usage({ versions, resource }: { versions: PageVersion[]; resource: Resource }): VNode | null {
  const { name, most, limit, format } = resource;
  const draw = useCallback(
    (width: number) =>
      strips(
        versions.filter((version) => most(version) !== null),
        resource,
        width,
      ),
    [versions, resource, most],
  );
  const limits = new Set(versions.filter((version) => most(version) !== null).map(limit));
  if (limits.size === 0) return null;
  return (
    <Card
      title={`${name} against the limit`}
      controls={[...limits].map(format).join(', ')}
      note="A mark for each case, on a log scale, and the most used at the right."
    >
      <Chart label={`${name} as a share of its limit`} draw={draw} />
    </Card>
  );
}

export function Limits({ view }: { view: View }): VNode {
  return (
    <div class="columns">
      {RESOURCES.map((resource) => (
        <Usage versions={view.problem.versions} resource={resource} />
      ))}
    </div>
  );
}
