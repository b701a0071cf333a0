// Resumes a strategy by running it from the start, and answering from the history the steps that it has had.
import { memoise } from '../../../common/memoise.ts';
import type { ResultRecord } from '../../../model/runs/records.ts';
import type { Run, Step, Strategy } from '../../../runner/schedule/strategy.ts';

interface Replayable extends Strategy {
  observe(step: Step, results: ResultRecord[]): void;
}

const indexOf = memoise(
  ({ earlier }: Run): Map<string, ResultRecord> =>
    new Map(earlier.map((result) => [`${result.repeat}:${result.case}`, result])),
);

function earlierResult(run: Run, step: Step): ResultRecord | undefined {
  return indexOf(run).get(`${step.repeat}:${step.case.name}`);
}

/** A step's results are committed together, so it has all of them or none. */
export function replaying(strategy: Replayable): Strategy {
  return {
    get finished() {
      return strategy.finished;
    },
    observe: (step, results) => strategy.observe(step, results),
    next() {
      for (let step = strategy.next(); step; step = strategy.next()) {
        const asked = step;
        const results = step.runs.flatMap((run) => earlierResult(run, asked) ?? []);
        if (results.length < step.runs.length) return step;
        strategy.observe(step, results);
      }
      return undefined;
    },
  };
}
