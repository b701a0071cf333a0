import { dot, type DotOptions, line, type PlotOptions, text } from '@observablehq/plot';
import type { ComponentChildren, VNode } from 'preact';
import { useCallback, useState } from 'preact/hooks';
import { largest, smallest } from '../../../../common/collections.ts';
import { formatRelative } from '../../../text/format.ts';
import type { TrendChart, TrendRow } from '../../../view/trend.ts';
import { Chart } from '../chart.tsx';
import { Card, Choice, Table } from '../parts.tsx';
import { linkTo } from '../route.ts';
import type { View } from '../view.ts';
import { endsShown } from './leaderboard.tsx';

const TICK_WIDTH = 80;
const MARGIN_LEFT = 52;
const LABEL_WIDTH = 20;
/** The scale reaches at least this far below the best run, if any run lies there. */
const LEAST_REACH = 0.15;
const LEAST_SPAN = 0.0001;
/** How far below the scale a weaker run is drawn, as a share of the scale. */
const DROP = 0.2;

const LEGEND =
  'A line joins runs on the same cases, parameters and limits. A regression (▼) is judged against the version before, on the cases that both ran, and leads to its edit. A point below the scale is far behind the rest, and a cross has no score.';

const MEASURES = {
  score: { title: 'Score', axis: 'relative score' },
  points: { title: 'Points', axis: 'points' },
  passes: { title: 'Passes', axis: 'cases passed' },
};

function plotOf(
  { rows: all, series, measure, linksOf }: Pick<TrendCardProps, 'rows' | 'series' | 'measure' | 'linksOf'>,
  width: number,
): PlotOptions {
  // A stored version that ran again on a few other cases, as in a race, says nothing about the edits around it.
  const points = all.filter(
    ({ results, isRerun, shared }) =>
      results > 0 && !(measure === 'score' && isRerun && shared.relative === null),
  );
  // A run with no score at all would flatten the others, and draw a slope that says nothing. It lies on the lower edge.
  const hasValue = ({ compiled, passed }: TrendRow): boolean =>
    compiled && (measure !== 'score' || passed > 0);
  const [valued, scoreless] = [points.filter(hasValue), points.filter((point) => !hasValue(point))];
  const valueOf = ({ shared, relative, passed, results }: TrendRow): number =>
    measure === 'passes' ? passed / results : (shared.relative ?? relative ?? 0);
  const bestFirst = valued.map(valueOf).toSorted((left, right) => right - left);
  const ends =
    measure === 'score'
      ? endsShown(
          bestFirst.map((value) => ({ value, interval: null })),
          LEAST_REACH,
        )
      : [];
  const high = largest(ends) ?? 1;
  const low = Math.min(smallest(ends) ?? 0, high - LEAST_SPAN);
  const offScale = valued.filter((point) => valueOf(point) < low);
  const position = {
    x: 'run',
    y: (point: TrendRow) => (offScale.includes(point) ? low - DROP * (high - low) : valueOf(point)),
  };
  const painted = (colour: string): DotOptions => ({
    stroke: colour,
    fill: ({ shared }: TrendRow) =>
      measure === 'score' && shared.relative === null ? 'var(--surface)' : colour,
  });
  const marker = {
    ...position,
    title: ({ run, version, plain }: TrendRow) =>
      [`${version}, run ${run}`, plain.step, plain.notes].filter(Boolean).join('\n'),
    href: (point: TrendRow) => linksOf(point).step ?? linksOf(point).version,
  };
  const regressions = valued.filter(({ isRegression }) => isRegression);
  const every = Math.ceil((points.length * TICK_WIDTH) / (width - MARGIN_LEFT));
  return {
    height: 240,
    marginLeft: MARGIN_LEFT,
    marginTop: 28,
    marginBottom: 44,
    x: {
      type: 'point',
      domain: points.map(({ run }) => run),
      label: null,
      ticks: points.filter((_, index) => index % every === 0).map(({ run }) => run),
      tickFormat: (run: number) => `${points.find((point) => point.run === run)?.version}\nrun ${run}`,
    },
    y: {
      label: MEASURES[measure].axis,
      labelArrow: 'none',
      domain: [low, high],
      grid: true,
      nice: offScale.length === 0,
      ticks: 5,
      tickSize: 0,
      insetBottom: scoreless.length + offScale.length > 0 ? 48 : 24,
      tickFormat: (share: number) => `${Number((share * 100).toFixed(3))}%`,
    },
    marks: [
      line(valued, {
        ...position,
        z: ({ run }: TrendRow) => series[run],
        stroke: 'var(--good)',
        strokeWidth: 2,
      }),
      dot(
        valued.filter(({ isRegression }) => !isRegression),
        { ...marker, ...painted('var(--good)'), r: 4 },
      ),
      dot(scoreless, {
        ...marker,
        y: undefined,
        frameAnchor: 'bottom',
        dy: -7,
        r: 5,
        symbol: 'times',
        stroke: 'var(--bad)',
        strokeWidth: 2.5,
      }),
      dot(regressions, { ...marker, ...painted('var(--bad)'), r: 6, symbol: 'triangle', rotate: 180 }),
      text(every > 1 ? [] : scoreless, {
        x: 'run',
        frameAnchor: 'bottom',
        dy: -16,
        text: ({ compiled, isRegression }: TrendRow) =>
          compiled ? (isRegression ? 'regression' : '') : 'CE',
        fill: 'var(--bad)',
        fontWeight: 600,
      }),
      // Words would run into each other where the points are close.
      text(every > 1 ? [] : regressions.filter((point) => !offScale.includes(point)), {
        ...position,
        text: () => 'regression',
        dy: 20,
        fill: 'var(--bad)',
        fontWeight: 600,
      }),
      text(points.length * LABEL_WIDTH > width - MARGIN_LEFT ? [] : offScale, {
        ...position,
        text: (point: TrendRow) => `${Math.round(100 * valueOf(point))}%`,
        dy: 16,
        fill: 'var(--muted)',
      }),
    ],
  };
}

