// Converts a run to a baseline, and a baseline back to a run.
import { groupBy, uniqueBy } from '../../common/collections.ts';
import { versionId } from '../../common/text/version-id.ts';
import type { Content } from '../../model/content.ts';
import { caseHash, scorerInputsId } from '../../model/identity.ts';
import { isChecker } from '../../model/problem/tool-spec.ts';
import { type Baseline, BASELINE_SCHEMA, type SavedResult } from '../../model/runs/baseline.ts';
import { notRun } from '../../model/runs/outcome.ts';
import type { ResultRecord, RunRecord } from '../../model/runs/records.ts';
import type { Version } from '../../model/version.ts';
import { isFailure } from '../../scorer/problem.ts';
import { objectiveOf, pointsOfRun } from '../objective.ts';

/** Describes the machines that a run's cases ran on. It leaves out the host name, which differs on every CI run. */
export function describeMachine({ machine, results }: RunRecord): string {
  const used = uniqueBy(results, (result) => result.machine).map(({ worker }) => worker ?? machine);
  const described = used.map(({ cpu, cores, system }) => `${cpu}, ${cores} cores, ${system}`);
  return [...new Set(described)].toSorted().join('; ');
}

function toSaved({ verdict, score }: ResultRecord): SavedResult {
  if (score === null) return verdict;
  return verdict === 'AC' ? score : [verdict, score];
}

function fromSaved(saved: SavedResult): Pick<ResultRecord, 'verdict' | 'score'> {
  if (typeof saved === 'number') return { verdict: 'AC', score: saved };
  return typeof saved === 'string' ? { verdict: saved, score: null } : { verdict: saved[0], score: saved[1] };
}

/** `declared` is the solution's `deterministic` setting. Repeats that differ overrule a true one. */
export function toBaseline(
  run: RunRecord,
  flags: Baseline['flags'],
  declared: boolean | undefined,
  version: Version,
): Baseline {
  const cases = [...groupBy(run.results, (result) => result.case)].map(([name, results]) => ({
    name,
    hash: caseHash(results[0]),
    results: results.map(toSaved),
  }));
  const deterministic =
    declared !== false && cases.every(({ results }) => new Set(results.map(String)).size === 1);
  const encoded = ({ bytes }: Content): string => bytes.toString('base64');
  const library = Object.fromEntries(
    [...version.includes].map(([file, content]) => [file, encoded(content)]),
  );
  const needsProgram = objectiveOf(run).isScored && !(declared && deterministic);
  return {
    schema: BASELINE_SCHEMA,
    problem: run.problem,
    solution: run.solution,
    path: run.path,
    version: versionId(run.version),
    flags,
    scorer: run.scorer,
    scorerInputs: isChecker(run.setup.rules.scorer) ? scorerInputsId(run.setup.rules.scorer) : undefined,
    machine: describeMachine(run),
    deterministic,
    program: needsProgram ? { source: encoded(version.source), library, params: run.params } : undefined,
    points: pointsOfRun(run)?.earned,
    cases,
  };
}

export interface CaseChanges {
  changed: string[];
  added: string[];
}

/** The baseline as a run that `run` can be compared with. A case that has changed since is left out. */
export function baselineAsRun(baseline: Baseline, run: RunRecord): CaseChanges & { base: RunRecord } {
  const saved = new Map(baseline.cases.map((entry) => [entry.name, entry]));
  const changes: CaseChanges = { changed: [], added: [] };
  const results: ResultRecord[] = [];
  for (const [name, [current]] of groupBy(run.results, (result) => result.case)) {
    const entry = saved.get(name);
    if (!entry) changes.added.push(name);
    else if (entry.hash !== caseHash(current)) changes.changed.push(name);
    else {
      const unmeasured = { ...current, id: undefined, ...notRun('AC', ''), pair: null };
      results.push(
        ...entry.results.map((result, repeat) => ({ ...unmeasured, ...fromSaved(result), repeat })),
      );
    }
  }
  const setup = { ...run.setup, deterministic: baseline.deterministic };
  return {
    ...changes,
    base: {
      ...run,
      isBaseline: true,
      revision: 'baseline',
      version: baseline.version,
      tags: [],
      scorer: baseline.scorer,
      setup,
      results,
    },
  };
}

/**
 * Replaces a baseline's saved results by those that its version gave just now. A case on which that version now fails,
 * other than by time, keeps its saved results: something else has broken, and must not excuse the same failure in the
 * checked run.
 */
export function withFreshResults(saved: RunRecord, now: RunRecord): RunRecord {
  const fresh = groupBy(now.results, (result) => result.case);
  const results = [...groupBy(saved.results, (result) => result.case)].flatMap(([name, own]) => {
    const measured = fresh.get(name);
    return measured && !measured.some(({ verdict }) => isFailure(verdict) && verdict !== 'TLE')
      ? measured
      : own;
  });
  return { ...saved, setup: { ...saved.setup, deterministic: false }, results };
}
