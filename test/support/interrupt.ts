import type { FakeContest } from './fake-contest.ts';

/** Aborts once the contest's executor has that many calls on record. */
export function signalAfter({ executor }: FakeContest, calls: number): AbortSignal {
  const controller = new AbortController();
  const { behaviour } = executor;
  executor.behaviour = (call) => {
    if (executor.calls.length === calls) controller.abort();
    return behaviour(call);
  };
  return controller.signal;
}
