// Plans a comparison, and stops it when the result is significant or is unlikely to become so.
//
// The unit of evidence is a case with all its repeats or, for a pass/fail problem, a round over all the cases.
// Units are weighed in planned order: in order of completion, the quick ones would come first.
import { compareAll, ROUNDS_TO_TRUST_VERDICTS } from '../../../analysis/comparison/compare.ts';
import type { Comparison } from '../../../analysis/comparison/comparison.ts';
import { hasNoScores, neitherCompiles } from '../../../analysis/comparison/pairing.ts';
import { objectiveOf } from '../../../analysis/objective.ts';
import { isClear, MIN_SAMPLES_IF_TIED, nextLook } from '../../../analysis/statistics/confidence-sequence.ts';
import { type StopReason, stopReasonOf } from '../../../analysis/statistics/stopping.ts';
import { sum } from '../../../common/collections.ts';
import { unseededRandom } from '../../../common/random.ts';
import type { CaseRef } from '../../../model/problem/case-ref.ts';
import type { SequentialRules } from '../../../model/runs/compare-settings.ts';
import type { ResultRecord, RunRecord } from '../../../model/runs/records.ts';
import type { Run, Step, Strategy } from '../../../runner/schedule/strategy.ts';
import { Reuse } from './reuse.ts';

export interface CompareRules extends SequentialRules {
  earlyStop: boolean;
  /** The comparison does not stop early before this many cases. */
  fewestCases?: number;
  /**
   * The cases that the base is known to fail. A candidate is not called worse while they could still make up its
   * loss.
   */
  baseFailures?: Set<string>;
  /** The plan leaves out cases that could have run, so a winner must be confirmed even at the plan's end. */
  isPartial?: boolean;
  reuse?: Reuse | undefined;
  /** Called each time that the evidence is weighed. */
  onLook: (comparisons: Comparison[]) => void;
}

/** Under `sum`, a few large cases may carry nearly all the weight. This many must share it (Kish's effective size). */
const FEWEST_EFFECTIVE_CASES = 8;

function effectiveCases({ pairs }: Comparison): number {
  const weights = pairs.map(({ base, candidate }) => Math.abs(base.score ?? candidate.score ?? 0));
  return sum(weights) ** 2 / sum(weights.map((weight) => weight ** 2)) || pairs.length;
}

function whyStop(comparison: Comparison, plannedUnits: number): StopReason | undefined {
  const { decision, samples, exact, metric, pairs, base, candidate } = comparison;
  if (neitherCompiles(comparison)) return 'futile';
  if (metric !== 'score') {
    const hasNothingToTime =
      metric === 'time' &&
      samples.length === 0 &&
      (pairs[0]?.base.results.length ?? 0) >= ROUNDS_TO_TRUST_VERDICTS;
    if (hasNothingToTime) return 'futile';
    return exact || isClear(decision, samples) ? 'significant' : undefined;
  }
  if (hasNoScores(comparison)) return pairs.length >= MIN_SAMPLES_IF_TIED ? 'futile' : undefined;
  if (objectiveOf(base.run).method === 'sum' && effectiveCases(comparison) < FEWEST_EFFECTIVE_CASES)
    return undefined;
  const isSameProgram = base.run.conditions === candidate.run.conditions;
  return stopReasonOf({ ...comparison, isSameProgram }, plannedUnits, comparison);
}

export class CompareStrategy implements Strategy {
  finished = false;
  stopReason: StopReason | undefined;
  /** How many units, from the first on, are complete. */
  units = 0;
  readonly #runs: Run[];
  readonly #counted: RunRecord[];
  readonly #rules: CompareRules;
  readonly #isTimed: boolean;
  readonly #plannedUnits: number;
  readonly #stepsPerUnit: number;
  readonly #steps: Generator<Step, undefined>;
  readonly #unitOf = new WeakMap<Step, number>();
  readonly #waiting = new Map<number, { step: Step; results: ResultRecord[] }[]>();

  readonly #random = unseededRandom();
  #lookAt = 1;

