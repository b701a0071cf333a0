import { MIN_SAMPLES } from '../../../analysis/statistics/confidence-sequence.ts';
import { unseededRandom } from '../../../common/random.ts';
import type { ResultRecord, RunRecord } from '../../../model/runs/records.ts';
import type { Run, Step } from '../../../runner/schedule/strategy.ts';
import { type CompareRules, CompareStrategy } from '../compare/strategy.ts';

/** A comparison that only the clock cuts short: one that stopped on a good streak would overstate the gain. */
export class ConfirmStrategy extends CompareStrategy {
  readonly #isTimeUp: () => boolean;
  /** The run of each case's bin, by the case's name. */
  readonly #binRuns: Map<string, Run>;

  constructor(
    runs: [Run, Run],
    records: RunRecord[],
    rules: Omit<CompareRules, 'earlyStop'>,
    { isTimeUp, ofBins }: { isTimeUp: () => boolean; ofBins: Run[] },
  ) {
    super(runs, records, { ...rules, earlyStop: false });
    this.#isTimeUp = isTimeUp;
    this.#binRuns = new Map(ofBins.flatMap((run) => run.plan.cases.map(({ name }) => [name, run])));
  }

  /** The values of the case's bin run in the same step, at a random place. They are weighed afterwards. */
  override next(): Step | undefined {
    const step = super.next();
    const run = step && this.#binRuns.get(step.case.name);
    if (run) step.runs.splice(unseededRandom().below(step.runs.length + 1), 0, run);
    return step;
  }

  override observe(step: Step, results: ResultRecord[]): void {
    super.observe(step, results);
    this.finished ||= this.units >= MIN_SAMPLES && this.#isTimeUp();
  }
}
