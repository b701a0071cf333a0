// Turns two contenders' stored results into two runs, cut down to the results that the ranking compares.

import { sortNaturally } from '../../common/text/natural-order.ts';
import { caseKey } from '../../model/identity.ts';
import type { ConditionsMismatch } from '../../model/runs/conditions.ts';
import type { ResultRecord, RunRecord } from '../../model/runs/records.ts';
import type { Side } from '../comparison/pairing.ts';
import type { Contender } from './contenders.ts';
import { selectMatches, sharedCount } from './selection.ts';
import { isFault, resultsOn, typicalLast } from './table.ts';
import { tabulate } from './tabulate.ts';

type StoredContender = Contender<ResultRecord>;
type BestOf = (result: ResultRecord) => number | undefined;

function asRun({ run }: StoredContender, chosen: ResultRecord[], bestOf: BestOf): RunRecord {
  const results = sortNaturally(new Set(chosen), (result) => result.case);
  const bests = new Map<string, number>();
  for (const result of results) {
    const best = bestOf(result);
    if (best !== undefined) bests.set(result.case, best);
  }
  return { ...run, status: 'complete', planned: results.length, results, bests };
}

/** For a case whose files have changed, keeps only the results on the newest files. */
function newestOfEachName(results: ResultRecord[]): ResultRecord[] {
  const newest = new Map<string, ResultRecord>();
  for (const result of results)
    if (result.measuredAt > (newest.get(result.case)?.measuredAt ?? -Infinity))
      newest.set(result.case, result);
  return results.filter((result) => caseKey(result) === caseKey(newest.get(result.case) ?? result));
}

/** One contender as a run: on each case, its results under the most typical conditions, and every crash. */
export function recordOf(contender: StoredContender, bestOf: BestOf): RunRecord {
  const ordered = typicalLast(contender.series, contender.run.setup.rules.limits);
  const cells = new Map(ordered.flatMap((series) => [...series.cells]));
  const results = [...cells].flatMap(([key, cell]) => [
    ...cell.results,
    ...resultsOn(contender.series, key).filter(isFault),
  ]);
  return asRun(contender, newestOfEachName(results), bestOf);
}

export interface StoredPair {
  base: RunRecord;
  candidate: RunRecord;
  mismatch: ConditionsMismatch | undefined;
}

export function pairOf(base: StoredContender, candidate: StoredContender, bestOf: BestOf): StoredPair {
  const { cases, rows, limits } = tabulate([base, candidate], candidate.run.setup.rules, () => undefined);
  const [first, second] = rows;
  const { caseMatches = [], mismatch } =
    first && second ? selectMatches(first, second, { limits, orNearest: true }) : {};
  const sideOf = (side: Side, contender: StoredContender, row = first): RunRecord => {
    const results: ResultRecord[] = [];
    caseMatches.forEach((caseMatch, at) => {
      const sample = cases[caseMatch.case];
      const key = sample ? caseKey(sample) : '';
      const all = contender.series[row?.series.indexOf(caseMatch[side]) ?? 0]?.cells.get(key)?.results ?? [];
      const [isFirst, isLast] = [
        caseMatches[at - 1]?.case !== caseMatch.case,
        caseMatches[at + 1]?.case !== caseMatch.case,
      ];
      // Under several conditions, both sides must have as many results of each, or the mix would decide.
      results.push(...(isFirst && isLast ? all : all.slice(-sharedCount(caseMatch))));
      if (isLast) results.push(...resultsOn(contender.series, key).filter(isFault));
    });
    return asRun(contender, newestOfEachName(results), bestOf);
  };
  return { base: sideOf('base', base), candidate: sideOf('candidate', candidate, second), mismatch };
}
