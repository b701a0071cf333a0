// What stands in the way of every candidate alike, and so ends a tuning as soon as it shows.
import { paramSettings } from '../common/param-settings.ts';
import { plural, printable } from '../common/printable.ts';
import { UserError } from '../common/user-error.ts';
import type { ResultRecord } from '../runner/history/records.ts';
import type { Run } from '../runner/schedule/strategy.ts';

/** Unlike a full disk, say, it leaves nothing to resume. */
export class Obstacle extends UserError {}

export interface Attempt {
  run: Run;
  result: ResultRecord;
}

export function checkJudged(attempts: Attempt[]): void {
  const [first] = attempts;
  if (!first) return;
  const { run, result } = first;
  if (result.verdict === 'CE')
    throw new Obstacle(`${run.solution} does not compile:\n${run.buildLog.trimEnd()}`);
  if (attempts.some((other) => other.result.verdict !== result.verdict)) return;
  if (result.verdict === 'JE')
    throw new Obstacle(`${printable(result.case)} could not be judged: ${result.message}`);
  if (result.verdict === 'UNCHECKED') {
    throw new Obstacle(
      `${printable(result.case)} has no answer, so a wrong output would count as a pass`,
      'Tune on cases that have answers.',
    );
  }
}

export function nothingPasses({ run, result }: Attempt, cases: number): Obstacle {
  const values = printable(paramSettings(run.params).join(' '));
  return new Obstacle(
    `no candidate passed any of the first ${plural(cases, 'case')}. ${values} got ${result.verdict} on ${printable(result.case)}: ${result.message}`,
    `Check the ranges. To see why: arbiter show --run ${run.id}`,
  );
}
