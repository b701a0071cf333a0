// Where a run stands among its solution's stored versions.
import type { Comparison } from '../../analysis/comparison/comparison.ts';
import type { RunProgress } from '../../analysis/findings.ts';
import { plural } from '../../common/text/wording.ts';
import { contenderKey } from '../../model/identity.ts';

function isPreviousBest({ againstBest, againstPrevious }: RunProgress): boolean {
  if (!againstBest || !againstPrevious) return false;
  return contenderKey(againstBest.base.run) === contenderKey(againstPrevious.base.run);
}

/** The run against the best version, unless that is the version before or shares no case with it. */
export function againstOtherBest(progress: RunProgress): Comparison | undefined {
  const { againstBest } = progress;
  return againstBest?.pairs.length && !isPreviousBest(progress) ? againstBest : undefined;
}

/** `text` follows the run's name. `isBest` tells that its first place is settled. */
export function describeStanding(progress: RunProgress): { text: string; isBest?: boolean } | undefined {
  if (!progress.standing) return undefined;
  const { row, versions, cases } = progress.standing;
  if (!row.isLinked && !row.mismatch) return { text: 'shares no passed case with the best stored versions' };
  const place = `ranks ${row.rank} of ${plural(versions, 'stored version')}`;
  if (row.rank > 1)
    return { text: `${place}${isPreviousBest(progress) ? '; the previous one is the best' : ''}` };
  if (row.cases < cases)
    return { text: `${place}, judging by ${row.cases} of their ${plural(cases, 'case')}` };
  return { text: place, isBest: row.failures < row.cases && progress.ranking?.rivals.length === 0 };
}
