import type { ResultRecord, RunHeader } from '../../runner/history/records.ts';
import type { Viewpoint } from '../analysis/reproduce.ts';

/** What a terminal report needs from outside. */
export interface Screen extends Viewpoint {
  width: number;
  /** A result's `input`, `answer`, `output` or `stderr`. */
  read(run: RunHeader, result: ResultRecord, name: string): Buffer | undefined;
}
