// `--failed`: a case counts as failed until the same solution passes it, so checking one fix forgets no other.
import { groupBy } from '../../common/collections.ts';
import { sortNaturally } from '../../common/text/natural-order.ts';
import type { CaseRef } from '../../model/problem/case-ref.ts';
import type { RunHeader } from '../../model/runs/records.ts';
import type { History } from '../../runner/history/history.ts';
import { findRuns, readPlan } from '../../runner/history/read-runs.ts';
import { readResults } from '../../runner/history/results/read.ts';
import { isFolder } from '../../runner/system/files.ts';
import type { CaseSource } from '../../runner/workspace/cases/case.ts';
import { scanCaseFolder, toCaseRef } from '../../runner/workspace/cases/folder.ts';
import { withStressCases } from '../../runner/workspace/cases/stress-cases.ts';
import type { Entry } from '../../runner/workspace/solutions/entry.ts';
import { isUnexpectedVerdict } from '../../scorer/expectation.ts';
import type { Scope } from '../scope/scope.ts';

const RUNS_SEARCHED = 200;

export interface Failures {
  run: RunHeader;
  cases: CaseRef[];
}

/** The failures that have not passed since, the newest first. With no `path`, those of every solution. */
export function* openFailures(history: History, path?: string): Generator<Failures> {
  const runs = findRuns(history, {
    path,
    purposes: ['run', 'validate', 'check', 'compare', 'stress', 'tune'],
    limit: RUNS_SEARCHED,
  });
  const judgedLater = new Set<string>();
  for (const batch of groupBy(
    runs.filter(({ revision }) => revision === null),
    (run) => run.batch,
  ).values()) {
    const judged: string[] = [];
    for (const run of batch.toReversed()) {
      const failed = new Set<string>();
      for (const { case: name, verdict } of readResults(history, run.id)) {
        const key = `${run.problem}\0${run.path}\0${name}`;
        if (isUnexpectedVerdict(verdict, run.setup.expect) && !judgedLater.has(key)) failed.add(name);
        judged.push(key);
      }
      if (failed.size > 0)
        yield { run, cases: readPlan(history, run.id).cases.filter(({ name }) => failed.has(name)) };
    }
    for (const key of judged) judgedLater.add(key);
  }
}

/** The cases as the folder has them now: an answer may have been added, or a case removed. */
export function refreshCases(cases: CaseRef[], source: Omit<CaseSource, 'contents'>): CaseRef[] {
  const { casesFolder } = source;
  const needsFolder = cases.some(({ origin }) => origin === 'file') && isFolder(casesFolder);
  const inFolder = new Map(
    (needsFolder ? withStressCases(source.listed ?? scanCaseFolder(casesFolder, () => {}), source) : []).map(
      (paired) => [paired.name, paired],
    ),
  );
  const current = cases.flatMap((ref): CaseRef[] => {
    const paired = inFolder.get(ref.name);
    return ref.origin === 'file' ? (paired ? [{ ...ref, ...toCaseRef(casesFolder, paired) }] : []) : [ref];
  });
  return sortNaturally(current, ({ name }) => name);
}

/** An entry's cases that failed last time, and the rest. */
export function splitByLastFailure({ history }: Scope, entry: Entry): [failed: CaseRef[], others: CaseRef[]] {
  const own = [...openFailures(history, entry.path)].filter(
    ({ run }) => run.problem === entry.setup.rules.name,
  );
  const failed = new Set(own.flatMap(({ cases }) => cases.map(({ name }) => name)));
  const { cases } = entry.plan;
  return [cases.filter(({ name }) => failed.has(name)), cases.filter(({ name }) => !failed.has(name))];
}

export function withFailuresFirst(scope: Scope, entry: Entry): Entry {
  return { ...entry, plan: { ...entry.plan, cases: splitByLastFailure(scope, entry).flat() } };
}
