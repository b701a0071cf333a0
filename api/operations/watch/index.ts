// Repeats an operation on every save, cancelling the one under way.
import { setTimeout } from 'node:timers/promises';
import { whenAborted } from '../../../common/async/when-aborted.ts';
import { FileWatcher, type WatchTarget } from '../../../runner/system/file-watcher.ts';
import type { Entry } from '../../../runner/workspace/solutions/entry.ts';
import { checkOptions } from '../../options/check-options.ts';
import type { Core, CoreControls } from '../../session/core.ts';
import type { CompareOptions, RunOptions } from '../../types/options.ts';
import { likelyTargets, plannedTargets } from './dependencies.ts';

// An editor may save in several steps.
const SETTLE_MS = 60;

export interface WatchRound {
  /** To be given to each operation of the round. Its signal aborts at the next save. */
  controls: CoreControls & { signal: AbortSignal };
}

/** Yields at once, and then after each save that follows, until `signal` aborts. */
export async function* watchRounds(
  core: Core,
  given: RunOptions | CompareOptions,
  signal: AbortSignal,
): AsyncGenerator<WatchRound> {
  const options = checkOptions<RunOptions>(given);
  const { root, likely } = await core.inspect((scope) => ({
    root: scope.workspace.root,
    likely: likelyTargets(scope, options),
  }));
  // Those of the last plan that could be made.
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
      yield { controls: { signal: roundSignal, onPlanned } };
      await whenAborted(roundSignal);
    } finally {
      watcher.close();
    }
    await setTimeout(SETTLE_MS);
  }
}
