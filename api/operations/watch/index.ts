// Repeats an operation on every save, cancelling the one under way.
import { setTimeout } from 'node:timers/promises';
import { whenAborted } from '../../../common/async/when-aborted.ts';
import { FileWatcher, type WatchTarget } from '../../../runner/system/file-watcher.ts';
import type { Entry } from '../../../runner/workspace/solutions/entry.ts';
import type { ScopeSetup } from '../../scope/scope.ts';
import { plannedTargets, type WatchedOptions } from './dependencies.ts';

// An editor may save in several steps.
const SETTLE_MS = 60;

export { likelyTargets } from './dependencies.ts';

/** Yields the controls for each round's operations. Their signal aborts at the next save. */
export async function* watchRounds(
  root: string,
  likely: WatchTarget[],
  options: WatchedOptions,
  signal: AbortSignal,
): AsyncGenerator<Pick<ScopeSetup, 'signal' | 'onPlanned'>> {
  // The targets of the last plan that could be made.
  let planned: WatchTarget[] = [];
  while (!signal.aborted) {
    const saved = new AbortController();
    const watcher = new FileWatcher(() => saved.abort());
    const onPlanned = (entries: Entry[]): void => {
      planned = entries.flatMap((entry) => plannedTargets(root, entry, options));
      for (const target of planned) watcher.add(target);
    };
    const roundSignal = AbortSignal.any([saved.signal, signal]);
    try {
      for (const target of [...likely, ...planned]) watcher.add(target);
      yield { signal: roundSignal, onPlanned };
      await whenAborted(roundSignal);
    } finally {
      watcher.close();
    }
    await setTimeout(SETTLE_MS);
  }
}
