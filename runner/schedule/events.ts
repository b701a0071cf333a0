import type { Bytes } from '../../common/bytes.ts';
import type { ResultRecord } from '../../model/runs/records.ts';
import type { BuildResult } from '../programs/build/result.ts';
import type { Entry } from '../workspace/solutions/entry.ts';
import type { Run, Step } from './strategy.ts';

/** What a batch tells the operation that owns it. The API's own events are made from these. */
export type BatchEvent =
  | { type: 'building'; entry: Entry }
  | { type: 'built'; entry: Entry; result: BuildResult }
  | { type: 'runs-added'; runs: Run[] }
  | { type: 'started'; step: Step }
  | { type: 'cancelled'; step: Step }
  /** `recorded` is sent only after the commit, so whatever has been shown survives a kill. */
  | { type: 'recorded'; run: Run; result: ResultRecord; artefacts: Record<string, Bytes> }
  | { type: 'warning'; message: string };

export type BatchListener = (event: BatchEvent) => void;
