// Sets the time limit against the slowest submission that must keep it, and the fastest that must not.
import type { Check } from '../../../common/checklist.ts';
import { largest } from '../../../common/collections.ts';
import { formatDuration } from '../../../common/text/units.ts';
import type { Timing, TimingBound } from '../../../import/draft.ts';
import { judgesTimeLimit } from '../../../model/problem/rules.ts';
import type { ResultRecord, RunRecord } from '../../../model/runs/records.ts';
import type { TimedSubmissionJson, TimeLimitJson } from '../../../reports/json/types/verification.ts';
import { describeTimeLimit } from '../../../reports/text/verification.ts';
import { countsAs } from '../../../scorer/expectation.ts';
import { BatchStopwatch, boundingTime } from '../../plan/import/timing.ts';
import { checkOf, type Subject } from './subject.ts';
import { mustPass, submissionName } from './submissions.ts';

/** How many times the limit an accepted submission gets, once it has timed out, to show what it needs. */
const PATIENCE = 4;

/** Returns a solution's slowest time on the cases, or null if it needs more than `limitMs`. */
type Remeasure = (bound: TimingBound, limitMs: number) => Promise<number | null>;

/** Formats with no rule of their own get the current problem package format's. */
function timingOf({ converted, cases }: Subject, runs: RunRecord[]): Timing {
  if (converted.timing) return converted.timing;
  const boundsOf = (keep: (run: RunRecord) => boolean): TimingBound[] =>
    runs.filter(keep).map(({ solution, setup }) => ({
      solution,
      cases: cases.map(({ name }) => name),
      permitted: ['AC', ...setup.expect],
    }));
  return {
    lower: boundsOf(mustPass),
    upper: boundsOf(({ setup }) => setup.expect[0] === 'TLE'),
    multiplier: 2,
    margin: 1.5,
    resolutionMs: 1,
  };
}

/** Gives the judge's time for each bound, the slowest first. A submission that fails in a way that it may not has none. */
async function timeBounds(
  subject: Subject,
  runs: RunRecord[],
  bounds: TimingBound[],
  horizonMs: number,
  remeasure: Remeasure,
): Promise<TimedSubmissionJson[]> {
  const timed = [];
  for (const bound of bounds) {
    const run = runs.find(({ solution }) => solution === bound.solution);
    const cases = new Set(bound.cases);
    const results = run?.results.filter((result) => cases.has(result.case)) ?? [];
    const isPermitted = ({ verdict }: ResultRecord): boolean =>
      verdict === 'TLE' || bound.permitted.some((own) => countsAs(verdict, own));
    if (!run || results.length === 0 || !results.every(isPermitted)) continue;

    const late = results.filter(({ verdict }) => verdict === 'TLE').map((result) => result.case);
    const { timeMs: limitMs, timeScale = 1 } = run.setup.rules.limits;
    const knownMs = largest(results.map((result) => boundingTime(result, limitMs))) ?? 0;
    for (const result of results) cases.delete(result.case);
    const ms =
      late.length > 0
        ? await remeasure({ ...bound, cases: [...late, ...cases] }, horizonMs * timeScale)
        : knownMs;
    timed.push({
      name: submissionName(subject, bound.solution),
      timeMs: ms === null ? horizonMs : ms / timeScale,
      stopped: ms === null,
    });
  }
  return timed.toSorted((left, right) => right.timeMs - left.timeMs);
}

function took({ name, timeMs, stopped }: TimedSubmissionJson): string {
  return `${name} takes ${stopped ? 'more than ' : ''}${formatDuration(timeMs)}`;
}

/** Finds the submissions that are too near the limit. A limit that was derived keeps the first factor by itself. */
async function measure(
  subject: Subject,
  runs: RunRecord[],
  remeasure: Remeasure,
): Promise<{ timeLimit: TimeLimitJson; breaches: string[] } | undefined> {
  const { limits } = runs[0]?.setup.rules ?? {};
  if (!limits) return undefined;
  const limitMs = judgesTimeLimit(limits);
  const { lower, upper, multiplier, margin } = timingOf(subject, runs);
  const accepted = await timeBounds(subject, runs, lower, limitMs * PATIENCE, remeasure);
  const [slowest = null] = accepted;
  const fromMs = (slowest?.timeMs ?? 0) * multiplier;
  // If the limit is too tight, the too-slow submissions run far enough to tell whether a looser one would do.
  const horizonMs = Math.max(limitMs, slowest?.stopped ? 0 : fromMs) * margin;
  const tooSlow = await timeBounds(subject, runs, upper, horizonMs, remeasure);
  const fastest = tooSlow.at(-1) ?? null;
  const toMs = fastest && fastest.timeMs / margin;

  const derived = subject.problem.hasDerivedLimit;
  const limit = `the limit of ${formatDuration(limitMs)}`;
  const breaches = [
    ...accepted
      .filter(({ timeMs }) => !derived && timeMs * multiplier > limitMs)
      .map((own) => `${took(own)}, and ${limit} should be ${multiplier} × that`),
    ...tooSlow
      .filter(({ timeMs, stopped }) => !stopped && timeMs < limitMs * margin)
      .map((own) => `${took(own)}, and should need ${margin} × ${limit}`),
  ];
  const isOpen = !slowest?.stopped && (toMs === null || fastest?.stopped || fromMs <= toMs);
  const range = isOpen ? { fromMs, toMs: toMs && Math.max(toMs, fromMs) } : null;
  const factors = { acceptedFactor: multiplier, tooSlowFactor: margin };
  return {
    timeLimit: {
      limitMs,
      derived,
      timeScale: limits.timeScale ?? 1,
      ...factors,
      slowestAccepted: slowest,
      fastestTooSlow: fastest,
      range,
    },
    breaches,
  };
}

/** The submissions that kept the limit, but too narrowly, as far as ordinary runs show. */
export async function findNarrowPasses(subject: Subject, runs: RunRecord[]): Promise<string[]> {
  const telling = runs.filter(
    ({ setup, results }) =>
      !setup.build.sanitize &&
      !setup.expect.includes('TLE') &&
      results.every(({ verdict }) => verdict !== 'TLE'),
  );
  return (await measure(subject, telling, () => Promise.resolve(null)))?.breaches ?? [];
}

export async function checkTimeLimit(
  subject: Subject,
  runs: RunRecord[],
  sandbox: boolean | undefined,
): Promise<{ timeLimit: TimeLimitJson | null; checks: Check[] }> {
  const { scope, problem, converted } = subject;
  const stopwatch = new BatchStopwatch(scope, {
    problem,
    folder: converted.solutionsFolder,
    warn: scope.warn,
    sandbox,
  });
  const measured = await measure(subject, runs, (bound, limitMs) => stopwatch.slowestWithin(bound, limitMs));
  if (!measured) return { timeLimit: null, checks: [] };
  const { timeLimit, breaches } = measured;
  const ifBreached = converted.claims.demandsMargins ? 'fail' : 'warn';
  const status = breaches.length > 0 ? ifBreached : 'pass';
  return { timeLimit, checks: checkOf('time limit', status, [...breaches, ...describeTimeLimit(timeLimit)]) };
}
