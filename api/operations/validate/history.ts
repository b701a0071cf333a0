// What the history knows of the version that `validate` is asked about.
import * as path from 'node:path';
import type { EarlierFailure, ValidationFacts } from '../../../analysis/checks/validation.ts';
import { isCutShort } from '../../../analysis/ranking/contenders.ts';
import { rank, type Ranking } from '../../../analysis/ranking/ranking.ts';
import { isFault } from '../../../analysis/ranking/table.ts';
import { isGain, isGainByBin } from '../../../analysis/tuning/result.ts';
import { getOrAdd } from '../../../common/collections.ts';
import { canonicalJson } from '../../../common/text/canonical-json.ts';
import { cleanInput } from '../../../common/text/clean-text.ts';
import { hashBytes } from '../../../model/content.ts';
import { caseKey, isSameScorer, scorerOfRun } from '../../../model/identity.ts';
import { atScale } from '../../../model/problem/rules.ts';
import { asBuilt, type RunHeader, type RunRecord } from '../../../model/runs/records.ts';
import { cleanHashOf } from '../../../model/version.ts';
import { describeOpenLead, versionLabel } from '../../../reports/text/ranking.ts';
import { findRuns, readPlan, readRuns } from '../../../runner/history/read-runs.ts';
import { readResults } from '../../../runner/history/results/read.ts';
import { loadVersion } from '../../../runner/history/versions.ts';
import { macroIn } from '../../../runner/programs/languages/flags/judge.ts';
import { configuredParams, mentions, type Solution } from '../../../runner/workspace/solutions/entry.ts';
import { isFailure } from '../../../scorer/problem.ts';
import { refreshCases } from '../../plan/failed.ts';
import { archiveOf } from '../../queries/stored/archive.ts';
import { commandFindings } from '../../queries/stored/findings.ts';
import { Scope } from '../../scope/scope.ts';
import { scoreTableOf } from '../../versions/compare-versions.ts';
import { solutionHistory, withOwnLimits } from '../../versions/problem-history.ts';
import { textAsRun } from '../../versions/text-as-run.ts';

/** The confirmed winner of this very version's latest tuning. In a later version, those values may be the defaults. */
function tunedWinner(scope: Scope, runs: RunHeader[], { version }: Solution): RunRecord | undefined {
  const latest = runs.find((run) => run.purpose === 'tune' && run.version === version.hash);
  const tuning = latest && commandFindings(scope, latest.id).tuning;
  const ofBin = tuning && isGainByBin(tuning) ? tuning.byBin?.bins.find(({ run }) => run)?.run : undefined;
  if (ofBin !== undefined) return readRuns(scope.history, [ofBin])[0];
  return tuning && isGain(tuning) ? tuning.comparison?.candidate.run : undefined;
}

/** The runs of this text: under the file's name however it was saved, and as a copy under another name. */
function runsOfText(scope: Scope, { version }: Solution, current: RunHeader): RunHeader[] {
  const [wanted, hashes] = [cleanHashOf(version), new Map<string, string>()];
  const own = findRuns(scope.history, { path: current.path }).filter(
    (run) => getOrAdd(hashes, asBuilt(run).version, () => cleanHashOf(textAsRun(scope, run))) === wanted,
  );
  const copies = findRuns(scope.history, { problem: current.problem }).filter(
    (run) =>
      run.path !== current.path &&
      asBuilt(run).version === version.hash &&
      run.setup.build.language === current.setup.build.language,
  );
  return [...own, ...copies].toSorted((left, right) => right.id - left.id);
}

/** Whether a run shows how the file behaves when it is submitted: with no debug build, and no parameter from a flag. */
function isLikeSubmission(run: RunHeader, solution: Solution): boolean {
  const { forgotten, purpose, setup } = run;
  const { params } = asBuilt(run);
  const configured = configuredParams(solution);
  const isOwn = Object.entries(params).every(
    ([name, value]) => configured[name] === value || !mentions(solution.version, name),
  );
  return !forgotten && purpose !== 'input' && !setup.flags.debug && !setup.flags.warmStart && isOwn;
}

/** A `validate` that failed for want of a library or a macro says nothing once the judge is known to have it. */
function wasForOtherJudge({ history }: Scope, { setup }: RunHeader, { setup: current }: RunHeader): boolean {
  const judged = ({ build, rules }: RunHeader['setup']): string =>
    // Sanitizers' flags come last.
    canonicalJson([
      build.files.map((file) => [file.path, hashBytes(cleanInput(history.blobs.get(file.hash)))]),
      build.build.slice(0, current.build.build.length),
      build.run,
      rules.limits.stackBytes,
    ]);
  return setup.asContest && judged(setup) !== judged(current);
}

