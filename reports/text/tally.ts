// How a command's runs went, in the words that every kind of report uses.
import { pointsOfRun } from '../../analysis/objective.ts';
import { overallStatus } from '../../analysis/summary.ts';
import { groupBy, sum } from '../../common/collections.ts';
import { plural, withThousands } from '../../common/text/wording.ts';
import type { RunRecord } from '../../model/runs/records.ts';
import { type Verdict, VERDICTS } from '../../scorer/problem.ts';
import type { Tone } from './comparison/conclusion.ts';
import { describePoints } from './points.ts';

export interface RunsHeadline {
  tone: Tone;
  /** A word or two, such as "Passed". */
  opening: string;
  /** Texts such as "12 AC" for each verdict that occurred, after "3 of 10 cases done" if the runs are incomplete. */
  counts: { verdict?: Verdict; text: string }[];
  /** A text such as "40 of 100 points", for a single complete run with groups. */
  points?: string | undefined;
}

export function headlineOfRuns(runs: RunRecord[]): RunsHeadline {
  const results = runs.flatMap((run) => run.results);
  const byVerdict = groupBy(results, ({ verdict }) => verdict);
  const counts = VERDICTS.flatMap((verdict) => {
    const count = byVerdict.get(verdict)?.length;
    return count ? [{ verdict, text: `${withThousands(count)} ${verdict}` }] : [];
  });
  if (runs.some(({ status }) => status === 'incomplete')) {
    const text = `${withThousands(results.length)} of ${plural(sum(runs.map(({ planned }) => planned)), 'case')} done`;
    return { tone: 'open', opening: 'Incomplete', counts: [{ text }, ...counts] };
  }
  const isUnchecked = byVerdict.has('UNCHECKED') && !byVerdict.has('AC');
  const [tone, opening] = (
    {
      passed: isUnchecked ? (['neutral', 'Ran'] as const) : (['good', 'Passed'] as const),
      failed: ['bad', 'Failed'],
      unjudged: ['open', 'Could not judge everything'],
    } as const
  )[overallStatus(runs)];
  const points = runs[0] && runs.length === 1 ? pointsOfRun(runs[0]) : null;
  return { tone, opening, counts, points: points ? describePoints(points) : undefined };
}
