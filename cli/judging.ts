// Sets up all that a command needs in order to run cases, and takes it down again however the command ends.
import { UserError } from '../common/user-error.ts';
import type { Entry } from '../runner/entry.ts';
import type { OutputListener } from '../runner/execute/launcher.ts';
import { lockWorkspace } from '../runner/history/locks.ts';
import type { Purpose, RunRecord } from '../runner/history/records.ts';
import { Batch, type Skipped } from '../runner/schedule/batch.ts';
import type { Listener } from '../runner/schedule/events.ts';
import { RunAll } from '../runner/schedule/run-all.ts';
import type { Context } from './context.ts';
import { openLocalExecutor, openQueueExecutor } from './executors.ts';
import { type JudgingOptions, requestOf } from './flags.ts';
import { watchForInterrupt } from './interrupt.ts';
import { type LiveView, openLiveView } from './live-view.ts';
import { warn } from './output.ts';
import { queueAddress } from './queue-flag.ts';

export interface Judging {
  purpose: Purpose;
  options: JudgingOptions;
  /** What is about to be entered. */
  entries: Entry[];
  shuffleSeed?: number | undefined;
  /** Stored with the batch, for a later report. */
  settings?: object;
  /** A line to keep under the progress bars. */
  status?: (() => string) | undefined;
  /** Progress goes to stderr, so that stdout starts with the answer. */
  quiet?: boolean | undefined;
  listener?: Listener | undefined;
  /** Shown instead of progress. */
  onOutput?: OutputListener | undefined;
}

export async function judge<T>(
  context: Context,
  judging: Judging,
  work: (batch: Batch) => Promise<T>,
): Promise<T> {
  const { workspace } = context;
  const { purpose, options, entries, shuffleSeed, status, listener, onOutput } = judging;
  const address = onOutput ? undefined : queueAddress(options);
  let view: LiveView | undefined;
  const emit: Listener = (event) => {
    view?.show(event);
    listener?.(event);
  };
  const workload = {
    options,
    entries,
    onOutput,
    warn: (message: string): void => (view ? emit({ type: 'warning', message }) : warn(message)),
  };
  const executor = await (address
    ? openQueueExecutor(context, workload, address)
    : openLocalExecutor(context, workload));
  const cleanUps: (() => void)[] = [];
  try {
    const history = context.writableHistory();
    const lock = lockWorkspace(workspace.stateFolder, 'shared');
    const { signal, stopWatching } = watchForInterrupt(context.watch?.cancel);
    context.watch?.follow(entries);
    view = onOutput
      ? undefined
      : await openLiveView({
          stream: options.json || judging.quiet ? process.stderr : process.stdout,
          slots: executor.slots,
          status,
        });
    const request = { ...requestOf(options), jobs: options.jobs, queue: address?.shown };
    const { note, tag } = options;
    const batch = new Batch({
      purpose,
      request,
      shuffleSeed,
      note,
      tag,
      root: workspace.root,
      history,
      executor,
      toolbox: context.toolbox,
      emit,
      signal,
    });
    cleanUps.push(
      stopWatching,
      () => view?.close(),
      () => batch.close(),
      () => lock?.release(),
    );
    return await work(batch);
  } finally {
    await executor.close?.();
    for (const cleanUp of cleanUps) cleanUp();
  }
}

/** Runs every planned job of every entry. */
export async function judgeAll(
  context: Context,
  judging: Judging,
  failFast = false,
): Promise<{ runs: RunRecord[]; skipped: Skipped[]; interrupted: boolean }> {
  const batch = await judge(context, judging, async (started) => {
    await started.play(new RunAll(await started.enter(judging.entries), failFast));
    if (judging.settings) started.conclude(judging.settings);
    return started;
  });
  const { skipped, interrupted } = batch;
  for (const { solution, reason, hint } of skipped) warn(`skipped ${solution}: ${reason}. ${hint}`);
  if (batch.runs.length === 0 && !interrupted) throw new UserError('nothing ran: every solution was skipped');
  return { runs: batch.records(), skipped, interrupted };
}
