// Puts together, from the history, what a report is about.
import { groupBy, uniqueBy } from '../common/collections.ts';
import { UserError } from '../common/user-error.ts';
import { type Contest, contestOf } from '../reports/analysis/contest.ts';
import { checkAgainstBaseline, type Gate, type GateRules } from '../reports/analysis/gate.ts';
import type { Findings } from '../reports/analysis/report.ts';
import { type TrendPoint, trendOf } from '../reports/analysis/trend.ts';
import { isRepresentative, rankVersions } from '../reports/analysis/version-ranking.ts';
import { asRunBeside } from '../runner/baseline/convert.ts';
import { allBaselineFiles, readBaseline } from '../runner/baseline/file.ts';
import { statOf } from '../runner/files.ts';
import { findRuns, readBatch, readPlan, readSettings, withResults } from '../runner/history/read-runs.ts';
import type { CompareSettings, RunHeader, RunRecord } from '../runner/history/records.ts';
import type { TuneSettings } from '../runner/history/tuning-records.ts';
import type { Context } from './context.ts';
import { warn } from './output.ts';
import { nothingRun, runsOf, underCurrentScorer } from './stored-runs.ts';

const TREND_RUNS = 40;

/** Weighs the cases in the order of that run's plan. */
function contestAlong(
  { history }: Context,
  { id }: RunHeader,
  runs: RunRecord[],
  settings: CompareSettings,
): Contest {
  return contestOf(
    runs,
    readPlan(history, id).cases.map(({ name }) => name),
    settings,
  );
}

function contestIn(context: Context, first: RunHeader, runs: RunRecord[]): Contest | undefined {
  const settings = readSettings(context.history, first.batch) as CompareSettings | null;
  return settings ? contestAlong(context, first, runs, settings) : undefined;
}

function tuningFindings(context: Context, base: RunRecord, runs: RunRecord[]): Findings {
  const settings = readSettings(context.history, base.batch) as TuneSettings | null;
  if (!settings) return { runs };
  const [, winner] = runs;
  const isComplete = runs.every(({ status }) => status === 'complete');
  const contest =
    winner && isComplete ? contestAlong(context, winner, runs, settings.confirmation) : undefined;
  return { runs, contest, tuning: { ...settings, base, isComplete, comparison: contest?.comparisons[0] } };
}

/** The history does not hold baselines, so a check can be told again only while its files are untouched. */
function gatesIn({ history, workspace }: Context, first: RunHeader, runs: RunRecord[]): Gate[] | undefined {
  const rules = readSettings(history, first.batch) as GateRules | null;
  if (rules?.alpha === undefined) return undefined;
  const baselines = allBaselineFiles(workspace)
    .filter((file) => (statOf(file)?.mtimeMs ?? Infinity) <= first.startedAt)
    .map(readBaseline);
  const complete = runs.filter(({ status }) => status === 'complete');
  const gates = complete.flatMap((run) => {
    const baseline = baselines.find(({ problem, path }) => problem === run.problem && path === run.path);
    return baseline ? [checkAgainstBaseline(asRunBeside(baseline, run).base, run, rules)] : [];
  });
  if (gates.length === complete.length) return gates;
  warn('a baseline has changed since this check, so it is reported as a plain run');
  return undefined;
}

/** Of the latest command, or of the one that made `run`. */
export function commandFindings(context: Context, run?: number, problem?: string): Findings {
  const [latest] = findRuns(context.history, { id: run, problem, limit: 1 });
  if (!latest && run !== undefined) throw new UserError(`--run: there is no run ${run}`);
  if (!latest && problem !== undefined) throw nothingRun(problem);
  const runs = (latest ? readBatch(context.history, latest.batch) : []).filter(
    (other) => other.problem === (problem ?? other.problem),
  );
  const [first] = runs;
  if (first?.purpose === 'tune') return tuningFindings(context, first, runs);
  return {
    runs,
    contest: first?.purpose === 'compare' ? contestIn(context, first, runs) : undefined,
    gates: first?.purpose === 'check' ? gatesIn(context, first, runs) : undefined,
  };
}

export async function versionFindings(
  context: Context,
  names: string[],
  problem?: string,
): Promise<Findings> {
  const headers: RunHeader[] = [];
  for (const name of names) {
    const found = await runsOf(context, name, { problem });
    if (found.length === 0) throw nothingRun(name);
    headers.push(...found);
  }
  const newestFirst = uniqueBy(headers, ({ id }) => id).toSorted((left, right) => right.id - left.id);
  const rankings = [...groupBy(newestFirst, (run) => run.problem).values()].map((runs) =>
    rankVersions(underCurrentScorer(context, runs).map((run) => withResults(context.history, run))),
  );
  return {
    runs: rankings
      .flatMap(({ rows }) => rows.map(({ run }) => ({ ...run, status: 'complete' as const })))
      .toSorted((left, right) => left.id - right.id),
    unranked: rankings.flatMap(({ leftOut }) => leftOut),
  };
}

/** Each solution's latest runs, up to the last one that is reported on. */
export function trendsOf({ history }: Context, runs: RunRecord[]): TrendPoint[][] {
  const lastId = Math.max(...runs.map(({ id }) => id));
  return uniqueBy(runs, ({ problem, path }) => `${problem}\0${path}`).map(({ problem, path, scorer }) => {
    const headers = findRuns(history, { problem, path })
      .filter((run) => run.id <= lastId && run.scorer === scorer && isRepresentative(run))
      // One more than is shown, so that the first has something to be set against.
      .slice(0, TREND_RUNS + 1);
    return trendOf(headers.toReversed().map((run) => withResults(history, run))).slice(-TREND_RUNS);
  });
}
