import { nowMs } from '../../../common/async/clock.ts';
import type { Condition } from '../../../common/expression.ts';
import type { ResultRecord } from '../../../model/runs/records.ts';
import type { BuiltEntry } from '../../../runner/history/write-runs.ts';
import type { Strategy } from '../../../runner/schedule/strategy.ts';
import { type LoadedCase, seedCase } from '../../../runner/workspace/cases/case.ts';
import { isFailure } from '../../../scorer/problem.ts';
import { type Failure, StressCase } from './failure.ts';
import { GeneratorCheck } from './variety.ts';

// With no way to shrink a failure, a smaller one is looked for a little longer.
const EXTRA_CASES = 200;
const EXTRA_MS = 3000;

export interface SearchRules {
  seeds: Iterator<bigint>;
  durationMs: number;
  shrinks: boolean;
  /** A failure counts only on a case for which this condition holds. */
  condition: Condition | undefined;
}

/** Runs generated cases until one fails. */
export class FailureSearch implements Strategy<BuiltEntry> {
  finished = false;
  tried = 0;
  /** Some output had nothing to be checked against. */
  isUnchecked = false;
  smallest: Failure | undefined;
  /** The first case that was tried. */
  first: LoadedCase | undefined;
  /** A result that says nothing of the solution, and would say nothing on any other case either. */
  obstacle: { result: ResultRecord; loaded: LoadedCase } | undefined;
  readonly variety: GeneratorCheck;
  readonly #run: BuiltEntry;
  readonly #rules: SearchRules;
  #lastCase = Infinity;
  #deadline = Infinity;

  constructor(run: BuiltEntry, rules: SearchRules, warn: (message: string) => void) {
    this.#run = run;
    this.#rules = rules;
    this.variety = new GeneratorCheck(warn);
  }

  /** Lets the search be executed again, to look for a smaller failure. */
  extend(): void {
    this.finished = false;
    this.#lastCase = this.tried + EXTRA_CASES;
    this.#deadline = nowMs() + EXTRA_MS;
  }

  next(): StressCase | undefined {
    if (nowMs() > this.#deadline || this.tried >= this.#lastCase) return undefined;
    const seed = this.#rules.seeds.next();
    return seed.done
      ? undefined
      : new StressCase(seedCase(seed.value, this.#run.setup.rules.genArgs), this.#run);
  }

  observe(trial: StressCase, [result]: ResultRecord[], loaded: LoadedCase): void {
    if (!result) return;
    // An interactor that lacks its answer never starts the solution.
    const neverRan = result.verdict === 'UNCHECKED' && result.wallMs === 0;
    if (neverRan || result.verdict === 'JE' || result.verdict === 'CE') {
      this.obstacle ??= { result, loaded };
      this.finished = true;
      return;
    }
    if (this.#rules.condition?.holds(loaded.features) === false) return;
    this.tried++;
    this.first ??= loaded;
    this.variety.add(loaded.input.hash);
    this.isUnchecked ||= result.verdict === 'UNCHECKED';
    if (!isFailure(result.verdict)) return;
    if (!this.smallest || loaded.input.bytes.length < this.smallest.loaded.input.bytes.length)
      this.smallest = trial.failure(result, loaded);
    this.finished ||= this.#lastCase === Infinity;
  }
}
