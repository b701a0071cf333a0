import type { ResultRecord, RunRecord } from '../../runner/history/records.ts';
import type { Run, Step } from '../../runner/schedule/strategy.ts';
import { MIN_SAMPLES } from '../statistics/confidence-sequence.ts';
import type { Standard } from '../statistics/decision.ts';
import { CompareStrategy } from './compare.ts';

/** A comparison that only the clock cuts short: one that stopped on a good streak would overstate the gain. */
export class ConfirmStrategy extends CompareStrategy {
  readonly #isTimeUp: () => boolean;

  constructor(runs: [Run, Run], records: RunRecord[], standard: Standard, isTimeUp: () => boolean) {
    super(runs, records, { ...standard, earlyStop: false, findStored: undefined });
    this.#isTimeUp = isTimeUp;
  }

  override observe(step: Step, results: ResultRecord[]): void {
    super.observe(step, results);
    this.finished ||= this.units >= MIN_SAMPLES && this.#isTimeUp();
  }
}
