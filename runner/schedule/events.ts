import type { Entry } from '../entry.ts';
import type { BuildResult } from '../execute/executor.ts';
import type { ResultRecord } from '../history/records.ts';
import type { Run, Step } from './strategy.ts';

/** All that the outside learns of a batch while it runs. */
export type BatchEvent =
  | { type: 'building'; entry: Entry }
  | { type: 'built'; entry: Entry; result: BuildResult }
  | { type: 'entered'; runs: Run[] }
  | { type: 'started'; step: Step }
  | { type: 'ended'; step: Step }
  /** Sent only once the result is committed: whatever has been shown survives a kill. */
  | { type: 'recorded'; run: Run; result: ResultRecord; artefacts: Record<string, Buffer> }
  | { type: 'warning'; message: string };

export type Listener = (event: BatchEvent) => void;
