import type { ComponentChildren, VNode } from 'preact';
import { formatMemory, formatScore, formatTime, NONE } from '../../../text/format.ts';
import type { PageCell, PageComparison, Value } from '../../../view/page.ts';
import { CaseChange, VerdictBadge } from '../parts.tsx';
import { linkTo } from '../route.ts';
import {
  axesOf,
  caseRoute,
  comparedVersions,
  formatValue,
  labelOf,
  leadingVersion,
  versionsInOrder,
  type View,
} from '../view.ts';

const MAX_FEATURES = 6;

export interface Column {
  /** The column's id, which unlike its position is the same whichever pair is compared. */
  id: string;
  name: string;
  /** The version whose values the column shows. */
  owner?: string;
  /** The column is left out on a phone, where it would push the results out of sight. */
  isMinor?: boolean;
  /** What to sort the case at this index by. */
  key(index: number): Value | null;
  show(index: number): ComponentChildren;
}

export function Outcome({ cell, isScored }: { cell: PageCell | null | undefined; isScored: boolean }): VNode {
  if (!cell) return <span class="muted">{NONE}</span>;
  const figure = isScored ? formatScore(cell.score) : formatTime(cell.timeMs);
  return (
    <span title={cell.message}>
      {(cell.verdict !== 'AC' || !isScored) && <VerdictBadge verdict={cell.verdict} />}{' '}
      {!isScored && cell.score !== null && `${formatScore(cell.score)} `}
      {figure !== NONE && <span class={isScored ? undefined : 'time'}>{figure}</span>}
    </span>
  );
}

function versionColumn(view: View, version: number): Column {
  const { versions, isScored } = view.problem;
  const cells = versions[version]?.cells ?? [];
  return {
    id: `version:${labelOf(view, version)}`,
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

function changeColumn(comparison: PageComparison): Column {
  return {
    id: 'change',
    name: 'Change',
    key: (index) => comparison.changes[index] ?? null,
    show: (index) => <CaseChange comparison={comparison} index={index} />,
  };
}

/**
 * Whether to show time and memory. Among several versions that are not compared, there is no one version to show
 * them for.
 */
export function showsUsage({ problem, comparison }: View): boolean {
  return comparison !== undefined || problem.versions.length === 1;
}

/** A pass/fail problem has its times beside the verdicts already. */
function usageColumns(view: View): Column[] {
  const cells = view.problem.versions[leadingVersion(view)]?.cells ?? [];
  const column = (name: string, field: 'timeMs' | 'memoryKiB', format: typeof formatTime): Column => ({
    id: name.toLowerCase(),
    name,
    isMinor: view.comparison !== undefined,
    key: (index) => cells[index]?.[field] ?? null,
    show: (index) => format(cells[index]?.[field] ?? null),
  });
  const memory = column('Memory', 'memoryKiB', formatMemory);
  return view.problem.isScored ? [column('Time', 'timeMs', formatTime), memory] : [memory];
}

export function columnsOf(view: View): Column[] {
  const { problem, comparison } = view;
  const compared = comparedVersions(view);
  const others = versionsInOrder(view).slice(compared.length);
  return [
    {
      id: 'case',
      name: 'Case',
      key: (index) => index,
      show: (index) => <a href={linkTo(caseRoute(view, index))}>{problem.cases[index]}</a>,
    },
    ...axesOf(view)
      .slice(0, MAX_FEATURES)
      .map(({ name, owner, values }): Column => ({
        id: `value:${name}`,
        name,
        owner,
        isMinor: true,
        key: (index) => values[index] ?? null,
        show: (index) => <span class="muted">{formatValue(values[index])}</span>,
      })),
    ...compared.map((version) => versionColumn(view, version)),
    ...(comparison ? [changeColumn(comparison)] : []),
    ...(showsUsage(view) ? usageColumns(view) : []),
    ...others.map((version) => versionColumn(view, version)),
  ];
}
