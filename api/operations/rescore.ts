// Judges stored outputs again with today's scorer. The old judgements stay.
import { setImmediate } from 'node:timers/promises';
import { isRepresentative } from '../../analysis/ranking/contenders.ts';
import { isJudged } from '../../analysis/summary.ts';
import { mapLimited } from '../../common/async/map-limited.ts';
import { inMemory } from '../../common/bytes.ts';
import { groupBy } from '../../common/collections.ts';
import { hashBytes, toContent } from '../../model/content.ts';
import { caseKey } from '../../model/identity.ts';
import { pickOptions } from '../../model/options/option.ts';
import { BUILD_OPTIONS, LIMIT_OPTIONS, PROBLEM_OPTIONS } from '../../model/options/stored.ts';
import { isSelfReported, scoreDemandOf } from '../../model/problem/rules.ts';
import { isInteractiveScorer } from '../../model/problem/tool-spec.ts';
import { originalId, type RunHeader, type StoredResult } from '../../model/runs/records.ts';
import { referenceJson, runHeaderJson } from '../../reports/json/runs.ts';
import type { RescoreDocument } from '../../reports/json/types/documents.ts';
import { lockWorkspace } from '../../runner/history/locks.ts';
import { findRuns, readRuns } from '../../runner/history/read-runs.ts';
import { readStored } from '../../runner/history/results/read-files.ts';
import { readResults } from '../../runner/history/results/read.ts';
import { insertRescored, type RescoredRun } from '../../runner/history/results/write-rescores.ts';
import { judgedAs, scoreOutput } from '../../runner/judge/scoring.ts';
import { scorerFor } from '../../runner/workspace/cases/patterns.ts';
import { loadNamedProblem, type ProblemSetup } from '../../runner/workspace/problems.ts';
import type { Judgement, Verdict } from '../../scorer/problem.ts';
import type { Checked } from '../options/index.ts';
import { nothingRun } from '../queries/stored/stored-runs.ts';
import type { Scope } from '../scope/scope.ts';
import { judgedBy, problemOfRun } from '../versions/problem-history.ts';

const PROGRESS_EVERY = 100;
/** With these verdicts the solution ended well, so the verdict was the scorer's. */
const SCORERS_VERDICTS = new Set<Verdict>(['AC', 'WA', 'PE', 'UNCHECKED', 'JE']);

class Rescorer {
  readonly #scope: Scope;
  readonly #problem: ProblemSetup;
  /** Judgements by case and output, as versions often print the same output, and a reused result always does. */
  readonly #judged = new Map<string, Promise<Judgement>>();
  #done = 0;

  constructor(scope: Scope, problem: ProblemSetup) {
    this.#scope = scope;
    this.#problem = problem;
  }

  /** Returns undefined if one of the run's outputs has been cleaned away. */
  async rescore(original: RunHeader): Promise<RescoredRun | undefined> {
    const { history, workspace } = this.#scope;
    const results = await mapLimited(readResults(history, original.id), workspace.jobs, (result) =>
      this.#rescoreResult(original, result),
    );
    const { scorer, objective, ranking, rankInvalid, groups } = this.#problem.rules;
    const setup = {
      ...original.setup,
      rules: { ...original.setup.rules, scorer, objective, ranking, rankInvalid, groups },
      flags: pickOptions({ ...PROBLEM_OPTIONS, ...LIMIT_OPTIONS, ...BUILD_OPTIONS }, original.setup.flags),
    };
    return results.every((result) => result !== undefined) ? { original, setup, results } : undefined;
  }

