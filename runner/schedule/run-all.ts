import { groupBy } from '../../common/collections.ts';
import type { ResultRecord } from '../../model/runs/records.ts';
import { isUnexpectedVerdict } from '../../scorer/expectation.ts';
import type { Run, Step, Strategy } from './strategy.ts';

/** Interleaves the runs case by case, so that they have covered the same cases whenever they are stopped. */
function* remainingSteps(runs: Run[]): Generator<Step, undefined> {
  for (const ofProblem of groupBy(runs, ({ setup }) => setup.rules.name).values()) {
    const queues = new Set(ofProblem.map(remainingStepsOf));
    while (queues.size > 0) {
      for (const queue of queues) {
        const { value } = queue.next();
        if (value) yield value;
        else queues.delete(queue);
      }
    }
  }
}

function* remainingStepsOf(run: Run): Generator<Step, undefined> {
  const done = new Set(run.earlier.map((result) => `${result.repeat}:${result.case}`));
  for (let repeat = 0; repeat < run.plan.repeats; repeat++) {
    for (const ref of run.plan.cases) {
      if (!done.has(`${repeat}:${ref.name}`)) yield { case: ref, repeat, runs: [run] };
    }
  }
}

/** The strategy that runs every planned job, or with `failFast` stops at the first unexpected failure. */
export class RunAll implements Strategy {
  finished = false;
  readonly #steps: Generator<Step, undefined>;
  readonly #failFast: boolean;

  constructor(runs: Run[], failFast = false) {
    this.#steps = remainingSteps(runs);
    this.#failFast = failFast;
  }

  next(): Step | undefined {
    return this.#steps.next().value;
  }

  observe({ runs }: Step, results: ResultRecord[]): void {
    const stops = ({ verdict }: ResultRecord): boolean =>
      isUnexpectedVerdict(verdict, runs[0]?.setup.expect ?? []);
    this.finished ||= this.#failFast && results.some(stops);
  }
}
