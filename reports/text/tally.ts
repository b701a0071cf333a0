// How a command's runs went, in the words that every kind of report uses.
import { pointsOfRun } from '../../analysis/objective.ts';
import { groupBy, sum } from '../../common/collections.ts';
import { plural, withThousands } from '../../common/text/wording.ts';
import type { RunRecord } from '../../model/runs/records.ts';
import { type Verdict, VERDICTS } from '../../scorer/problem.ts';
import { describePoints } from './points.ts';

export interface VerdictCounts {
  /** A text such as "12 AC" for each verdict that occurred. */
  counts: { verdict: Verdict; text: string }[];
  /** A text such as "3 of 10 cases done". */
  progress: string;
  /** Outputs went unchecked, and none is known to be right. */
  isUnchecked: boolean;
  /** A text such as "40 of 100 points", for a single run with groups. */
  points: string | undefined;
}

export function tallyOf(runs: RunRecord[]): VerdictCounts {
  const results = runs.flatMap((run) => run.results);
  const byVerdict = groupBy(results, ({ verdict }) => verdict);
  const [only, another] = runs;
  const points = only && !another ? pointsOfRun(only) : null;
  return {
    counts: VERDICTS.flatMap((verdict) => {
      const count = byVerdict.get(verdict)?.length;
      return count ? [{ verdict, text: `${withThousands(count)} ${verdict}` }] : [];
    }),
    progress: `${withThousands(results.length)} of ${plural(sum(runs.map(({ planned }) => planned)), 'case')} done`,
    isUnchecked: byVerdict.has('UNCHECKED') && !byVerdict.has('AC'),
    points: points ? describePoints(points) : undefined,
  };
}
