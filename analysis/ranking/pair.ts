// Turns two contenders' stored results into two runs, cut down to the results that the ranking compares.
import { groupBy } from '../../common/collections.ts';
import { sortNaturally } from '../../common/text/natural-order.ts';
import type { ConditionsMismatch } from '../../model/runs/conditions.ts';
import type { ResultRecord, RunRecord } from '../../model/runs/records.ts';
import type { Side } from '../comparison/pairing.ts';
import type { Contender } from './contenders.ts';
import { selectMatches, sharedCount } from './selection.ts';
import { keyOf } from './series.ts';
import { isFault, resultsOn, typicalLast } from './table.ts';
import { tabulate } from './tabulate.ts';

type StoredContender = Contender<ResultRecord>;
type BestOf = (result: ResultRecord) => number | undefined;

function asRun({ run }: StoredContender, chosen: ResultRecord[], bestOf: BestOf): RunRecord {
  const results = sortNaturally(new Set(chosen), (result) => result.case);
  const bests = results.flatMap((result) => {
    const best = bestOf(result);
    return best === undefined ? [] : [[result.case, best] as const];
  });
  return { ...run, status: 'complete', planned: results.length, results, bests: new Map(bests) };
}

/** For a case whose files have changed, keeps only the results on the newest files. */
function newestOfEachName(results: ResultRecord[]): ResultRecord[] {
  return [...groupBy(results, (result) => result.case).values()].flatMap((own) => {
    const newest = own.reduce((latest, result) => (result.measuredAt > latest.measuredAt ? result : latest));
    return own.filter((result) => keyOf(result) === keyOf(newest));
  });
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
    const results = [...groupBy(caseMatches, (caseMatch) => caseMatch.case)].flatMap(([index, own]) => {
      const key = cases[index] ? keyOf(cases[index]) : '';
      const chosen = own.flatMap((caseMatch) => {
        const all =
          contender.series[row?.series.indexOf(caseMatch[side]) ?? 0]?.cells.get(key)?.results ?? [];
        // Under several conditions, both sides must have as many results of each, or the mix would decide.
        return own.length > 1 ? all.slice(-sharedCount(caseMatch)) : all;
      });
      return [...chosen, ...resultsOn(contender.series, key).filter(isFault)];
    });
    return asRun(contender, newestOfEachName(results), bestOf);
  };
  return { base: sideOf('base', base), candidate: sideOf('candidate', candidate, second), mismatch };
}
