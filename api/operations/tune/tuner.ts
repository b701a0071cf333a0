// A whole tuning: the search, stage by stage and round by round within its budget, and then the confirmation.
import { objectiveOf } from '../../../analysis/objective.ts';
import { binsFor, casesOfBin } from '../../../analysis/tuning/bins.ts';
import {
  buildCostOf,
  buildMsIn,
  casesInBudget,
  casesToConfirm,
  type HeldOut,
  heldOutOf,
  leftOfStage,
  reserveOf,
  smallestBudget,
  type Spending,
} from '../../../analysis/tuning/budget.ts';
import { candidatesOf } from '../../../analysis/tuning/candidates.ts';
import {
  costOf,
  nextRound,
  roundsOfStage,
  trialRound,
  type TuningSearch,
} from '../../../analysis/tuning/search/index.ts';
import { toBlocks } from '../../../analysis/tuning/search/utility.ts';
import { pointIn } from '../../../analysis/tuning/space.ts';
import {
  casesRunIn,
  nextStage,
  roundsFor,
  stageResultOf,
  winnerFailuresOf,
  winnerOf,
} from '../../../analysis/tuning/stages.ts';
import { nowMs } from '../../../common/async/clock.ts';
import { formatDuration } from '../../../common/text/units.ts';
import type { Params } from '../../../model/runs/params.ts';
import type { ResultRecord } from '../../../model/runs/records.ts';
import type { TuneSettings, TuningCandidate, TuningRound, TuningStage } from '../../../model/runs/tuning.ts';
import type { RaceProgress } from '../../../reports/json/types/events.ts';
import type { Batch } from '../../../runner/schedule/batch.ts';
import type { Run } from '../../../runner/schedule/strategy.ts';
import type { Scope } from '../../scope/scope.ts';
import { Confirmation } from './confirmation.ts';
import { TuningError } from './errors.ts';
import { lookedAt } from './looked-at.ts';
import { probeParameters } from './probe.ts';
import { RoundRunner } from './round-runner.ts';
import { sortRuns } from './runs.ts';

/** The search is stopped, even within a round, when this much of a budget of time is gone. */
const LATEST_SEARCH_END = 0.9;
/** A first case may be slow to start, so a budget is called too short only after this share of it is spent. */
const LONGEST_TRIAL = 0.1;

const LEADERS_IN_EVENTS = 5;

export class Tuner {
  readonly #scope: Scope;
  readonly #batch: Batch;
  readonly #settings: TuneSettings;
  readonly #stages: TuningStage[];
  readonly #base: Run;
  readonly #defaults: Run;
  readonly #heldOut: HeldOut;
  readonly #rounds: RoundRunner;
  readonly #confirmation: Confirmation;
  readonly #startedAt: number;
  /** The best candidates of the stage that is under way. */
  #leaders: TuningCandidate[];

  /** `all` are the runs of a `TunePlan`. `settings` is kept up to date. */
  constructor(scope: Scope, batch: Batch, settings: TuneSettings, all: Run[]) {
    const runs = sortRuns(all, settings, ({ plan }) => plan.cases.length);
    const { base, defaults, challenger } = runs;
    // Stored before there were stages: its winner is final only once the comparison has begun.
    if (!settings.stages && !challenger) settings.winner = null;
    this.#stages = settings.stages ??= [{ share: 1, startedAt: 0, firstRace: 1, firstCase: 0 }];
    this.#scope = scope;
    this.#batch = batch;
    this.#settings = settings;
    this.#base = base;
    this.#defaults = defaults;
    this.#heldOut = heldOutOf(base, defaults.plan.cases.length, !!settings.grouping);
    this.#rounds = new RoundRunner(batch, settings, runs);
    this.#confirmation = new Confirmation(scope, batch, settings, runs);
    this.#startedAt = nowMs() - settings.spentMs;
    this.#leaders = this.#stages.at(-1)?.bin === undefined ? settings.standings : [];
  }

  get unjudged(): ResultRecord | undefined {
    return this.#rounds.unjudged;
  }

