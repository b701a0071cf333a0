import type { VNode } from 'preact';
import { send, useAction } from './requests.ts';
import { ActionButton, ActionOutcome } from './states.tsx';

/** A forgotten run keeps its results, and counts for no ranking until it is taken back. */
export function ForgetButton({ run, isForgotten }: { run: number; isForgotten: boolean }): VNode {
  const action = useAction();
  return (
    <span class="forget">
      <ActionButton
        action={action}
        label={isForgotten ? `Count run ${run} again` : `Forget run ${run}`}
        work={() => send('forget', { run, undo: isForgotten })}
      >
        {isForgotten ? 'Count again' : 'Forget'}
      </ActionButton>
      <ActionOutcome action={action} />
    </span>
  );
}
