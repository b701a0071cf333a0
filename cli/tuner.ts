// A whole tuning: the search, round by round within its budget, and then the confirmation.
import { formatDuration } from '../common/units.ts';
import { isUnexpected } from '../reports/analysis/summary.ts';
import { ConfirmStrategy } from '../reports/strategies/confirm.ts';
import { replaying } from '../reports/strategies/replay.ts';
import {
  casesToConfirm,
  type HeldOut,
  heldOutOf,
  reserveOf,
  smallestBudget,
} from '../reports/tuning/budget.ts';
import { outcomeOf } from '../reports/tuning/outcome.ts';
import { costOf, nextRound, type Search, trialRound } from '../reports/tuning/search.ts';
import { keyOf, pointIn } from '../reports/tuning/space.ts';
import { standingsOf } from '../reports/tuning/standings.ts';
import { toHeats } from '../reports/tuning/worth.ts';
import { distinctCases } from '../runner/cases/distinct.ts';
import { caseSourceOf, variantOf } from '../runner/entry.ts';
import type { Params } from '../runner/execute/executor.ts';
import { readResults } from '../runner/history/read-results.ts';
import { findRuns, readRuns } from '../runner/history/read-runs.ts';
import type { ResultRecord } from '../runner/history/records.ts';
import type { Round, TuneSettings } from '../runner/history/tuning-records.ts';
import type { Batch } from '../runner/schedule/batch.ts';
import { RunAll } from '../runner/schedule/run-all.ts';
import type { Run } from '../runner/schedule/strategy.ts';
import type { Context } from './context.ts';
import { Obstacle } from './tune-obstacles.ts';
import { Track } from './tune-track.ts';

/** The search is stopped, even within a round, when this much of a budget of time is gone. */
const LATEST_SEARCH_END = 0.9;
/** A first case may be slow to start, so a budget that seems too short gets this much of itself to show otherwise. */
const LONGEST_TRIAL = 0.1;

export class Tuner {
  readonly #context: Context;
  readonly #batch: Batch;
  readonly #settings: TuneSettings;
  readonly #base: Run;
  /** The winner on the held-out cases, if it is resumed. */
  readonly #challenger: Run | undefined;
  /** The defaults on the search's cases. */
  readonly #defaults: Run;
  readonly #heldOut: HeldOut;
  readonly #track: Track;
  readonly #startedAt: number;

  /** `runs` are those of a `TunePlan`. `settings` is kept up to date. */
  constructor(context: Context, batch: Batch, settings: TuneSettings, runs: Run[]) {
    const [base, challenger] = runs.filter(({ setup }) => !setup.trial);
    const [defaults, ...trials] = runs.filter(({ setup }) => setup.trial);
    if (!base || !defaults) throw new Error('a tuning starts with two runs of the defaults');
    this.#context = context;
    this.#batch = batch;
    this.#settings = settings;
    this.#base = base;
    this.#challenger = challenger;
    this.#defaults = defaults;
    this.#heldOut = heldOutOf(base, defaults.plan.cases.length);
    this.#track = new Track(batch, settings, defaults, trials);
    this.#startedAt = performance.now() - settings.spentMs;
  }

  get unjudged(): ResultRecord | undefined {
    return this.#track.unjudged;
  }

  /** In the budget's own unit, by the search. */
  get spent(): number {
    const { budget, rounds } = this.#settings;
    return budget.unit === 'ms' ? this.#spentMs : costOf(rounds) - this.#track.leftInRound;
  }