  get #spentMs(): number {
    return nowMs() - this.#startedAt;
  }

  get #spending(): Spending {
    const { budget, rounds, probing } = this.#settings;
    const cases = casesRunIn(this.#settings);
    if (budget.unit === 'ms')
      return { budget, cases, spent: this.#spentMs, overhead: (probing?.ms ?? 0) + buildMsIn(rounds) };
    const spent = cases + (probing?.cases ?? 0);
    return { budget, cases: spent, spent, overhead: 0 };
  }

  /** The time until the search is stopped. */
  get #msLeft(): number {
    const { unit, amount } = this.#settings.budget;
    return unit === 'ms' ? Math.ceil(Math.max(0, LATEST_SEARCH_END * amount - this.#spentMs)) : Infinity;
  }

  async run(): Promise<void> {
    try {
      await this.#replay();
      if (!this.#settings.winner) await this.#search();
      const { winner, refutation } = this.#settings;
      if (winner && !refutation && !this.#batch.interrupted) await this.#confirm(winner);
    } finally {
      this.#saveSettings();
    }
    this.#batch.finish(this.#settings);
  }

  #saveSettings(): void {
    this.#settings.spentMs = Math.round(this.#spentMs);
    this.#batch.saveSettings(this.#settings);
  }

  /** `unplayed` is how many of the round's cases are still to run. */
  #progress({ race, field, bin }: TuningRound, unplayed = 0): RaceProgress {
    const { budget, spent } = this.#spending;
    return {
      race,
      candidates: field.length,
      spent: Math.round(budget.unit === 'ms' ? spent : spent - unplayed),
      leaders: this.#leaders.slice(0, LEADERS_IN_EVENTS),
      ...(bin !== undefined && { bin: this.#settings.grouping?.bins[bin]?.label }),
    };
  }

  #searchOf(bin: number | undefined): TuningSearch {
    const { space, seed } = this.#settings;
    return {
      space,
      seed,
      rounds: roundsFor(this.#settings, bin),
      blocks: toBlocks(this.#rounds.blocksFor(bin), objectiveOf(this.#base)),
      mustPass: this.#heldOut.isTimed,
      screenedOut: this.#rounds.screenedOut,
      start: pointIn(space, { ...this.#settings.marked, ...this.#base.params }),
    };
  }

  #standingsOf(bin: number | undefined, winner?: Params): TuningCandidate[] {
    const scored = [...this.#rounds.blocksFor(bin), ...this.#rounds.screenings];
    return candidatesOf(this.#searchOf(bin), scored, (values) => this.#rounds.runOf(values).id, winner);
  }

  #nextRound(stage: TuningStage): TuningRound | undefined {
    const { budget, rounds, grouping } = this.#settings;
    const { slots } = this.#batch;
    const isIdlingCostly = budget.unit === 'ms';
    if (rounds.length === 0) return trialRound(isIdlingCostly ? slots : 1);
    if (
      rounds.at(-1)?.race === 0 &&
      isIdlingCostly &&
      casesInBudget(this.#spending) < smallestBudget(this.#heldOut)
    )
      return this.#spentMs < LONGEST_TRIAL * budget.amount ? trialRound(slots, rounds) : undefined;
    if (grouping && stage.bin !== undefined && casesOfBin(grouping, stage.bin).length === 0) return undefined;
    const left = leftOfStage(stage, roundsOfStage(rounds, stage), this.#spending, this.#heldOut);
    const buildCost = buildCostOf(this.#settings, this.#spending);
    return nextRound(this.#searchOf(stage.bin), left, { slots, isIdlingCostly, buildCost }, stage);
  }

  #nextStage(): TuningStage | undefined {
    const { grouping, rounds } = this.#settings;
    const isFirst = this.#stages.length === 0;
    if (!isFirst && (this.#msLeft === 0 || !rounds.at(-1)?.race)) return undefined;
    const { cases, spent } = this.#spending;
    // Before any case has run, a budget of time is taken to be ample.
    const total = casesInBudget(this.#spending) || Number.MAX_SAFE_INTEGER;
    if (!isFirst && grouping?.bins.length === 0) grouping.bins = binsFor(grouping, total);
    const left = total - reserveOf(total, this.#heldOut) - cases;
    const stage = nextStage(this.#settings, { left, spent, toCheck: this.#heldOut.toPassFirst });
    if (!stage) return undefined;
    this.#stages.push(stage);
    this.#leaders = [];
    return stage;
  }

  /** Gathers the results of the rounds that were played before an interruption, and finishes the last. */
  async #replay(): Promise<void> {
    const { rounds, winner } = this.#settings;
    const stage = this.#stages.at(-1);
    const open = winner || !stage || stage.isOver ? undefined : roundsOfStage(rounds, stage).at(-1);
    for (const round of rounds.filter((other) => other !== open)) await this.#rounds.run(round);
    if (open && !this.#batch.interrupted) await this.#play(open);
  }

  /** `round` is the last of the settings' rounds, and is taken out of them if the time runs out. */
  async #play(round: TuningRound): Promise<void> {
    const { emit } = this.#scope;
    this.#saveSettings();
    emit({ type: 'tuning-round-started', ...this.#progress(round, costOf([round])) });
    const msLeft = this.#msLeft;
    const isComplete = await this.#rounds.run(
      round,
      msLeft < Infinity ? AbortSignal.timeout(msLeft) : undefined,
    );
    if (this.#batch.interrupted) return;
    if (!isComplete) {
      this.#settings.rounds.pop();
      return;
    }
    this.#leaders = this.#standingsOf(round.bin);
    if (round.bin === undefined) this.#settings.standings = this.#leaders;
    emit({ type: 'tuning-round', ...this.#progress(round) });
  }

  async #playStage(stage: TuningStage): Promise<void> {
    while (!this.#batch.interrupted && this.#msLeft > 0 && !this.#rounds.wasCutShort) {
      const round = this.#nextRound(stage);
      if (!round) break;
      if (round.race > 0 && !this.#settings.probing) {
        const probing = await probeParameters(
          this.#batch,
          this.#defaults,
          this.#settings,
          this.#spending.spent,
        );
        if (!this.#batch.interrupted) this.#settings.probing = probing;
        continue;
      }
      this.#settings.rounds.push(round);
      await this.#play(round);
    }
    if (this.#batch.interrupted) return;
    const result = stageResultOf(this.#searchOf(stage.bin), stage);
    const check = result && this.#heldOut.isTimed ? await this.#confirmation.check(result.winner) : undefined;
    if (this.#batch.interrupted) return;
    Object.assign(stage, { result, check, isOver: true });
    const bin = this.#settings.grouping?.bins[stage.bin ?? -1];
    if (bin && result) [bin.standing] = this.#leaders;
    if (result && check?.failure)
      this.#scope.emit({ type: 'tuning-refuted', values: result.winner, ...check.failure });
  }

  async #search(): Promise<void> {
    const settings = this.#settings;
    while (!this.#batch.interrupted) {
      const stage = this.#stages.find(({ isOver }) => !isOver) ?? this.#nextStage();
      if (!stage) break;
      await this.#playStage(stage);
    }
    if (this.#batch.interrupted) return;
    const last = this.#stages.findLast(({ result }) => result)?.result;
    if (!last) {
      throw new TuningError(
        `--budget: ${formatDuration(settings.budget.amount)} is too short to race candidates and confirm the winner`,
        `It needs time for at least ${smallestBudget(this.#heldOut)} cases. Give it longer, or make each case quicker.`,
        'budget',
      );
    }
    const passing = winnerOf(settings);
    settings.winner = passing ?? last.winner;
    if (!passing) settings.refutation = winnerFailuresOf(settings).at(-1);
    settings.standings = this.#standingsOf(undefined, settings.winner);
  }

  async #confirm(winner: Params): Promise<void> {
    const { budget, extension } = this.#settings;
    this.#saveSettings();
    await this.#confirmation.compare(winner, {
      cases: casesToConfirm(casesInBudget(this.#spending) - this.#spending.cases, this.#heldOut),
      heldOut: this.#heldOut.cases,
      seen: this.#heldOut.isFixed
        ? []
        : [...this.#rounds.seen, ...lookedAt(this.#scope.history, extension?.batches ?? []).inputs],
      isTimeUp: () => budget.unit === 'ms' && this.#spentMs >= budget.amount,
    });
  }
}
