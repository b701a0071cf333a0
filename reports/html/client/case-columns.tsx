import type { ComponentChildren, VNode } from 'preact';
import { formatMemory, formatScore, formatTime, NONE } from '../../analysis/format.ts';
import type { Cell, Value } from '../page.ts';
import { Change, VerdictBadge } from './parts.tsx';
import { linkTo } from './route.ts';
import { axesOf, caseRoute, formatValue, labelOf, type View } from './view.ts';

const MAX_FEATURES = 6;

export interface Column {
  name: string;
  /** What to sort the case at this index by. */
  key(index: number): Value | null;
  show(index: number): ComponentChildren;
}

export function Outcome({ cell, isScored }: { cell: Cell | null | undefined; isScored: boolean }): VNode {
  if (!cell) return <span class="muted">{NONE}</span>;
  const figure = isScored ? formatScore(cell.score) : formatTime(cell.timeMs);
  return (
    <span title={cell.message}>
      {(cell.verdict !== 'AC' || !isScored) && <VerdictBadge verdict={cell.verdict} />}{' '}
      {figure !== NONE && figure}
    </span>
  );
}

/** The version that a case opens on, and whose time and memory the table gives. */
export function leadingVersion({ comparison }: View): number {
  return comparison?.candidate ?? 0;
}

function versionColumn(view: View, version: number): Column {
  const { versions, isScored } = view.problem;
  const cells = versions[version]?.cells ?? [];
  return {
    name: labelOf(view, version),
    key(index) {
      const cell = cells[index];
      if (!cell) return null;
      if (cell.verdict !== 'AC') return isScored ? -Number.MAX_VALUE : Number.MAX_VALUE;
      return isScored ? cell.score : cell.timeMs;
    },
    show: (index) => (
      <a class="plain" tabIndex={-1} href={linkTo(caseRoute(view, index, version))}>
        <Outcome cell={cells[index]} isScored={isScored} />
      </a>
    ),
  };
}

function numberColumn(
  name: string,
  key: (index: number) => number | null,
  format: (value: number | null) => ComponentChildren,
): Column {
  return { name, key, show: (index) => format(key(index)) };
}

/** The two that are compared come first, as many versions scroll out of sight. */
export function columnsOf(view: View): Column[] {
  const { problem, comparison } = view;
  const leading = leadingVersion(view);
  const cells = problem.versions[leading]?.cells ?? [];
  const compared = comparison ? [comparison.base, leading] : [leading];
  const others = [...problem.versions.keys()].filter((version) => !compared.includes(version));
  return [
    {
      name: 'Case',
      key: (index) => index,
      show: (index) => <a href={linkTo(caseRoute(view, index))}>{problem.cases[index]}</a>,
    },
    ...axesOf(view)
      .slice(0, MAX_FEATURES)
      .map(({ name, values }): Column => ({
        name,
        key: (index) => values[index] ?? null,
        show: (index) => <span class="muted">{formatValue(values[index])}</span>,
      })),
    ...compared.map((version) => versionColumn(view, version)),
    ...(comparison
      ? [
          numberColumn(
            'Change',
            (index) => comparison.changes[index] ?? null,
            (value) => <Change value={value} />,
          ),
        ]
      : []),
    ...(problem.isScored ? [numberColumn('Time', (index) => cells[index]?.timeMs ?? null, formatTime)] : []),
    numberColumn('Memory', (index) => cells[index]?.memoryKiB ?? null, formatMemory),
    ...others.map((version) => versionColumn(view, version)),
  ];
}
