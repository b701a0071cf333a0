// Runs a tuning's rounds: gives each candidate a run in the history, and gathers what the search reads.
import { printable } from '../common/printable.ts';
import { UserError } from '../common/user-error.ts';
import { replaying } from '../reports/strategies/replay.ts';
import { RoundStrategy } from '../reports/strategies/round.ts';
import { heatsOf } from '../reports/tuning/search.ts';
import { DEFAULTS, isDefaults, keyOf } from '../reports/tuning/space.ts';
import { measureOf, type ScoredHeat } from '../reports/tuning/worth.ts';
import { variantOf } from '../runner/entry.ts';
import type { Params } from '../runner/execute/executor.ts';
import type { ResultRecord } from '../runner/history/records.ts';
import type { Round, TuneSettings } from '../runner/history/tuning-records.ts';
import type { Batch } from '../runner/schedule/batch.ts';
import type { Run, Step } from '../runner/schedule/strategy.ts';

/** What stands in the way of every candidate alike. */
function checkJudged(results: ResultRecord[], run: Run): void {
  const [first] = results;
  if (first?.verdict === 'CE')
    throw new UserError(`${run.solution} does not compile:\n${run.buildLog.trimEnd()}`);
  if (first && results.every(({ verdict }) => verdict === 'JE'))
    throw new UserError(`${printable(first.case)} could not be judged: ${first.message}`);
  if (first && results.every(({ verdict }) => verdict === 'UNCHECKED')) {
    throw new UserError(
      `${printable(first.case)} has no answer, so a wrong output would count as a pass`,
      'Tune on cases that have answers.',
    );
  }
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
    }));
    const strategy = (this.#strategy = new RoundStrategy(steps));
    await this.#batch.play(replaying(strategy), timeUp);
    this.#strategy = undefined;
    for (const step of steps) for (const { input } of strategy.resultsOf(step)) this.seen.add(input);
    if (!strategy.isComplete) return false;

    const results = steps.map((step) => strategy.resultsOf(step));
    if (round.race === 0) checkJudged(results.flat(), this.#defaults);
    this.unjudged ??= results.flat().find(({ verdict }) => verdict === 'JE');
    for (const [index, heat] of heats.entries()) {
      const scores = (results[index] ?? []).map(
        (result, place) =>
          [keyOf(heat.field[place] ?? DEFAULTS), measureOf(result, this.#defaults.setup.rules)] as const,
      );
      this.heats.push({ case: heat.case, scores: new Map(scores) });
    }
    return true;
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
    this.#runs.set(keyOf(Object.fromEntries(values)), run);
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
