// Sorts a contender's results into series: those that were measured under equal conditions, and so are averaged.
import { groupBy } from '../../common/collections.ts';
import { caseKey } from '../../model/identity.ts';
import type { Limits, ProblemRules } from '../../model/problem/rules.ts';
import { CASES_TO_PROVE, type MeasuringConditions, isQuick } from '../../model/runs/conditions.ts';
import type { BriefResult, RunHeader } from '../../model/runs/records.ts';
import { DEFAULT_MARGINS } from '../comparison/comparison.ts';
import { Objective } from '../objective.ts';
import { mean } from '../statistics/numbers.ts';
import { tInterval } from '../statistics/student-t.ts';

/** Speeds within this factor count as equal. The probe's own noise on a shared machine comes close to it. */
export const SPEED_TOLERANCE = 1.3;
/** The speed tolerance for a solution whose scores have been seen to follow the machine's speed. */
export const STRICT_SPEED_TOLERANCE = 1.05;
/** The chance of taking noise for a shift in a contender's scores. */
const SHIFT_ALPHA = 0.01;

export interface RunResults<Result> {
  run: RunHeader;
  results: Result[];
}

export interface SeriesFacts extends MeasuringConditions {
  /** Whether the contender has shown that the machine, its speed and the job count do not affect these scores. */
  ignoresMachine: boolean;
  batches: Set<number>;
}

export interface Series<Result> extends SeriesFacts {
  /** The results by the case's key. `batch` is the latest command that measured or reused one of them. */
  cells: Map<string, { results: Result[]; batch: number }>;
}

/** What a contender's repeated runs have shown of it. */
export interface ContenderTraits {
  ignoresLimits: boolean;
  followsSpeed: boolean;
  /** The latest side-by-side command in which the contender's scores moved for no known reason, or 0. */
  shiftedAt: number;
}

export interface Measurements<Result> extends ContenderTraits {
  series: Series<Result>[];
}

/** Whether two stored results, given by their ids, have the same output. True if an output has been cleaned away. */
export type SameOutput = (left: number, right: number) => boolean;

/** The id of the measured result: a result's own, or for a reused one its original's. */
export function sourceOf({ id, copyOf }: BriefResult): number {
  return copyOf ?? id ?? 0;
}

export function hasSameLimits(left: Limits, right: Limits): boolean {
  return (
    left.timeMs === right.timeMs &&
    left.timeScale === right.timeScale &&
    left.memoryBytes === right.memoryBytes &&
    left.clock === right.clock
  );
}

/** The faster speed over the slower one, or 1 if either is unknown. */
export function speedGap(
  { speed: left }: MeasuringConditions,
  { speed: right }: MeasuringConditions,
): number {
  return left === null || right === null ? 1 : Math.max(left / right, right / left);
}

/** Whether a contender's repeated cases gave the same score: under equal limits, and under different ones. */
function repeatsOf(
  runs: RunResults<BriefResult>[],
  sameOutput: SameOutput,
): { isSteady: boolean; ignoresLimits: boolean } {
  const earlier = new Map<string, { result: BriefResult; limits: Limits }[]>();
  const [equal, different] = [new Set<string>(), new Set<string>()];
  let [varies, followsLimits] = [false, false];
  for (const { run, results } of runs.length > 1 ? runs : []) {
    const { limits } = run.setup.rules;
    for (const result of results.filter(
      ({ copyOf, score }) => score !== null && (copyOf === null || run.rescoreOf !== null),
    )) {
      // A solution may draw its seed from the repeat's number.
      const key = result.repeat + caseKey(result);
      const others = (earlier.get(key) ?? []).filter((other) => sourceOf(other.result) !== sourceOf(result));
      for (const other of others) {
        const isAlike = hasSameLimits(other.limits, limits);
        const shown = isAlike ? equal : different;
        // A search may reach the same score with another output, so the first few outputs are compared too.
        const isSame =
          other.result.score === result.score &&
          (varies || shown.size >= CASES_TO_PROVE || sameOutput(sourceOf(other.result), sourceOf(result)));
        if (isSame) shown.add(key);
        else if (isAlike) varies = true;
        else followsLimits = true;
      }
      earlier.set(key, [
        ...others.filter((other) => !hasSameLimits(other.limits, limits)),
        { result, limits },
      ]);
    }
  }
  const isDeclared = runs.at(-1)?.run.setup.deterministic === true;
  const ignoresLimits = !varies && !followsLimits && different.size >= CASES_TO_PROVE;
  return {
    isSteady: ignoresLimits || (!varies && (isDeclared || equal.size >= CASES_TO_PROVE)),
    ignoresLimits,
  };
}

