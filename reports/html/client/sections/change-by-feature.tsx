import { dot, type PlotOptions, pointer, ruleY, tip } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useCallback, useState } from 'preact/hooks';
import { plural } from '../../../../common/text/wording.ts';
import { formatChange } from '../../../text/format.ts';
import type { Axis, PageComparison, PageRegion } from '../../../view/page.ts';
import { filterWord } from '../cases/filter-terms.ts';
import { Chart, shortTick } from '../chart.tsx';
import { Card, Choice, Table, toneOfChange } from '../parts.tsx';
import { linkTo } from '../route.ts';
import { axesOf, caseRoute, filterRoute, formatValue, labelOf, titleOf, type View } from '../view.ts';

const CROWDED = 400;
const TICKS = 6;
const MAX_CATEGORY_TICKS = 12;
// Shape says it too, for those who cannot tell the colours apart.
const OUTCOMES = [
  { sign: 1, fill: 'var(--good)', symbol: 'circle' },
  { sign: 0, fill: 'var(--muted)', symbol: 'square' },
  { sign: -1, fill: 'var(--bad)', symbol: 'triangle' },
] as const;

const VERDICT_CHANGES = ['new failure', 'the same', 'mended'];

function scatter(view: View, { changes, metric }: PageComparison, axis: Axis): PlotOptions {
  const isVerdicts = metric === 'verdicts';
  const describe = (change: number): string =>
    isVerdicts ? (VERDICT_CHANGES[Math.sign(change) + 1] ?? '') : formatChange(change);
  const isNumeric = axis.values.every((value) => typeof value !== 'string');
  const points = changes.flatMap((change, index) => {
    const value = axis.values[index] ?? null;
    return change === null || value === null
      ? []
      : [{ index, change, value: isNumeric ? value : `${value}` }];
  });
  type Point = (typeof points)[number];
  const position = { x: 'value', y: 'change' };
  const isCrowded = points.length > CROWDED;
  const distinct = [...new Set(points.map(({ value }) => value))];
  const hasFewCategories = distinct.length <= MAX_CATEGORY_TICKS;
  // Between a few whole numbers, ticks would name values that cannot occur.
  const isDiscrete = distinct.length <= TICKS && distinct.every(Number.isInteger);
  return {
    height: isVerdicts ? 160 : 280,
    marginLeft: isVerdicts ? 76 : 52,
    marginBottom: 40,
    inset: 8,
    x: {
      label: titleOf(axis),
      labelAnchor: 'center',
      labelArrow: 'none',
      ...(isNumeric
        ? { ticks: isDiscrete ? distinct : TICKS, tickFormat: isDiscrete ? formatValue : undefined }
        : { type: 'point', tickFormat: shortTick, ticks: hasFewCategories ? undefined : [] }),
    },
    y: {
      label: null,
      grid: true,
      ...(isVerdicts ? { domain: [-1, 1], ticks: [-1, 0, 1] } : { ticks: TICKS }),
      tickSize: 0,
      tickFormat: (change: number) => describe(change).replace('.0%', '%'),
    },
    marks: [
      ruleY([0], { stroke: 'var(--muted)' }),
      ...OUTCOMES.map(({ sign, fill, symbol }) =>
        dot(
          points.filter(({ change }) => Math.sign(change) === sign),
          {
            ...position,
            fill,
            symbol,
            r: isCrowded ? 2 : 3.5,
            fillOpacity: isCrowded ? 0.5 : 0.8,
            href: ({ index }: Point) => linkTo(caseRoute(view, index)),
          },
        ),
      ),
      tip(
        points,
        pointer({
          ...position,
          pointerEvents: 'none',
          title: ({ index, change, value }: Point) =>
            `${view.problem.cases[index]}: ${describe(change)}\n${axis.name} = ${formatValue(value)}`,
        }),
      ),
    ],
  };
}

/** The label of a single value is rounded, and leaves text unquoted. */
function filterOf({ feature, label, where }: PageRegion): string {
  const equals = `${feature} == `;
  if (where.startsWith(equals)) return `${filterWord(feature)} = ${filterWord(where.slice(equals.length))}`;
  return label;
}

function Regions({ view, regions }: { view: View; regions: PageRegion[] }): VNode {
  return (
    <Table
      columns={[
        'Where',
        'Cases',
        view.comparison?.metric === 'verdicts' ? 'Change in passes' : 'Change',
        'Interval',
        'Decision',
      ]}
      textColumns={[0, 4]}
      minorColumns={[1, 3]}
      rows={regions.map((region) => {
        const { label, cases, change, sign, interval, decision } = region;
        return [
          <>
            <a class="label" href={linkTo(filterRoute(view, filterOf(region)))}>
              {label}
            </a>
            <small class="beneath muted">{plural(cases, 'case')}</small>
          </>,
          cases,
          <>
            <span class={toneOfChange(sign)}>{change}</span>
            <small class="beneath muted">{interval}</small>
          </>,
          interval,
          interval ? decision : <span class="label muted">too few cases</span>,
        ];
      })}
    />
  );
}

export function ChangeByFeature({ view, comparison }: { view: View; comparison: PageComparison }): VNode {
  const { problem } = view;
  const [name, setName] = useState(problem.groupBy);
  const axes = axesOf(view);
  const chosen = axes.find((axis) => axis.name === name) ?? problem.features.at(-1) ?? axes[0];
  const draw = useCallback(
    () => scatter(view, comparison, chosen ?? { name: 'case', values: problem.cases }),
    [view, comparison, chosen, problem],
  );
  const regions = comparison.regions.filter(({ feature }) => feature === chosen?.name);
  const title = comparison.metric === 'time' ? 'Change in speed per case' : 'Change per case';
  return (
    <Card
      title={title}
      controls={
        chosen && (
          <Choice
            label="Against"
            options={axes.map((axis) => axis.name)}
            chosen={axes.indexOf(chosen)}
            onChoose={(index) => setName(axes[index]?.name ?? null)}
          />
        )
      }
    >
      <p class="legend">
        <span>
          <i class="gain">●</i> {labelOf(view, comparison.candidate)} ahead
        </span>
        <span>
          <i class="loss">▲</i> {labelOf(view, comparison.base)} ahead
        </span>
      </p>
      <Chart label={`${title}, against ${chosen?.name ?? 'case'}`} draw={draw} />
      {regions.length > 0 && <Regions view={view} regions={regions} />}
    </Card>
  );
}
