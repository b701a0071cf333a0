// The order of a comparison's cases. It is the same for all of a problem's comparisons, so that stored results overlap.
//
// An early stop can only miss what it has not run. So a few cases that may matter far more than the rest are moved
// to the front. If one of them does behave differently, it widens the interval, and the comparison goes on.
import { createHash } from 'node:crypto';
import * as path from 'node:path';
import { Objective } from '../../../analysis/objective.ts';
import { MIN_SAMPLES } from '../../../analysis/statistics/confidence-sequence.ts';
import { median } from '../../../analysis/statistics/numbers.ts';
import { largest } from '../../../common/collections.ts';
import { seedFrom } from '../../../model/content.ts';
import type { CaseRef } from '../../../model/problem/case-ref.ts';
import type { ProblemRules } from '../../../model/problem/rules.ts';
import { findRuns } from '../../../runner/history/read-runs.ts';
import { briefResultReader } from '../../../runner/history/results/read-brief.ts';
import { problemOf } from '../../../runner/programs/tools/problem.ts';
import { mapCases } from '../../../runner/workspace/cases/planner.ts';
import type { ProblemSetup } from '../../../runner/workspace/problems.ts';
import type { Solution } from '../../../runner/workspace/solutions/entry.ts';
import { isFailure } from '../../../scorer/problem.ts';
import type { Scope } from '../../scope/scope.ts';

const RUNS_CONSULTED = 20;
/** Where a tenth of the cases are large, a sample of this size holds a large one with a chance of 99.8%. */
const CASES_PROBED = 60;
/**
 * A sample of this size holds a large case with a chance of 98.5%. It applies where only running a case shows its
 * size.
 */
const CASES_TO_MEET_A_LARGE_ONE = 40;
const FEATURES_FOLLOWED = 2;

export interface CaseOrder {
  cases: CaseRef[];
  /** The comparison does not stop early before this many cases. */
  fewestCases: number;
  baseFailures: Set<string>;
}

export function problemSeed({ name }: ProblemRules): number {
  return seedFrom(name);
}

/** Each case's place depends on its name alone, so adding cases keeps the others in order. */
export function shuffleCases(cases: CaseRef[], seed: number): CaseRef[] {
  return cases
    .map((ref) => ({ ref, key: createHash('sha1').update(`${seed}:${ref.name}`).digest().readUIntBE(0, 6) }))
    .toSorted((left, right) => left.key - right.key)
    .map(({ ref }) => ref);
}

function highest(values: Map<string, number>): string[] {
  const top = largest(values.values());
  return [...values.keys()].filter((name) => values.get(name) === top).slice(0, 1);
}

/**
 * Each case's latest score and number of failures. A case that the base fails too is no risk, so its failures are
 * not counted.
 */
function recentResults(
  { history, workspace }: Scope,
  base: Solution,
  planned: Set<string>,
): Record<'weights' | 'failures', Map<string, number>> & Pick<CaseOrder, 'baseFailures'> {
  const read = briefResultReader(history);
  const weights = new Map<string, number>();
  const failures = new Map<string, number>();
  for (const run of findRuns(history, { problem: base.problem.rules.name, limit: RUNS_CONSULTED }).filter(
    ({ forgotten }) => !forgotten,
  )) {
    const isBase = run.version === base.version.hash && path.resolve(workspace.root, run.path) === base.file;
    const results = read(run).filter((result) => planned.has(result.case) && !result.starved);
    // A version that fails everything says nothing of any one case.
    if (results.every(({ verdict }) => isFailure(verdict))) continue;
    for (const { case: name, score, verdict } of results) {
      if (score !== null && !weights.has(name)) weights.set(name, Math.abs(score));
      if (isFailure(verdict)) failures.set(name, isBase ? -Infinity : (failures.get(name) ?? 0) + 1);
    }
  }
  const baseFailures = new Set([...failures].flatMap(([name, count]) => (count < 0 ? name : [])));
  return { weights, failures: new Map([...failures].filter(([, count]) => count > 0)), baseFailures };
}

/** The largest case by each of the features that vary most. The input's size counts if some are twice the median. */
async function largestByFeatures(scope: Scope, problem: ProblemSetup, cases: CaseRef[]): Promise<string[]> {
  const { rules } = problem;
  const hasFeatures = rules.featureNames.length > 0 || problemOf(rules.scorer).features !== undefined;
  // Starting a generator for each is not worth the size alone.
  if (!hasFeatures && cases[0]?.origin === 'seed') return [];
  const probed = await mapCases(
    cases.slice(0, CASES_PROBED),
    problem,
    scope,
    ({ name, input, features }) => ({ name, size: input.bytes.length, features }),
  );
  const spreadOf = (values: Map<string, number>): number =>
    (largest(values.values()) ?? 0) / (Math.abs(median([...values.values()])) || 1);
  const sizes = new Map(probed.map(({ name, size }) => [name, size]));
  const axes = Object.keys(probed[0]?.features ?? {}).map(
    (feature) => new Map(probed.map(({ name, features }) => [name, features[feature] ?? 0])),
  );
  return [...axes, ...(spreadOf(sizes) >= 2 ? [sizes] : [])]
    .toSorted((left, right) => spreadOf(right) - spreadOf(left))
    .slice(0, FEATURES_FOLLOWED)
    .flatMap(highest);
}

export async function orderCases(
  scope: Scope,
  base: Solution,
  chosen: CaseRef[],
  seed: number,
  mayStopEarly: boolean,
): Promise<CaseOrder> {
  const cases = shuffleCases(chosen, seed);
  const { isScored, method } = new Objective(base.problem.rules);
  const isSum = method === 'sum';
  if (!mayStopEarly || !isScored || cases.length <= MIN_SAMPLES)
    return { cases, fewestCases: 0, baseFailures: new Set() };

  const { weights, failures, baseFailures } = recentResults(
    scope,
    base,
    new Set(cases.map(({ name }) => name)),
  );
  const first = new Set([
    ...(isSum ? highest(weights) : []),
    ...highest(failures),
    ...(await largestByFeatures(scope, base.problem, cases)),
  ]);
  const knowsWeights = weights.size >= Math.min(CASES_TO_MEET_A_LARGE_ONE, cases.length);
  return {
    cases: [...cases.filter(({ name }) => first.has(name)), ...cases.filter(({ name }) => !first.has(name))],
    fewestCases: isSum && !knowsWeights ? CASES_TO_MEET_A_LARGE_ONE : 0,
    baseFailures,
  };
}
