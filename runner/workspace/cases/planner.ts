import { setImmediate } from 'node:timers/promises';
import { nowMs } from '../../../common/async/clock.ts';
import { mapLimited } from '../../../common/async/map-limited.ts';
import type { CaseRef, CasesProgress } from '../../../model/problem/case-ref.ts';
import type { ToolRunner } from '../../programs/tools/toolbox.ts';
import type { Workspace } from '../workspace.ts';
import { type CaseSource, loadCase, type LoadedCase } from './case.ts';

const CASES_BETWEEN_YIELDS = 64;
const PROGRESS_MS = 100;

/** What choosing cases needs of the operation that asks. */
export interface Planner {
  cwd: string;
  workspace: Workspace;
  /** How many cases may be generated at once. */
  jobs: number;
  toolbox: ToolRunner;
  signal: AbortSignal;
  warn: (message: string) => void;
  emit: (event: CasesProgress) => void;
}

/** Maps the cases in parallel, and emits progress at the start, at the end and several times a second between. */
export async function mapWithProgress<T>(
  cases: CaseRef[],
  { jobs, signal, emit }: Planner,
  about: Pick<CasesProgress, 'problem' | 'task' | 'remembered'>,
  map: (ref: CaseRef) => Promise<T>,
): Promise<T[]> {
  const total = about.remembered + cases.length;
  let done = about.remembered;
  let started = 0;
  let toldAt = 0;
  const tell = (): void => {
    toldAt = nowMs();
    emit({ type: 'cases-progress', ...about, done, total });
  };
  tell();
  return mapLimited(cases, jobs, async (ref) => {
    signal.throwIfAborted();
    // Loading may be wholly synchronous, so this lets a cancellation arrive.
    if (++started % CASES_BETWEEN_YIELDS < jobs) await setImmediate();
    const mapped = await map(ref);
    if (++done === total || nowMs() - toldAt >= PROGRESS_MS) tell();
    return mapped;
  });
}

/**
 * Loads each case and keeps only what `map` makes of it, so that the cases are never in memory together.
 * For features, use `readFeatures`: an input that a tester makes has none here.
 */
export function mapCases<T>(
  cases: CaseRef[],
  source: CaseSource,
  planner: Planner,
  map: (loaded: LoadedCase) => T | Promise<T>,
  task: CasesProgress['task'] = 'reading',
): Promise<T[]> {
  return mapWithProgress(cases, planner, { problem: source.rules.name, task, remembered: 0 }, async (ref) =>
    map(await loadCase(ref, source, planner.toolbox, planner.signal)),
  );
}
