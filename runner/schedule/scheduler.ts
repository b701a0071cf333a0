import { setMaxListeners } from 'node:events';
import type { ResultRecord } from '../../model/runs/records.ts';
import type { BuiltEntry } from '../history/write-runs.ts';
import type { LoadedCase } from '../workspace/cases/case.ts';
import type { Step, Strategy } from './strategy.ts';

export type Perform<R extends BuiltEntry> = (
  step: Step<R>,
  signal: AbortSignal,
) => Promise<{ results: ResultRecord[]; loaded: LoadedCase }>;

/**
 * Keeps the pool full until the strategy has no more or `signal` aborts. Whichever way it ends, an error
 * included, nothing is still running when it returns.
 */
export async function schedule<R extends BuiltEntry>(
  strategy: Strategy<R>,
  pool: { readonly capacity: number },
  perform: Perform<R>,
  signal: AbortSignal,
): Promise<void> {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  const stop = (): void => controller.abort();
  const errors: unknown[] = [];
  const fail = (error: unknown): void => {
    if (error !== controller.signal.reason) errors.push(error);
    stop();
  };
  let underWay = 0;
  let wake = (): void => {};

  const runStep = async (step: Step<R>): Promise<void> => {
    underWay++;
    try {
      const { results, loaded } = await perform(step, controller.signal);
      strategy.observe(step, results, loaded);
      if (strategy.finished) stop();
    } catch (error) {
      fail(error);
    }
    underWay--;
    wake();
  };
  const nextStep = (): Step<R> | undefined => {
    try {
      return underWay < pool.capacity && !controller.signal.aborted && !strategy.finished
        ? strategy.next()
        : undefined;
    } catch (error) {
      fail(error);
      return undefined;
    }
  };

  if (signal.aborted) return;
  signal.addEventListener('abort', stop);
  for (;;) {
    for (let step = nextStep(); step; step = nextStep()) void runStep(step);
    if (underWay === 0) break;
    await new Promise<void>((resolve) => (wake = resolve));
  }
  signal.removeEventListener('abort', stop);
  if (errors.length > 0) throw errors[0];
}
