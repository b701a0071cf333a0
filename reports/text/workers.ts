// Which of a queue's workers ran the cases. Local runs have none.
import { groupBy } from '../../common/collections.ts';
import { sortNaturally } from '../../common/text/natural-order.ts';
import { printable } from '../../common/text/printable.ts';
import { plural, withThousands } from '../../common/text/wording.ts';
import type { Machine } from '../../model/runs/machine.ts';
import type { RunRecord } from '../../model/runs/records.ts';

const WORKERS_NAMED = 8;

export function workersOf(runs: RunRecord[]): (Machine & { results: number })[] {
  const machines = runs.flatMap(({ results }) => results.flatMap(({ worker }) => worker ?? []));
  const workers = [...groupBy(machines, ({ id }) => id).values()].map((same) => ({
    ...same[0],
    results: same.length,
  }));
  return sortNaturally(workers, ({ worker = '' }) => worker);
}

export function describeWorkers(runs: RunRecord[]): string {
  const workers = workersOf(runs);
  if (workers.length === 0) return '';
  const named = workers
    .slice(0, WORKERS_NAMED)
    .map(({ worker, results }) => `${worker} (${withThousands(results)})`);
  const more = workers.length > WORKERS_NAMED ? ', …' : '';
  return printable(`results from ${plural(workers.length, 'worker')}: ${named.join(', ')}${more}`);
}
