import { useState } from 'preact/hooks';
import type { Activity } from '../../../reports/progress/activity.ts';
import type { OperationName } from '../../protocol.ts';
import { useLive } from '../live.ts';
import { type Action, post, useAction } from '../requests.ts';

interface Starter {
  start: (
    operation: OperationName,
    solutions: { path: string; revision?: string | undefined }[],
    options?: object,
  ) => Promise<void>;
  action: Action;
  /** The operation that was started last from here. */
  activity: Activity | undefined;
}

export function useStart(problem: string): Starter {
  const [started, setStarted] = useState<string>();
  return {
    async start(operation, solutions, options = {}) {
      setStarted((await post<{ id: string }>('start', { operation, problem, solutions, options })).id);
    },
    action: useAction(),
    activity: useLive('activities').find(({ id }) => id === started),
  };
}