/** Whether new results are better or worse than the series' own on the same cases, beyond noise. */
function hasShifted(series: Series<BriefResult>, results: BriefResult[], objective: Objective): boolean {
  const changes = results.flatMap((result) => {
    const before =
      series.cells.get(caseKey(result))?.results.flatMap((other) => objective.scoreOf(other) ?? []) ?? [];
    const after = objective.scoreOf(result);
    return before.length === 0 || after === null ? [] : objective.change(mean(before), after);
  });
  const [low, high] = tInterval(changes, SHIFT_ALPHA) ?? [0, 0];
  return (low > 0 || high < 0) && Math.abs(mean(changes)) > DEFAULT_MARGINS.score;
}

/** Adds results to a series. A reused result that it holds already only makes its cell more recent. */
function add<Result extends BriefResult>(series: Series<Result>, results: Result[], batch: number): void {
  series.batches.add(batch);
  for (const result of results) {
    const cell = series.cells.get(caseKey(result));
    const isKnown =
      result.copyOf !== null && cell?.results.some((other) => sourceOf(other) === result.copyOf);
    if (!cell) series.cells.set(caseKey(result), { results: [result], batch });
    else if (!isKnown) cell.results.push(result);
    if (cell) cell.batch = batch;
  }
}

/** Splits a run's results by their conditions. A run on a queue has one part for each kind of worker. */
function partsOf<Result extends BriefResult>(
  run: RunHeader,
  results: Result[],
): [MeasuringConditions, Result[]][] {
  return [...groupBy(results, ({ worker }) => worker && worker.cpu + worker.system).values()].map((own) => {
    const { worker } = own[0];
    const { cpu, system } = worker ?? run.machine;
    const conditions = {
      limits: run.setup.rules.limits,
      machine: `${cpu}, ${system}`,
      jobs: worker ? null : run.jobs,
      speed: run.speed,
    };
    return [conditions, own];
  });
}

/** `runs` are one contender's, oldest first. `rules` are the problem's own. */
export function measurementsOf<Result extends BriefResult>(
  runs: RunResults<Result>[],
  rules: ProblemRules,
  sameOutput: SameOutput,
): Measurements<Result> {
  const objective = new Objective(rules);
  // Verdicts are not averaged, so a pass/fail problem has one series.
  const { isSteady, ignoresLimits } = objective.isScored
    ? repeatsOf(runs, sameOutput)
    : { isSteady: true, ignoresLimits: true };
  const found: Measurements<Result> = { series: [], ignoresLimits, followsSpeed: false, shiftedAt: 0 };
  const counted = new Set(runs.length > 1 ? runs.flatMap(({ results }) => results.map(({ id }) => id)) : []);
  for (const { run, results: all } of runs) {
    const isOwn = ({ copyOf }: Result): boolean => copyOf === null || run.rescoreOf !== null;
    // A reused result counts only if its original does.
    const results = all.filter((result) => isOwn(result) || counted.has(result.copyOf ?? undefined));
    for (const [conditions, part] of partsOf(run, results)) {
      const ignoresMachine = isSteady || part.every(isQuick);
      const nearest = found.series
        .filter(
          (series) =>
            (ignoresLimits || hasSameLimits(series.limits, conditions.limits)) &&
            ((ignoresMachine && series.ignoresMachine) ||
              (series.machine === conditions.machine &&
                series.jobs === conditions.jobs &&
                speedGap(series, conditions) <= SPEED_TOLERANCE)),
        )
        .toSorted((left, right) => speedGap(right, conditions) - speedGap(left, conditions))
        .at(-1);
      const isOtherSpeed =
        nearest !== undefined && !ignoresMachine && speedGap(nearest, conditions) > STRICT_SPEED_TOLERANCE;
      // A side-by-side run is useful by itself, so it may start a new series. A lone run that differs is one more
      // sample.
      const isSideBySide = ['compare', 'best', 'check'].includes(run.purpose);
      const isApart =
        nearest &&
        !isSteady &&
        (isOtherSpeed || isSideBySide) &&
        hasShifted(nearest, part.filter(isOwn), objective);
      if (isApart && isOtherSpeed) found.followsSpeed = true;
      else if (isApart) found.shiftedAt = run.batch;
      const series: Series<Result> = (!isApart && nearest) || {
        ...conditions,
        limits: ignoresLimits ? rules.limits : conditions.limits,
        ignoresMachine,
        batches: new Set(),
        cells: new Map(),
      };
      if (series !== nearest) found.series.push(series);
      series.ignoresMachine &&= ignoresMachine;
      series.speed ??= conditions.speed;
      add(series, isApart ? part.filter(isOwn) : part, run.batch);
    }
  }
  return found;
}

/** All the results of a run as one series, for runs that are ranked or compared only among themselves. */
export function asOneSeries({ batch, setup }: RunHeader, results: BriefResult[]): Measurements<BriefResult> {
  const cells = new Map([...groupBy(results, caseKey)].map(([key, own]) => [key, { results: own, batch }]));
  const conditions = { limits: setup.rules.limits, machine: '', jobs: null, speed: null };
  const series = { ...conditions, ignoresMachine: true, batches: new Set([batch]), cells };
  return { series: [series], ignoresLimits: true, followsSpeed: false, shiftedAt: 0 };
}
