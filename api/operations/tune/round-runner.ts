// Runs a tuning's rounds: gives each candidate a run in the history, and gathers what the search reads.
import { objectiveOf } from '../../../analysis/objective.ts';
import { casesOfBin } from '../../../analysis/tuning/bins.ts';
import { hasFixedInputs } from '../../../analysis/tuning/budget.ts';
import { blocksOf } from '../../../analysis/tuning/search/blocks.ts';
import { joinBlocks, measureOf, type ScoredBlock } from '../../../analysis/tuning/search/utility.ts';
import { isDefaults, keyOf } from '../../../analysis/tuning/space.ts';
import { nowMs } from '../../../common/async/clock.ts';
import type { CaseRef } from '../../../model/problem/case-ref.ts';
import type { Params } from '../../../model/runs/params.ts';
import type { ResultRecord } from '../../../model/runs/records.ts';
import type { TuneSettings, TuningRound } from '../../../model/runs/tuning.ts';
import type { Batch } from '../../../runner/schedule/batch.ts';
import type { Run, Step } from '../../../runner/schedule/strategy.ts';
import { variantOf } from '../../../runner/workspace/solutions/entry.ts';
import { checkJudged, nothingPasses, type Trial } from './errors.ts';
import { replaying } from './replay.ts';
import { RoundStrategy } from './round-strategy.ts';
import type { TuningRuns } from './runs.ts';

/** The search gives up only after this many cases that no candidate passes, as one hard case must not end it. */
const CASES_TO_GIVE_UP = 3;

type Turn = Pick<Step, 'case' | 'repeat'>;

function attemptsOf({ runs }: Step, results: ResultRecord[]): Trial[] {
  return runs.flatMap((run, place) => {
    const result = results[place];
    return result ? { run, result } : [];
  });
}

export class RoundRunner {
  /** The results on cases that earlier winners failed. They may be held out, so their times are not used. */
  readonly screenings: ScoredBlock[] = [];
  /** A round ran out of time. */
  wasCutShort = false;
  /** The hash of every input that the search has met. */
  readonly seen = new Set<string>();
  /** The first result that the judge itself failed on. */
  unjudged: ResultRecord | undefined;
  readonly #batch: Batch;
  readonly #settings: TuneSettings;
  readonly #defaults: Run;
  readonly #runs = new Map<string, Run>();
  readonly #cases: Map<string, CaseRef>;
  readonly #blocks = new Map<number | undefined, ScoredBlock[]>();
  /** How often each case has come up, by its name. */
  readonly #repeats = new Map<string, number>();
  /** On fixed inputs, the lower repeats are left to the confirmation, as a solution may draw its seed from the number. */
  readonly #firstRepeat: number;
  #hasPassed = false;
  #casesFailedByAll = 0;

  constructor(batch: Batch, settings: TuneSettings, { base, defaults, candidates }: TuningRuns) {
    this.#batch = batch;
    this.#settings = settings;
    this.#defaults = defaults;
    this.#firstRepeat = hasFixedInputs(base.setup.rules) ? base.plan.repeats : 0;
    this.#cases = new Map([...base.plan.cases, ...defaults.plan.cases].map((ref) => [ref.name, ref]));
    for (const run of candidates) this.#add(run);
  }

  /** The keys of the candidates that failed a screening which another passed. */
  get screenedOut(): string[] {
    return this.screenings.flatMap(({ scores }) => {
      const failed = [...scores].filter(([, score]) => score === null).map(([key]) => key);
      return failed.length < scores.size ? failed : [];
    });
  }

  blocksFor(bin: number | undefined): ScoredBlock[] {
    return this.#blocks.get(bin) ?? [];
  }

  runOf(values: Params): Run {
    const run = isDefaults(values) ? this.#defaults : this.#runs.get(keyOf(values));
    if (!run) throw new Error('a candidate has no run');
    return run;
  }

