import { groupBy, largest } from '../common/collections.ts';
import type { ResultRecord, RunRecord } from '../model/runs/records.ts';
import { isUnexpectedVerdict, missedVerdict } from '../scorer/expectation.ts';
import { isFailure, type Verdict } from '../scorer/problem.ts';
import { mismatchesOf } from './checks/declared.ts';
import { type Objective, objectiveOf, pointsOfRun } from './objective.ts';
import type { Points } from './points.ts';
import { mean } from './statistics/numbers.ts';

/** One case of one run, over its repeats. */
export interface CaseSummary {
  name: string;
  /** The result to show: the first repeat that did not pass, or else the first. */
  shown: ResultRecord;
  results: ResultRecord[];
  /** The mean score. Null if any repeat failed. */
  score: number | null;
  relative: number | null;
  timeMs: number;
}

export interface RunSummary {
  run: RunRecord;
  cases: Map<string, CaseSummary>;
  verdicts: Map<Verdict, number>;
  /** The total score or points. Null if there is no score, or if omitting a failed case would flatter it. */
  total: number | null;
  points: Points | null;
  mean: number | null;
  relative: number | null;
  longestMs: number | null;
  peakKiB: number | null;
}

function summariseCase(
  name: string,
  results: [ResultRecord, ...ResultRecord[]],
  best: number | undefined,
  objective: Objective,
): CaseSummary {
  const scores = results.map((result) => objective.scoreOf(result));
  return {
    name,
    shown:
      results.find(({ verdict }) => isFailure(verdict)) ??
      results.find(({ verdict }) => verdict !== 'AC') ??
      results[0],
    results,
    score: scores.every((score) => score !== null) ? mean(scores) : null,
    relative: objective.isScored ? mean(scores.map((score) => objective.relative(score, best))) : null,
    timeMs: mean(results.map((result) => objective.timeOf(result))),
  };
}

/** False for a JE, which says nothing about the solution. */
export function isJudged({ verdict }: Pick<ResultRecord, 'verdict'>): boolean {
  return verdict !== 'JE';
}

export function summarise(run: RunRecord): RunSummary {
  const objective = objectiveOf(run);
  const cases = new Map<string, CaseSummary>();
  for (const [name, results] of groupBy(run.results, (result) => result.case))
    cases.set(name, summariseCase(name, results, run.bests.get(name), objective));
  const judged = [...cases.values()].filter(({ shown }) => isJudged(shown));
  const total = objective.hasGroups
    ? null
    : objective.total(judged.map(({ results }) => results.map((result) => objective.scoreOf(result))));
  const points = pointsOfRun(run);
  const ran = run.results.filter(({ wallMs }) => wallMs > 0);
  const byVerdict = groupBy(run.results, ({ verdict }) => verdict);
  return {
    run,
    cases,
    verdicts: new Map([...byVerdict].map(([verdict, results]) => [verdict, results.length])),
    total: points?.earned ?? total,
    points,
    mean: total === null ? null : total / judged.length,
    relative:
      objective.isScored && judged.length > 0 ? mean(judged.map(({ relative }) => relative ?? 0)) : null,
    longestMs: largest(ran.map((result) => objective.timeOf(result))),
    peakKiB: largest(ran.map(({ memoryKiB }) => memoryKiB)),
  };
}

export function isUnexpected({ verdict }: ResultRecord, { setup }: Pick<RunRecord, 'setup'>): boolean {
  return isUnexpectedVerdict(verdict, setup.expect);
}

/** The failure that a solution declares with `expect` but did not show. */
export function missedExpectation({ setup, results, status }: RunRecord): Verdict | undefined {
  return status === 'complete' ? missedVerdict(results, setup.expect) : undefined;
}

export type OverallStatus = 'passed' | 'failed' | 'unjudged';

export function overallStatus(runs: RunRecord[]): OverallStatus {
  const results = runs.flatMap((run) => run.results);
  if (results.length === 0 || results.some(({ verdict }) => verdict === 'JE')) return 'unjudged';
  if (runs.some((run) => pointsOfRun(run)?.groups.some(({ status }) => status === 'invalid')))
    return 'unjudged';
  const failed = (run: RunRecord): boolean =>
    missedExpectation(run) !== undefined ||
    mismatchesOf(run).length > 0 ||
    run.results.some((result) => isUnexpected(result, run));
  return runs.some(failed) ? 'failed' : 'passed';
}

export function firstUnjudged(runs: RunRecord[]): ResultRecord | undefined {
  return runs.flatMap(({ results }) => results).find((result) => !isJudged(result));
}
