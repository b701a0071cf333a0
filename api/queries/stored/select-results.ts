// `show`'s `where` and `sort`.
import { type CaseSummary, summarise } from '../../../analysis/summary.ts';
import { groupBy } from '../../../common/collections.ts';
import { optionError } from '../../../common/errors/user-error.ts';
import type { Facts, Grouping } from '../../../common/expression.ts';
import { compareNaturally, sortNaturally } from '../../../common/text/natural-order.ts';
import { KIB } from '../../../common/text/units.ts';
import type { Values } from '../../../model/options/option.ts';
import type { RunRecord } from '../../../model/runs/records.ts';
import { RESULT_SELECTION } from '../../options/history.ts';
import { conditionOn, groupingOn, namesIn } from '../../plan/expressions.ts';

function factsOfCase({ shown, score, relative, timeMs }: CaseSummary): Facts {
  const measured = {
    score: score ?? -Infinity,
    relative: relative ?? 0,
    time: timeMs,
    memory: (shown.memoryKiB ?? 0) / KIB,
  };
  return { ...measured, ...shown.metrics, ...shown.data, ...shown.features };
}

function compareValues(
  left: ReturnType<Grouping['valueIn']>,
  right: ReturnType<Grouping['valueIn']>,
): number {
  if (typeof left === 'string' || typeof right === 'string')
    return compareNaturally(String(left ?? ''), String(right ?? ''));
  return Number(left ?? -Infinity) - Number(right ?? -Infinity) || 0;
}

/** A case is kept for all the runs if it passes `where` in any, and is sorted by its value in the last that has it. */
export function selectResults(
  runs: RunRecord[],
  { where, sort, reverse }: Values<typeof RESULT_SELECTION>,
): RunRecord[] {
  if (where === undefined && sort === undefined && !reverse) return runs;
  const all = runs.flatMap((run) =>
    [...summarise(run).cases.values()].map((summary) => ({
      name: summary.name,
      facts: factsOfCase(summary),
    })),
  );
  const known = namesIn(all.map(({ facts }) => facts));
  const condition = where === undefined ? undefined : conditionOn(known, where);
  const key = sort === undefined || sort === 'name' ? undefined : groupingOn(known, 'sort', sort);
  const kept = new Set(all.filter(({ facts }) => condition?.holds(facts) ?? true).map(({ name }) => name));
  if (kept.size === 0) throw optionError('where', `no case has ${where}`, undefined, 'no-cases');

  const values = new Map(all.map(({ name, facts }) => [name, key?.valueIn(facts)]));
  const sorted = sortNaturally(kept, (name) => name).toSorted((left, right) =>
    compareValues(values.get(left), values.get(right)),
  );
  const order = reverse ? sorted.toReversed() : sorted;
  return runs.map((run) => {
    const byCase = groupBy(run.results, (result) => result.case);
    return { ...run, results: order.flatMap((name) => byCase.get(name) ?? []) };
  });
}