  /** Returns false if the round was cut short. */
  async run(round: TuningRound, timeUp?: AbortSignal): Promise<boolean> {
    const { seed } = this.#settings;
    const { firstCase, cases, bin, screening = [] } = round;
    const pool = this.#casesFor(bin);
    const stepsOn = (
      refs: (CaseRef | undefined)[],
    ): (Turn & { block: ReturnType<typeof blocksOf>[number] })[] => {
      const turns = refs.map((ref) => this.#takeTurn(ref));
      return blocksOf({ ...round, cases: turns.length }, seed).flatMap((block) => {
        const turn = turns[block.case - firstCase];
        return turn ? { ...turn, block } : [];
      });
    };
    const raced = stepsOn(
      Array.from({ length: cases }, (_, offset) => pool[(firstCase + offset) % pool.length]),
    );
    const screened = stepsOn(screening.map((name) => this.#cases.get(name)));
    const startedAt = nowMs();
    await this.#addRuns(round.field, raced);
    if (this.#settings.probing?.builds) round.buildMs ??= Math.round(nowMs() - startedAt);
    if (this.#batch.interrupted) return false;
    const steps = [...raced, ...screened].map((step) => ({
      ...step,
      runs: step.block.field.map((values) => this.runOf(values)),
    }));
    const strategy = new RoundStrategy(steps);
    await this.#batch.execute(replaying(strategy), timeUp);
    const attempts = steps
      .slice(0, raced.length)
      .flatMap((step) => attemptsOf(step, strategy.resultsOf(step)));
    for (const { result } of attempts) this.seen.add(result.input);
    this.wasCutShort ||= !strategy.isComplete;
    if (!strategy.isComplete) return false;

    this.#check(round, attempts);
    const objective = objectiveOf(this.#defaults);
    const scored = steps.map((step) => {
      const results = strategy.resultsOf(step);
      const scores = results.map((result) => measureOf(result, objective));
      return {
        case: step.block.case,
        machine: results[0]?.machine ?? '',
        scores: new Map(step.block.field.map((values, place) => [keyOf(values), scores[place] ?? null])),
      };
    });
    this.#blocks.set(bin, [...this.blocksFor(bin), ...joinBlocks(scored.slice(0, raced.length))]);
    this.screenings.push(...joinBlocks(scored.slice(raced.length)));
    return true;
  }

  #check(round: TuningRound, attempts: Trial[]): void {
    if (round.race === 0) checkJudged(attempts);
    this.unjudged ??= attempts.find(({ result }) => result.verdict === 'JE')?.result;
    const trials = attempts.filter(({ run }) => run !== this.#defaults);
    const [first] = trials;
    if (!first || this.#hasPassed) return;
    this.#hasPassed = trials.some(({ run, result }) => measureOf(result, objectiveOf(run)) !== null);
    this.#casesFailedByAll += round.cases;
    if (!this.#hasPassed && this.#casesFailedByAll >= CASES_TO_GIVE_UP)
      throw nothingPasses(first, this.#casesFailedByAll);
  }

  #casesFor(bin: number | undefined): CaseRef[] {
    const { grouping } = this.#settings;
    if (!grouping || bin === undefined) return this.#defaults.plan.cases;
    return casesOfBin(grouping, bin).flatMap((name) => this.#cases.get(name) ?? []);
  }

  /** A case that comes round again is a new repeat. */
  #takeTurn(ref: CaseRef | undefined): Turn {
    if (!ref) throw new Error('a search needs cases');
    const repeat = this.#repeats.get(ref.name) ?? this.#firstRepeat;
    this.#repeats.set(ref.name, repeat + 1);
    return { case: ref, repeat };
  }

  #add(run: Run): void {
    const values = this.#settings.space.map(({ name }) => [name, run.params[name] ?? '']);
    const key = keyOf(Object.fromEntries(values));
    this.#runs.set(key, run);
  }

  /** A new candidate is only sure to run its first round, so that is its plan. */
  async #addRuns(field: Params[], steps: Pick<Step, 'case'>[]): Promise<void> {
    const cases = [...new Set(steps.map((step) => step.case))];
    const entries = field
      .filter((values) => !isDefaults(values) && !this.#runs.has(keyOf(values)))
      .map((values) => variantOf(this.#defaults, values, { cases, repeats: 1 }));
    for (const run of await this.#batch.addRuns(entries)) this.#add(run);
  }
}
