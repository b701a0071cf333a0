import { printable } from '../../common/text/printable.ts';
import type { ResultRecord } from '../../model/runs/records.ts';
import { formatScore } from './format.ts';

type Viewed = Pick<ResultRecord, 'case' | 'verdict' | 'score'> & {
  solution: string;
  run: number;
  unchecked?: true | undefined;
};

/** Says which result is open. */
export function viewTitle({ case: name, solution, run, verdict, score, unchecked }: Viewed): string {
  const outcome = score === null ? verdict : `${verdict}, score ${formatScore(score)}`;
  return printable(
    `${name} of ${solution} (run ${run}): ${outcome}${unchecked ? ' (unchecked, self-reported)' : ''}`,
  );
}
