import { groupBy, largest, sum } from '../../common/collections.ts';
import type { ResultRecord, RunRecord } from '../../runner/history/records.ts';
import { countsAs, isUnexpectedVerdict } from '../../scorer/expectation.ts';
import { isFailure, type Verdict } from '../../scorer/problem.ts';
import { mean } from '../statistics/numbers.ts';
import { rankedScore, relativeScore } from './change.ts';

/** One case of one run, over its repeats. */
export interface CaseSummary {
  name: string;
  /** The first repeat that did not pass, or else the first. */
  shown: ResultRecord;
  results: ResultRecord[];
  /** Null if any repeat failed. */
  score: number | null;
  relative: number | null;
  timeMs: number;
}

export interface RunSummary {
  run: RunRecord;
  cases: Map<string, CaseSummary>;
  verdicts: Map<Verdict, number>;
  /** Null when there is no score, or when leaving out a failed case would flatter it. */
  total: number | null;
  mean: number | null;
  relative: number | null;
  longestMs: number | null;
  peakKiB: number | null;
}

/** By the problem's clock, where that was measured. */
export function timeOf({ cpuMs, wallMs }: ResultRecord, { setup }: Pick<RunRecord, 'setup'>): number {
  return setup.rules.limits.clock === 'cpu' ? (cpuMs ?? wallMs) : wallMs;
}

function summariseCase(
  name: string,
  results: [ResultRecord, ...ResultRecord[]],
  run: RunRecord,
): CaseSummary {
  const { rules } = run.setup;
  const { objective } = rules;
  const scores = results.map((result) => rankedScore(result, rules));
  return {
    name,
    shown:
      results.find(({ verdict }) => isFailure(verdict)) ??
      results.find(({ verdict }) => verdict !== 'AC') ??
      results[0],
    results,
    score: scores.every((score) => score !== null) ? mean(scores) : null,
    relative: objective && mean(scores.map((score) => relativeScore(score, run.bests.get(name), objective))),
    timeMs: mean(results.map((result) => timeOf(result, run))),
  };
}

/** A case that the judge itself failed on says nothing about the solution. */
export function isJudged({ verdict }: Pick<ResultRecord, 'verdict'>): boolean {
  return verdict !== 'JE';
}

function totalOf(cases: CaseSummary[], { setup }: RunRecord): number | null {
  const scores = cases.map(({ results }) => results.map((result) => rankedScore(result, setup.rules)));
  const all = scores.flat();
  if (all.every((score) => score === null)) return null;
  const zeroIsWorst = setup.rules.objective === 'max' && all.every((score) => (score ?? 0) >= 0);
  if (all.includes(null) && !zeroIsWorst) return null;
  return sum(scores.map((repeats) => mean(repeats.map((score) => score ?? 0))));
}

export function summarise(run: RunRecord): RunSummary {
  const byCase = groupBy(run.results, (result) => result.case);
  const cases = new Map([...byCase].map(([name, results]) => [name, summariseCase(name, results, run)]));
  const judged = [...cases.values()].filter(({ shown }) => isJudged(shown));
  const total = totalOf(judged, run);
  const ran = run.results.filter(({ wallMs }) => wallMs > 0);
  const byVerdict = groupBy(run.results, ({ verdict }) => verdict);
  return {
    run,
    cases,
    verdicts: new Map([...byVerdict].map(([verdict, results]) => [verdict, results.length])),
    total,
    mean: total === null ? null : total / judged.length,
    relative:
      run.setup.rules.objective && judged.length > 0
        ? mean(judged.map(({ relative }) => relative ?? 0))
        : null,
    longestMs: largest(ran.map((result) => timeOf(result, run))),
    peakKiB: largest(ran.map(({ memoryKiB }) => memoryKiB)),
  };
}

export function isUnexpected({ verdict }: ResultRecord, { setup }: Pick<RunRecord, 'setup'>): boolean {
  return isUnexpectedVerdict(verdict, setup.expect);
}

/** The failure that a solution declares with `expect` but did not show. */
export function missedExpectation({ setup, results, status }: RunRecord): Verdict | undefined {
  const [expect] = setup.expect;
  if (expect === undefined || status !== 'complete' || !isFailure(expect)) return undefined;
  return results.some(({ verdict }) => countsAs(verdict, expect)) ? undefined : expect;
}

export type Standing = 'passed' | 'failed' | 'unjudged';

export function standingOf(runs: RunRecord[]): Standing {
  const results = runs.flatMap((run) => run.results);
  if (results.length === 0 || results.some(({ verdict }) => verdict === 'JE')) return 'unjudged';
  const failed = (run: RunRecord): boolean =>
    missedExpectation(run) !== undefined || run.results.some((result) => isUnexpected(result, run));
  return runs.some(failed) ? 'failed' : 'passed';
}
