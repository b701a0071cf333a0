// Opens a batch for an operation: its executor, its locks, and the events that it gives rise to.
import { pickOptions } from '../../model/options/option.ts';
import { PLAN_OPTIONS } from '../../model/options/stored.ts';
import type { Purpose, ResultRecord } from '../../model/runs/records.ts';
import { lockWorkspace } from '../../runner/history/locks.ts';
import { Batch } from '../../runner/schedule/batch.ts';
import type { BatchListener } from '../../runner/schedule/events.ts';
import type { Entry } from '../../runner/workspace/solutions/entry.ts';
import { publicEventsOf } from './batch-events.ts';
import { type BatchRequest, openExecutor, queueAddress } from './executors.ts';
import type { Scope } from './scope.ts';

export interface BatchPlan {
  purpose: Purpose;
  options: BatchRequest;
  /** What is about to be run. */
  entries: Entry[];
  shuffleSeed?: number | undefined;
  listener?: BatchListener | undefined;
}

/** The batch is closed with the scope. */
export async function openBatch(
  scope: Scope,
  { purpose, options, entries, shuffleSeed, listener }: BatchPlan,
): Promise<Batch> {
  const { workspace, toolbox, signal } = scope;
  const address = purpose === 'input' ? undefined : queueAddress(workspace, options);
  const executor = await openExecutor(scope, options, entries, address);
  scope.defer(() => executor.close?.());
  const history = scope.writableHistory();
  const lock = lockWorkspace(workspace.stateFolder, 'shared');
  scope.defer(() => lock?.release());
  scope.setup.onPlanned?.(entries);

  const batch = new Batch({
    purpose,
    request: { ...pickOptions(PLAN_OPTIONS, options), jobs: options.jobs, queue: address?.shown },
    shuffleSeed,
    note: options.note,
    tag: options.tag,
    workspace,
    history,
    executor,
    toolbox,
    signal,
    emit(event) {
      for (const published of publicEventsOf(event, executor.slots)) scope.emit(published);
      listener?.(event);
    },
  });
  scope.defer(() => batch.close());
  return batch;
}

export function warnIfUnjudged({ warn }: Scope, result: ResultRecord | undefined): void {
  if (result) warn(`cases that could not be judged are left out, such as ${result.case}: ${result.message}`);
}