function versionsIn(points: TrendRow[]): number {
  return new Set(points.map(({ version }) => version)).size;
}

interface TrendCardProps extends TrendChart {
  controls?: ComponentChildren;
  /** Which cases the figures are of, if not of all. */
  where?: string | undefined;
  /** Where a point's cells lead. */
  linksOf: (point: TrendRow) => Partial<Record<'run' | 'version' | 'step', string>>;
}

export function TrendCard({
  solution,
  rows: points,
  series,
  measure,
  note,
  score,
  controls,
  where,
  linksOf,
}: TrendCardProps): VNode {
  const draw = useCallback(
    (width: number) => plotOf({ rows: points, series, measure, linksOf }, width),
    [points, measure],
  );
  const linked = (
    point: TrendRow,
    cell: 'run' | 'version' | 'step',
    content: ComponentChildren,
  ): ComponentChildren => (linksOf(point)[cell] ? <a href={linksOf(point)[cell]}>{content}</a> : content);
  const hasTrend = versionsIn(points) > 1;
  const scored = (cell: ComponentChildren): ComponentChildren[] => (measure === 'passes' ? [] : [cell]);
  return (
    <Card
      title={`${MEASURES[measure].title} across versions${where ? `, where ${where}` : ''}`}
      controls={controls}
      note={[
        score.caption,
        note &&
          `${note}${hasTrend ? ' Such a run is a hollow point, on its own cases, or none if it repeats a stored version.' : ''}`,
        hasTrend ? LEGEND : 'It has one version so far. Edit it and run it again to see a trend.',
      ].join(' ')}
    >
      {hasTrend && <Chart label={`The runs of ${solution}`} draw={draw} />}
      <Table
        columns={[
          'Run',
          'Version',
          'Against the version before',
          'Notes',
          'Passed',
          ...scored(measure === 'score' ? <span class="label">{score.title}</span> : 'Points'),
          'Date',
        ]}
        textColumns={[0, 1, 2, 3]}
        minorColumns={measure === 'passes' ? [3, 5] : [3, 4, 6]}
        rows={points.toReversed().map((point) => [
          linked(point, 'run', point.run),
          linked(point, 'version', <code>{point.version}</code>),
          <>
            {linked(
              point,
              'step',
              <span class={point.isRegression || !point.compiled ? 'label loss' : 'label'}>
                {point.plain.step}
              </span>,
            )}
            <small class="beneath muted label">{point.plain.notes}</small>
          </>,
          <span class="muted wrap">{point.plain.notes}</span>,
          `${point.passed}/${point.results}`,
          ...scored(measure === 'score' ? formatRelative(point.shared.relative) : point.points),
          <span class="muted">{point.date}</span>,
        ])}
      />
    </Card>
  );
}

/** The link to an edit's diff, which also chooses its comparison if the report has it. */
function linkToEdit({ problem, route }: View, { base, version }: TrendRow): string | undefined {
  if (!base) return undefined;
  const idOf = (index: number): string | undefined => problem.versions[index]?.id;
  const index = problem.comparisons.findIndex(
    (pair) => idOf(pair.base) === base.version && idOf(pair.candidate) === version,
  );
  return linkTo({
    problem: route.problem,
    comparison: index === -1 ? undefined : `${index}`,
    from: base.version,
    to: version,
  });
}

export function Trend({ view }: { view: View }): VNode | null {
  const { trends } = view.problem;
  const lengths = trends.map(({ rows }) => versionsIn(rows));
  const [chosen, setChosen] = useState(lengths.indexOf(Math.max(...lengths)));
  const trend = trends[chosen];
  if (!trend?.rows.length) return null;
  const options = trends.map(({ solution }) => solution);
  return (
    <TrendCard
      {...trend}
      linksOf={(point) => ({ step: linkToEdit(view, point) })}
      controls={<Choice label="Solution" options={options} chosen={chosen} onChoose={setChosen} />}
    />
  );
}