  async #rescoreResult(run: RunHeader, result: StoredResult): Promise<StoredResult | undefined> {
    const { history, toolbox, signal, emit } = this.#scope;
    if (++this.#done % PROGRESS_EVERY === 0) {
      emit({ type: 'rescore-progress', problem: run.problem, results: this.#done });
      await setImmediate();
    }
    signal.throwIfAborted();
    if (!SCORERS_VERDICTS.has(result.verdict) || result.wallMs === 0) return result;
    const [input, output, answer = null] = ['input', 'output', 'answer'].map((name) =>
      readStored(history, run, result, name),
    );
    if (!input || !output) return undefined;
    const { rules, contents } = this.#problem;
    const scoring = {
      scorer: scorerFor(rules, result.case),
      isScored: scoreDemandOf(rules),
      input,
      answer,
      seed: result.seed,
      toolbox,
      contents,
      signal,
    };
    const log = isSelfReported(rules) ? readStored(history, run, result, 'stderr') : undefined;
    const stderr = log && inMemory(log);
    const key = caseKey(result) + toContent(output).hash + (stderr ? hashBytes(stderr) : '');
    const judgement =
      this.#judged.get(key) ?? scoreOutput(scoring, output, stderr).then((scored) => scored.judgement);
    this.#judged.set(key, judgement);
    return { ...result, ...judgedAs(await judgement) };
  }
}

async function rescoreProblem(
  scope: Scope,
  originals: [RunHeader, ...RunHeader[]],
  found: Omit<RescoreDocument, 'schema'>,
): Promise<void> {
  const [latest] = originals;
  const problem = problemOfRun(scope, latest) ?? loadNamedProblem(scope.workspace, latest.problem);
  const { runs, outdated } = judgedBy(scope, originals, problem.rules);
  // A copy on which the scorer failed is tried again.
  const failed = new Set(
    runs
      .filter((run) => run.rescoreOf !== null && !readResults(scope.history, run.id).every(isJudged))
      .map(originalId),
  );
  const due = originals.filter((run) => failed.has(run.id) || outdated.includes(run)).toReversed();
  const rescorer = new Rescorer(scope, problem);
  for (const batch of groupBy(due, (run) => run.batch).values()) {
    const rescored: RescoredRun[] = [];
    for (const run of batch) {
      const isInteractive =
        isInteractiveScorer(problem.rules.scorer) || isInteractiveScorer(run.setup.rules.scorer);
      const copy = isInteractive || run.pruned ? undefined : await rescorer.rescore(run);
      if (copy) rescored.push(copy);
      else
        found.skipped.push({
          ...referenceJson(run),
          problem: run.problem,
          reason: isInteractive ? 'interactive' : 'cleaned',
        });
    }
    const [first, ...others] = rescored;
    const ids = first ? insertRescored(scope.history, [first, ...others]) : [];
    for (const copy of readRuns(scope.history, ids)) {
      const before = readResults(scope.history, originalId(copy));
      const changed = copy.results.filter(
        ({ verdict, score }, at) => verdict !== before[at]?.verdict || score !== before[at].score,
      );
      found.runs.push({ ...runHeaderJson(copy), changed: changed.length });
      const unjudged = changed.find((result) => !isJudged(result));
      if (unjudged)
        scope.warn(`${unjudged.case} of run ${originalId(copy)} could not be judged: ${unjudged.message}`);
    }
  }
}

export async function perform(scope: Scope, { problem }: Checked<'rescore'>): Promise<RescoreDocument> {
  // Forgotten runs are rescored too, so that they are ready if `forget` is undone.
  const originals = findRuns(scope.history, { problem }).filter((run) =>
    isRepresentative({ ...run, forgotten: false }),
  );
  if (originals.length === 0) throw nothingRun(problem);
  scope.writableHistory();
  const lock = lockWorkspace(scope.workspace.stateFolder, 'shared');
  scope.defer(() => lock?.release());
  const found: Omit<RescoreDocument, 'schema'> = { runs: [], skipped: [] };
  try {
    for (const runs of groupBy(originals, (run) => run.problem).values())
      await rescoreProblem(scope, runs, found);
  } catch (error) {
    // Each command's runs are committed together, so what is finished stays.
    if (error !== scope.signal.reason) throw error;
  }
  return { schema: 1, ...found };
}
