// The ranking again within each bin of a feature.
import type { Facts, Grouping } from '../../common/expression.ts';
import type { CaseRange } from '../../model/problem/case-ref.ts';
import type { BriefResult } from '../../model/runs/records.ts';
import { binsOf } from '../comparison/bins.ts';
import { rank, type Ranking, type RankingRow } from './ranking.ts';
import { restrict, type ScoreTable } from './table.ts';

export interface GridColumn extends CaseRange {
  cases: number;
  /** Each version's row in this bin, in the overall order. Undefined for one that ran no case of the bin. */
  cells: (RankingRow | undefined)[];
}

export interface RankingGrid {
  groupBy: string;
  columns: GridColumn[];
}

export function gridOf(
  table: ScoreTable,
  overall: Ranking,
  grouping: Grouping,
  factsOf: (result: BriefResult) => Facts,
): RankingGrid {
  const columns = binsOf(table.cases, grouping, factsOf).map(({ label, where, items }) => {
    const { rows } = rank(restrict(table, items));
    const byRun = new Map(rows.map((row) => [row.run, row]));
    return { label, where, cases: items.length, cells: overall.rows.map(({ run }) => byRun.get(run)) };
  });
  return { groupBy: grouping.text, columns };
}