/** With other macros, the same source is another program. */
function hadOtherMacros(run: RunHeader, current: RunHeader, { version }: Solution): boolean {
  const macrosOf = ({ setup: { build } }: RunHeader): string =>
    [...build.build, ...build.run]
      .flatMap((word) => macroIn(word) ?? [])
      .filter((macro) => mentions(version, macro) && !macro.startsWith('_'))
      .toSorted()
      .join();
  return macrosOf(run) !== macrosOf(current);
}

function earlierFailures(
  scope: Scope,
  solution: Solution,
  current: RunRecord,
  isDeadline: boolean,
): EarlierFailure[] {
  const { history } = scope;
  const own = withOwnLimits(current.setup).limits;
  // A deadline that was cut short by a scaled limit would have been met on the judge.
  const limits = isDeadline ? atScale(own, 1) : own;
  const runs = runsOfText(scope, solution, current).filter(
    (run) =>
      run.batch !== current.batch &&
      isLikeSubmission(run, solution) &&
      !hadOtherMacros(run, current, solution) &&
      !(run.problem === current.problem && wasForOtherJudge(scope, run, current)) &&
      (run.problem !== current.problem || isSameScorer(scorerOfRun(run), scorerOfRun(current))),
  );
  // The newest files of each case: one that has been corrected since says nothing any more.
  const keys = new Map(current.results.map((result) => [current.problem + result.case, caseKey(result)]));
  return runs.flatMap((run) => {
    const isSlowBuild = run.setup.build.sanitize;
    const all = readResults(history, run.id);
    for (const result of all)
      if (!keys.has(run.problem + result.case)) keys.set(run.problem + result.case, caseKey(result));
    const failed = all.filter(
      (result) =>
        keys.get(run.problem + result.case) === caseKey(result) &&
        isFailure(result.verdict) &&
        result.verdict !== 'CE' &&
        (isFault(result) || !(isSlowBuild || isCutShort(result, run.setup.rules.limits, limits))),
    );
    if (failed.length === 0) return [];
    // A failure on a case that has been removed since says nothing any more.
    const present = new Set(
      refreshCases(
        readPlan(history, run.id).cases,
        run.problem === current.problem
          ? solution.problem
          : {
              rules: run.setup.rules,
              casesFolder: path.resolve(scope.workspace.root, run.setup.casesFolder),
            },
      ).map(({ name }) => name),
    );
    const results = failed.filter((result) => present.has(result.case));
    return results.length > 0 ? { run, results } : [];
  });
}

function describeStanding(scope: Scope, ranking: Ranking, solution: Solution): string | undefined {
  const { version } = solution;
  const [first] = ranking.rows;
  if (!first || ranking.measure !== 'score') return undefined;
  const open = describeOpenLead(ranking, archiveOf(scope));
  // The contest sets no parameters.
  const asSubmitted = ranking.rows.filter(({ run }) => {
    const built = asBuilt(run);
    return (
      built.version === version.hash && !Object.keys(built.params).some((name) => mentions(version, name))
    );
  });
  const isBehind = asSubmitted.length > 0 && !asSubmitted.some((row) => row.rank === 1);
  return open ?? (isBehind ? `${versionLabel(first.run)} is better than this file` : undefined);
}

export function fromHistory(
  scope: Scope,
  solution: Solution,
  current: RunRecord,
  isDeadline: boolean,
): Pick<ValidationFacts, 'best' | 'unapplied' | 'earlierFailures' | 'standing'> {
  const problem = solutionHistory(scope, solution.file, solution.problem);
  const ranking = rank(scoreTableOf(scope, problem));
  const tuned = tunedWinner(scope, problem.runs, solution);
  // Values by bin cannot be written into the marks.
  const ofBin = tuned?.setup.trial ? tuned : undefined;
  const run = tuned ?? problem.runs.find(({ id }) => id === ranking.rows[0]?.run.id);
  return {
    best: run && {
      run,
      reads: (name) =>
        (run === ofBin || Object.hasOwn(asBuilt(run).params, name) || !Object.hasOwn(run.params, name)) &&
        mentions(loadVersion(scope.history, run.version), name),
    },
    unapplied: tuned && !ofBin && asBuilt(tuned).version !== solution.version.hash ? tuned : undefined,
    earlierFailures: earlierFailures(scope, solution, current, isDeadline),
    standing: describeStanding(scope, ranking, solution),
  };
}
