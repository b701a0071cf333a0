// Runs a tuning's rounds: gives each candidate a run in the history, and gathers what the search reads.
import { replaying } from '../reports/strategies/replay.ts';
import { RoundStrategy } from '../reports/strategies/round.ts';
import { heatsOf } from '../reports/tuning/heats.ts';
import { isDefaults, keyOf } from '../reports/tuning/space.ts';
import { joinHeats, measureOf, type ScoredHeat } from '../reports/tuning/worth.ts';
import { variantOf } from '../runner/entry.ts';
import type { Params } from '../runner/execute/executor.ts';
import type { ResultRecord } from '../runner/history/records.ts';
import type { Round, TuneSettings } from '../runner/history/tuning-records.ts';
import type { Batch } from '../runner/schedule/batch.ts';
import type { Run, Step } from '../runner/schedule/strategy.ts';
import { type Attempt, checkJudged, nothingPasses } from './tune-obstacles.ts';

/** One hard case, which nobody passes, must not end the search. */
const CASES_TO_GIVE_UP = 3;

function attemptsOf({ runs }: Step, results: ResultRecord[]): Attempt[] {
  return runs.flatMap((run, place) => {
    const result = results[place];
    return result ? { run, result } : [];
  });
}

export class Track {
  readonly heats: ScoredHeat[] = [];
  /** The hash of every input that the search has met. */
  readonly seen = new Set<string>();
  /** The first result that the judge itself failed on. */
  unjudged: ResultRecord | undefined;
  readonly #batch: Batch;
  readonly #settings: TuneSettings;
  readonly #defaults: Run;
  readonly #runs = new Map<string, Run>();
  #strategy: RoundStrategy | undefined;
  #hasPassed = false;
  #casesFailedByAll = 0;

  /** The plan of `defaults` holds the search's cases. `others` are candidates that are resumed. */
  constructor(batch: Batch, settings: TuneSettings, defaults: Run, others: Run[]) {
    this.#batch = batch;
    this.#settings = settings;
    this.#defaults = defaults;
    for (const run of others) this.#add(run);
  }

  /** How many cases the round under way has yet to run. */
  get leftInRound(): number {
    return this.#strategy?.left ?? 0;
  }

  runOf(values: Params): Run {
    const run = isDefaults(values) ? this.#defaults : this.#runs.get(keyOf(values));
    if (!run) throw new Error('a candidate has no run');
    return run;
  }

  /** False if it was cut short. */
  async play(round: Round, timeUp?: AbortSignal): Promise<boolean> {
    const heats = heatsOf(round, this.#settings.seed);
    await this.#enter(
      round.field,
      heats.map((heat) => this.#caseAt(heat.case)),
    );
    if (this.#batch.interrupted) return false;
    const steps = heats.map((heat) => ({
      ...this.#caseAt(heat.case),
      runs: heat.field.map((values) => this.runOf(values)),
      heat,
    }));
    const strategy = (this.#strategy = new RoundStrategy(steps));
    await this.#batch.play(replaying(strategy), timeUp);
    this.#strategy = undefined;
    const attempts = steps.flatMap((step) => attemptsOf(step, strategy.resultsOf(step)));
    for (const { result } of attempts) this.seen.add(result.input);
    if (!strategy.isComplete) return false;

    this.#check(round, attempts);
    const { rules } = this.#defaults.setup;
    const scored = steps.map((step) => {
      const results = strategy.resultsOf(step);
      const scores = results.map((result) => measureOf(result, rules));
      return {
        case: step.heat.case,
        machine: results[0]?.machine ?? '',
        scores: new Map(step.heat.field.map((values, place) => [keyOf(values), scores[place] ?? null])),
      };
    });
    for (const heat of joinHeats(scored)) this.heats.push(heat);
    return true;
  }

  #check(round: Round, attempts: Attempt[]): void {
    if (round.race === 0) checkJudged(attempts);
    this.unjudged ??= attempts.find(({ result }) => result.verdict === 'JE')?.result;
    const trials = attempts.filter(({ run }) => run !== this.#defaults);
    const [first] = trials;
    if (!first || this.#hasPassed) return;
    this.#hasPassed = trials.some(({ run, result }) => measureOf(result, run.setup.rules) !== null);
    this.#casesFailedByAll += round.cases;
    if (!this.#hasPassed && this.#casesFailedByAll >= CASES_TO_GIVE_UP)
      throw nothingPasses(first, this.#casesFailedByAll);
  }

  /** Once the cases are used up they come round again, as a new repeat. */
  #caseAt(index: number): Pick<Step, 'case' | 'repeat'> {
    const { cases } = this.#defaults.plan;
    const ref = cases[index % cases.length];
    if (!ref) throw new Error('a search needs cases');
    return { case: ref, repeat: Math.floor(index / cases.length) };
  }

  #add(run: Run): void {
    const values = this.#settings.space.map(({ name }) => [name, run.params[name] ?? '']);
    const key = keyOf(Object.fromEntries(values));
    // The winner may have a second run, made after the search.
    if (!this.#runs.has(key)) this.#runs.set(key, run);
  }

  /** All that a newcomer is sure to meet, and so its plan, is its first round. */
  async #enter(field: Params[], meetings: Pick<Step, 'case'>[]): Promise<void> {
    const cases = [...new Set(meetings.map((meeting) => meeting.case))];
    const entries = field
      .filter((values) => !isDefaults(values) && !this.#runs.has(keyOf(values)))
      .map((values) => variantOf(this.#defaults, values, { cases, repeats: 1 }));
    for (const run of await this.#batch.enter(entries)) this.#add(run);
  }
}
