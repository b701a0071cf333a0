import type { History } from '../history/history.ts';
import type { NewBatch } from '../history/write-runs.ts';
import type { Executor } from '../judge/executor.ts';
import type { ToolRunner } from '../programs/tools/toolbox.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { BatchListener } from './events.ts';

export interface BatchOptions extends NewBatch {
  workspace: Workspace;
  history: History;
  executor: Executor;
  toolbox: ToolRunner;
  emit: BatchListener;
  /** The signal aborts when the user interrupts. */
  signal: AbortSignal;
  tag?: string | undefined;
}
