import type { ComponentChildren } from 'preact';
import { formatScore, NONE } from '../../text/format.ts';
import type { Axis, CaseEvidence, PageComparison, PageProblem, Value } from '../../view/page.ts';
import type { Route } from './route.ts';

/** Where a case's outputs and pictures come from: the report's own file, or a dashboard's server. */
export interface CaseStore {
  has: (index: number) => boolean;
  /** Loads a case's evidence, or says in words why it could not. */
  load: (index: number) => Promise<CaseEvidence | string | undefined>;
  /** The address of a whole stream, of which the evidence has only a part. */
  addressOf?: (index: number, version: number, stream: string) => string;
  /** The address of a run's own page. */
  addressOfRun?: (run: number) => string;
  /** What is shown beside the pictures of those versions. */
  extras?: (index: number, versions: number[]) => ComponentChildren;
}

/** What the reader has chosen to look at, which every section is drawn from. */
export interface View {
  problem: PageProblem;
  problemIndex: number;
  comparison: PageComparison | undefined;
  /** The address of this view with no case open. */
  route: Route;
  store: CaseStore;
}

export function labelOf({ problem }: View, version: number): string {
  return problem.versions[version]?.label ?? '';
}

/** A version has often run a case more than once, so what is shown of it names its run. */
export function labelWithRun(view: View, version: number, evidence: CaseEvidence['versions']): string {
  const run = evidence[version]?.run;
  return labelOf(view, version) + (run === undefined ? '' : `, run ${run}`);
}

/** The version that a case opens on, and whose time and memory the table gives. */
export function leadingVersion({ comparison }: View): number {
  return comparison?.candidate ?? 0;
}

export function comparedVersions({ comparison }: View): number[] {
  return comparison ? [comparison.base, comparison.candidate] : [0];
}

/** The order of columns, tabs and pictures. The compared versions come first, as many others scroll out of sight. */
export function versionsInOrder(view: View): number[] {
  return [...new Set([...comparedVersions(view), ...view.problem.versions.keys()])];
}

export function titleOf({ name, owner }: Axis): string {
  return owner === undefined ? name : `${name} of ${owner}`;
}

export function axesOf({ problem, comparison }: View): Axis[] {
  return [...problem.features, ...(comparison?.data ?? [])];
}

export function caseRoute({ problem, route }: View, index: number, version?: number): Route {
  return { ...route, case: problem.cases[index], version: version?.toString() };
}

/** The subset of the cases that both sides of the comparison have run. */
export const COMPARED = 'compared';

/** The table with just the compared cases that pass `filter`, which are those that a region or a tile counts. */
export function filterRoute({ route }: View, filter: string): Route {
  return { ...route, filter, show: COMPARED };
}

export function formatValue(value: Value | null | undefined): string {
  return typeof value === 'number' ? formatScore(value) : (value ?? NONE);
}
