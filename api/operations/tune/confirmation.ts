// What follows a search: the winner's check on every case, and its comparison on the held-out ones.
import { isUnexpected } from '../../../analysis/summary.ts';
import { binOf } from '../../../analysis/tuning/bins.ts';
import { binResultsOf } from '../../../analysis/tuning/result.ts';
import { keyOf } from '../../../analysis/tuning/space.ts';
import { failedCasesOf } from '../../../analysis/tuning/stages.ts';
import type { Params } from '../../../model/runs/params.ts';
import type { RunHeader, RunPlan } from '../../../model/runs/records.ts';
import type { WinnerCheck, TuneSettings } from '../../../model/runs/tuning.ts';
import { comparisonJson } from '../../../reports/json/comparisons.ts';
import { findRuns, readRuns } from '../../../runner/history/read-runs.ts';
import { readResults } from '../../../runner/history/results/read.ts';
import type { Batch } from '../../../runner/schedule/batch.ts';
import { RunAll } from '../../../runner/schedule/run-all.ts';
import type { Run } from '../../../runner/schedule/strategy.ts';
import { distinctCases } from '../../../runner/workspace/cases/distinct.ts';
import { caseSourceOf, variantOf } from '../../../runner/workspace/solutions/entry.ts';
import type { Scope } from '../../scope/scope.ts';
import { ConfirmStrategy } from './confirm-strategy.ts';
import { readValues } from './grouping.ts';
import { replaying } from './replay.ts';
import type { TuningRuns } from './runs.ts';

export interface ConfirmationLimits {
  /** How many held-out cases the budget has left room for. */
  cases: number;
  /** How many held-out cases there are. */
  heldOut: number;
  /** The hashes of the inputs that have been looked at. */
  seen: Iterable<string>;
  isTimeUp: () => boolean;
}

export class Confirmation {
  readonly #scope: Scope;
  readonly #batch: Batch;
  readonly #settings: TuneSettings;
  readonly #runs: TuningRuns;

  constructor(scope: Scope, batch: Batch, settings: TuneSettings, runs: TuningRuns) {
    this.#scope = scope;
    this.#batch = batch;
    this.#settings = settings;
    this.#runs = runs;
  }

  /** Runs `winner` on every case, up to its first failure. Returns undefined if interrupted. */
  async check(winner: Params): Promise<WinnerCheck | undefined> {
    const earlier = this.#settings.stages?.find(
      ({ result, check }) => check && result && keyOf(result.winner) === keyOf(winner),
    );
    if (earlier) return { ...earlier.check, cases: 0 };
    const { base, defaults } = this.#runs;
    const failed = new Set(failedCasesOf(this.#settings));
    const cases = [base, defaults]
      .flatMap(({ plan }) => plan.cases)
      .toSorted((left, right) => Number(failed.has(right.name)) - Number(failed.has(left.name)));
    const [run] = await this.#batch.addRuns([variantOf(defaults, winner, { cases, repeats: 1 })]);
    if (!run) return undefined;
    await this.#batch.execute(new RunAll([run], true));
    if (this.#batch.interrupted) return undefined;
    const results = readResults(this.#scope.history, run.id);
    const failure = results.find((result) => isUnexpected(result, run));
    return {
      cases: results.length,
      failure: failure && { run: run.id, case: failure.case, verdict: failure.verdict },
    };
  }

  async compare(winner: Params, { cases, heldOut, seen, isTimeUp }: ConfirmationLimits): Promise<void> {
    const { history, workspace, emit } = this.#scope;
    const { confirmation } = this.#settings;
    const { base, challenger } = this.#runs;
    const current = { ...this.#settings.marked, ...base.params };
    const isDefault = (values: Params): boolean => keyOf({ ...current, ...values }) === keyOf(current);
    if (isDefault(winner) && binResultsOf(this.#settings).every(({ values }) => isDefault(values))) return;

    emit({ type: 'tuning-confirming', winner });
    const source = caseSourceOf(workspace.root, base);
    const plan = challenger?.plan ?? {
      ...base.plan,
      cases: await distinctCases(base.plan.cases.slice(0, cases), source, this.#scope, seen),
    };
    const ofBins = await this.#addBinRuns(winner, plan);
    // Added again, the defaults take up this plan and whatever results they have.
    const stored = (run: Run | undefined): RunHeader | undefined =>
      run && findRuns(history, { id: run.id })[0];
    const [before, after] = await this.#batch.addRuns([
      { ...variantOf(base, {}, plan), resumes: stored(base) },
      { ...variantOf(base, winner, plan), resumes: stored(challenger) },
    ]);
    if (!before || !after || this.#batch.interrupted) return;
    const inSearch = this.#settings.standings.find(({ values }) => keyOf(values) === keyOf(winner));
    const passedElsewhere = inSearch?.failures === 0 ? inSearch.cases : 0;
    const isPartial = cases < heldOut;
    const strategy = new ConfirmStrategy(
      [before, after],
      readRuns(history, [before.id, after.id]),
      {
        alpha: confirmation.alpha,
        margin: confirmation.margin,
        isPartial,
        passedElsewhere,
        onLook: (comparisons) =>
          emit({ type: 'comparison-updated', comparisons: comparisons.map(comparisonJson) }),
      },
      { isTimeUp, ofBins },
    );
    await this.#batch.execute(replaying(strategy));
    Object.assign(confirmation, strategy.rules, { units: strategy.units });
  }

  /** Adds a run for each bin whose values are not the winner's, on that bin's held-out cases. */
  async #addBinRuns(winner: Params, plan: RunPlan): Promise<Run[]> {
    const { grouping } = this.#settings;
    const { defaults, challenger, ofBins } = this.#runs;
    if (!grouping || challenger) return ofBins;
    const source = caseSourceOf(this.#scope.workspace.root, defaults);
    const values = await readValues(this.#scope, source, plan.cases, grouping.by);
    const binOfCase = values.map((value) =>
      binOf(grouping.bins, value === undefined ? value : Number(value)),
    );
    const results = binResultsOf(this.#settings);
    const runs: Run[] = [];
    for (const [index, bin] of grouping.bins.entries()) {
      const own = results[index]?.values ?? winner;
      const cases = plan.cases.filter((_, place) => binOfCase[place] === index);
      const isNeeded = cases.length > 0 && keyOf(own) !== keyOf(winner);
      const [run] = isNeeded ? await this.#batch.addRuns([variantOf(defaults, own, { ...plan, cases })]) : [];
      bin.run = run?.id;
      if (run) runs.push(run);
    }
    this.#batch.saveSettings(this.#settings);
    return runs;
  }
}
