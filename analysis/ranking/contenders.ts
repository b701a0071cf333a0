// Chooses the stored results that count for a contender, which is a version with its parameters.
import { groupBy } from '../../common/collections.ts';
import { contenderKey } from '../../model/identity.ts';
import { limitExceeded, type Limits, type ProblemRules } from '../../model/problem/rules.ts';
import { type BriefResult, originalId, type Purpose, type RunHeader } from '../../model/runs/records.ts';
import { isFailure } from '../../scorer/problem.ts';
import { isJudged } from '../summary.ts';
import {
  hasSameLimits,
  type Measurements,
  measurementsOf,
  type RunResults,
  type SameOutput,
} from './series.ts';

export interface StoredResults<Result> {
  read: (run: RunHeader) => Result[];
  sameOutput: SameOutput;
}

export interface Contender<Result extends BriefResult = BriefResult> extends Measurements<Result> {
  /** The contender's latest run, with the problem's own rules. */
  run: RunHeader;
  /** The id of the contender's first run. */
  firstRun: number;
  /** Whether some of its scores exceeded the problem's own limits, on cases where it has not been tried within them. */
  needsLooserLimits: boolean;
}

const UNRANKED_PURPOSES = new Set<Purpose>(['input', 'stress', 'tune', 'validate', 'record']);

/**
 * Whether a run counts for a ranking. Sanitized and debug builds are slower by design, `validate` builds without
 * headers and parameters, a single input or a warm start says nothing of a version, and a tuning has cases of its own.
 */
export function isRepresentative({ setup, purpose, forgotten }: RunHeader): boolean {
  return (
    !forgotten &&
    !setup.build.sanitize &&
    !setup.flags.debug &&
    !setup.flags.warmStart &&
    !UNRANKED_PURPOSES.has(purpose)
  );
}

/** Whether a failure came from a busy machine or from a limit tighter than the problem's own, and so does not count. */
export function isCutShort({ verdict, starved }: BriefResult, ran: Limits, own: Limits): boolean {
  return (
    starved ||
    (verdict === 'TLE' && ran.timeMs < own.timeMs) ||
    (verdict === 'MLE' && ran.memoryBytes < own.memoryBytes)
  );
}

/** Leaves out the results under a looser limit on cases where the problem's own limit has been tried. */
function withinLimits<Result extends BriefResult>(
  runs: RunResults<Result>[],
  own: Limits,
): { runs: RunResults<Result>[]; needsLooserLimits: boolean } {
  const isOver = ({ setup }: RunHeader, result: Result): boolean =>
    limitExceeded(result, own, setup.rules.limits) !== undefined;
  const select = (keeps: (run: RunHeader, result: Result) => boolean): RunResults<Result>[] =>
    runs.map(({ run, results }) => ({ run, results: results.filter((result) => keeps(run, result)) }));
  if (runs.every(({ run }) => hasSameLimits(run.setup.rules.limits, own)))
    return { runs, needsLooserLimits: false };
  const over = select(isOver).flatMap(({ results }) => results);
  if (over.length === 0) return { runs, needsLooserLimits: false };
  const within = select((run, result) => !isOver(run, result)).flatMap(({ results }) => results);
  const passed = new Set(within.filter(({ verdict }) => !isFailure(verdict)).map((result) => result.case));
  // A solution that passes a case under both limits uses the time that it is given, so it keeps any limit.
  if (over.some((result) => passed.has(result.case))) return { runs, needsLooserLimits: false };
  if (passed.size === 0) {
    const slow = new Set(over.map((result) => result.case));
    return {
      runs: select((run, result) => isOver(run, result) || !slow.has(result.case)),
      needsLooserLimits: true,
    };
  }
  const tried = new Set(within.map((result) => result.case));
  return {
    runs: select((run, result) => !isOver(run, result) || !tried.has(result.case)),
    needsLooserLimits: over.some((result) => !tried.has(result.case)),
  };
}

/** `runs` are one contender's, newest first. `rules` are the problem's own. */
export function contenderOf<Result extends BriefResult>(
  runs: [RunHeader, ...RunHeader[]],
  rules: ProblemRules,
  { read, sameOutput }: StoredResults<Result>,
): Contender<Result> {
  const counted = runs.toReversed().map((run) => ({
    run,
    results: read(run).filter(
      (result) =>
        isJudged(result) &&
        result.verdict !== 'CE' &&
        !isCutShort(result, run.setup.rules.limits, rules.limits),
    ),
  }));
  const { runs: kept, needsLooserLimits } = withinLimits(counted, rules.limits);
  const latest = runs.find(({ compiled }) => compiled) ?? runs[0];
  return {
    // A name such as @prev meant something only when it was typed.
    run: { ...latest, revision: null, setup: { ...latest.setup, rules } },
    firstRun: originalId(runs.at(-1) ?? latest),
    needsLooserLimits,
    ...measurementsOf(kept, rules, sameOutput),
  };
}

/** `runs` are of one problem and scorer, newest first. Each contender's results are read only when it is reached. */
export function* contendersIn(
  runs: RunHeader[],
  rules: ProblemRules,
  stored: StoredResults<BriefResult>,
): Generator<Contender> {
  for (const own of groupBy(runs.filter(isRepresentative), contenderKey).values())
    yield contenderOf(own, rules, stored);
}