  /** `records` are the runs as stored, with no results yet. The first is the base. */
  constructor(runs: [Run, ...Run[]], records: RunRecord[], rules: CompareRules) {
    const { cases, repeats } = runs[0].plan;
    this.#runs = runs;
    this.#counted = records.map((record) => ({ ...record, results: [] }));
    this.#rules = rules;
    this.#isTimed = !objectiveOf(runs[0]).isScored;
    [this.#plannedUnits, this.#stepsPerUnit] = this.#isTimed
      ? [repeats, cases.length]
      : [cases.length, repeats];
    this.#steps = this.#isTimed ? this.#rounds(cases, repeats) : this.#cases(cases, repeats);
  }

  next(): Step | undefined {
    return this.#steps.next().value;
  }

  observe(step: Step, results: ResultRecord[]): void {
    const unit = this.#unitOf.get(step) ?? 0;
    const steps = this.#waiting.get(unit) ?? [];
    steps.push({ step, results });
    this.#waiting.set(unit, steps);
    while (!this.finished && this.#waiting.get(this.units)?.length === this.#stepsPerUnit)
      this.#countNextUnit();
  }

  /** Compares the runs on the units that are complete. */
  weigh(rules = this.rules): Comparison[] {
    return compareAll(this.#counted, rules);
  }

  /** The rules that the units so far are weighed by. */
  get rules(): SequentialRules {
    const { alpha, margin, precision, passedElsewhere, isPartial, reuse } = this.#rules;
    const isComplete = this.units === this.#plannedUnits && !isPartial;
    return { alpha, margin, precision, passedElsewhere, isComplete, drifts: reuse?.drifts };
  }

  /** Whether the base's known failures among the cases that are left could make up for the candidate's loss. */
  #mayCatchUp({ decision, change, failureLoss }: Comparison): boolean {
    const { baseFailures } = this.#rules;
    if (!baseFailures?.size || this.#isTimed || !(decision === 'worse' || decision === 'same')) return false;
    const left =
      this.#runs[0]?.plan.cases.slice(this.units).filter(({ name }) => baseFailures.has(name)) ?? [];
    return left.length > 0 && (left.length * failureLoss) / this.#plannedUnits >= -(change ?? 0);
  }

  #countNextUnit(): void {
    const steps = this.#waiting.get(this.units) ?? [];
    for (const { step, results } of steps.toSorted((left, right) => left.step.repeat - right.step.repeat)) {
      step.runs.forEach((run, index) =>
        this.#counted[this.#runs.indexOf(run)]?.results.push(...results.slice(index, index + 1)),
      );
    }
    this.#waiting.delete(this.units++);
    if (this.units < this.#lookAt) return;
    this.#lookAt =
      this.#isTimed && this.units < ROUNDS_TO_TRUST_VERDICTS
        ? ROUNDS_TO_TRUST_VERDICTS
        : nextLook(this.units);
    const comparisons = this.weigh();
    this.#rules.onLook(comparisons);
    this.#rules.reuse?.noteLook(comparisons);
    const { earlyStop, fewestCases = 0 } = this.#rules;
    if (!earlyStop || this.units < fewestCases || this.units === this.#plannedUnits) return;
    const reasons = comparisons.map((comparison) =>
      this.#mayCatchUp(comparison) ? undefined : whyStop(comparison, this.#plannedUnits),
    );
    this.finished = !reasons.includes(undefined);
    if (this.finished) this.stopReason = reasons.includes('futile') ? 'futile' : 'significant';
  }

  #step(unit: number, ref: CaseRef, repeat: number): Step {
    const { reuse } = this.#rules;
    const step: Step = {
      case: ref,
      repeat,
      runs: this.#random.shuffled(this.#runs),
      findStored: reuse && ((loaded) => reuse.find(loaded, repeat)),
      onMeasured: (run, result, { output }) => reuse?.noteMeasured(run, result, output),
    };
    this.#unitOf.set(step, unit);
    return step;
  }

  *#cases(cases: CaseRef[], repeats: number): Generator<Step, undefined> {
    for (const [unit, ref] of cases.entries()) {
      for (let repeat = 0; repeat < repeats; repeat++) yield this.#step(unit, ref, repeat);
    }
  }

  *#rounds(cases: CaseRef[], rounds: number): Generator<Step, undefined> {
    for (let round = 0; round < rounds; round++) {
      for (const ref of this.#random.shuffled(cases)) yield this.#step(round, ref, round);
    }
  }
}