  get #spentMs(): number {
    return performance.now() - this.#startedAt;
  }

  async play(onRound: () => void): Promise<void> {
    try {
      await this.#race(onRound);
      const { winner } = this.#settings;
      if (winner && !this.#batch.interrupted) await this.#confirm(winner);
    } catch (error) {
      if (error instanceof Obstacle) this.#batch.conclude(this.#settings);
      throw error;
    } finally {
      this.#remember();
    }
    this.#batch.conclude(this.#settings);
  }

  #remember(): void {
    this.#settings.spentMs = Math.round(this.#spentMs);
    this.#batch.remember(this.#settings);
  }

  #search(): Search {
    const { space, seed, rounds } = this.#settings;
    const heats = toHeats(this.#track.heats, this.#base.setup.rules);
    return {
      space,
      seed,
      rounds,
      heats,
      mustPass: this.#heldOut.isTimed,
      start: pointIn(space, this.#base.params),
    };
  }

  /** A budget of time is turned into cases at the pace so far. */
  #casesInBudget(): number {
    const { budget, rounds } = this.#settings;
    return budget.unit === 'cases' ? budget.amount : (costOf(rounds) * budget.amount) / this.#spentMs;
  }

  #nextRound(): Round | undefined {
    const { budget, rounds } = this.#settings;
    const { slots } = this.#batch;
    const isIdlingCostly = budget.unit === 'ms';
    if (rounds.length === 0) return trialRound(isIdlingCostly ? slots : 1);
    const total = this.#casesInBudget();
    const heldOut = this.#heldOut;
    if (rounds.at(-1)?.race === 0 && total < smallestBudget(heldOut))
      return this.#spentMs < LONGEST_TRIAL * budget.amount ? trialRound(slots, rounds) : undefined;
    const left = total - reserveOf(total, heldOut) - costOf(rounds);
    return nextRound(this.#search(), left, { slots, isIdlingCostly });
  }

  async #race(onRound: () => void): Promise<void> {
    const settings = this.#settings;
    const { budget, rounds } = settings;
    for (let index = 0; ; index++) {
      const round = rounds[index] ?? (settings.winner ? undefined : this.#nextRound());
      if (!round) break;
      const isLatest = index >= rounds.length - 1 && !settings.winner;
      rounds[index] = round;
      if (isLatest) this.#remember();
      const msLeft = Math.ceil(Math.max(0, LATEST_SEARCH_END * budget.amount - this.#spentMs));
      const timeUp = isLatest && budget.unit === 'ms' ? AbortSignal.timeout(msLeft) : undefined;
      const isComplete = await this.#track.play(round, timeUp);
      if (this.#batch.interrupted) return;
      if (!isComplete) {
        rounds.pop();
        break;
      }
      if (!isLatest) continue;
      settings.standings = standingsOf(
        this.#search(),
        this.#track.heats,
        (values) => this.#track.runOf(values).id,
      );
      onRound();
    }
    settings.winner ??= outcomeOf(this.#search()).winner ?? null;
    if (settings.winner) return;
    throw new Obstacle(
      `--budget: ${formatDuration(budget.amount)} is too short to race candidates and confirm the winner`,
      `It needs time for at least ${smallestBudget(this.#heldOut)} cases. Give it longer, or make each case quicker.`,
    );
  }

  async #passesEveryCase(winner: Params): Promise<boolean> {
    const cases = [this.#base, this.#defaults].flatMap(({ plan }) => plan.cases);
    const [run] = await this.#batch.enter([variantOf(this.#defaults, winner, { cases, repeats: 1 })]);
    if (!run) return false;
    await this.#batch.play(new RunAll([run], true));
    const failure = readResults(this.#context.history, run.id).find((result) => isUnexpected(result, run));
    if (failure) this.#settings.refutation = { run: run.id, case: failure.case, verdict: failure.verdict };
    return !failure && !this.#batch.interrupted;
  }

  async #confirm(winner: Params): Promise<void> {
    const { history, toolbox, workspace } = this.#context;
    const { budget, rounds, confirmation } = this.#settings;
    const base = this.#base;
    if (keyOf({ ...base.params, ...winner }) === keyOf(base.params)) return;
    this.#remember();

    const count = casesToConfirm(this.#casesInBudget() - costOf(rounds), this.#heldOut);
    if (this.#heldOut.isTimed && !this.#challenger && !(await this.#passesEveryCase(winner))) return;
    const source = caseSourceOf(workspace.root, base);
    const plan = this.#challenger?.plan ?? {
      ...base.plan,
      cases: await distinctCases(base.plan.cases.slice(0, count), source, toolbox, this.#track.seen),
    };
    // Entered again, the defaults take up this plan and whatever results they have.
    const again = (run: Run | undefined): object => ({
      resumes: run && findRuns(history, { id: run.id })[0],
    });
    const [before, after] = await this.#batch.enter([
      { ...variantOf(base, {}, plan), ...again(base) },
      { ...variantOf(base, winner, plan), ...again(this.#challenger) },
    ]);
    if (!before || !after) return;
    const isTimeUp = (): boolean => budget.unit === 'ms' && this.#spentMs >= budget.amount;
    const strategy = new ConfirmStrategy(
      [before, after],
      readRuns(history, [before.id, after.id]),
      confirmation,
      isTimeUp,
    );
    await this.#batch.play(replaying(strategy));
    confirmation.units = strategy.units;
  }
}
