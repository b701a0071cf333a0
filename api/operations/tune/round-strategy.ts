// Runs one round of a tuning's race.
import type { ResultRecord } from '../../../model/runs/records.ts';
import type { Step, Strategy } from '../../../runner/schedule/strategy.ts';

export class RoundStrategy implements Strategy {
  readonly finished = false;
  readonly #steps: Step[];
  readonly #results = new Map<Step, ResultRecord[]>();
  #started = 0;

  constructor(steps: Step[]) {
    this.#steps = steps;
  }

  get isComplete(): boolean {
    return this.#results.size === this.#steps.length;
  }

  resultsOf(step: Step): ResultRecord[] {
    return this.#results.get(step) ?? [];
  }

  next(): Step | undefined {
    return this.#started < this.#steps.length ? this.#steps[this.#started++] : undefined;
  }

  observe(step: Step, results: ResultRecord[]): void {
    this.#results.set(step, results);
  }
}
