import { inMemory } from '../../../common/bytes.ts';
import { KIB } from '../../../common/text/units.ts';
import type { ProblemRules } from '../../../model/problem/rules.ts';
import type { BuiltEntry } from '../../../runner/history/write-runs.ts';
import { problemOf } from '../../../runner/programs/tools/problem.ts';
import type { Batch } from '../../../runner/schedule/batch.ts';
import type { Planner } from '../../../runner/workspace/cases/planner.ts';
import type { ProblemSetup } from '../../../runner/workspace/problems.ts';
import { type Shrinker, textShrinker } from '../../../scorer/shrink/index.ts';
import { Reduction } from '../../../scorer/shrink/reduction.ts';
import type { Failure } from './failure.ts';
import { FailureOracle } from './oracle.ts';
import { sampleInputs } from './samples.ts';

/** Near a limit, every trial takes seconds, and a few items more or less make no difference. */
const GRANULARITY = { usual: 64, nearLimit: 8 };
/** On an input this small, a time-out is likely to be an endless loop, which a short limit shows as well. */
const ENDLESS_LOOP = { inputBytes: 16 * KIB, shareOfLimit: 0.1, minLimitMs: 100 };
/** A reference that takes far longer on a smaller input has been given one that it cannot read. */
const REFERENCE_PATIENCE = { factor: 5, minMs: 2000 };

/** Whether the problem itself can say which inputs are valid. */
export function knowsValidInputs(rules: ProblemRules): boolean {
  const problem = problemOf(rules.scorer);
  return Boolean(problem.shrink ?? problem.validateInput ?? rules.validator);
}

/** Returns undefined if nothing tells which smaller inputs are well-formed. */
export async function shrinkerFor(
  planner: Planner,
  problem: ProblemSetup,
  { loaded: { input, answer, seed } }: Failure,
): Promise<Shrinker | undefined> {
  const own = problemOf(problem.rules.scorer);
  if (own.shrink) {
    return async (reduction) => {
      const seen = new Set<string>();
      // A user's shrinker may lead back to where it has been.
      while (!seen.has(reduction.text)) {
        seen.add(reduction.text);
        await reduction.tryAny(own.shrink?.(Buffer.from(reduction.text)) ?? []);
      }
    };
  }
  return textShrinker({
    samples: [inMemory(input.bytes).toString(), ...(await sampleInputs(planner, problem, BigInt(seed ?? 0)))],
    answer: answer?.bytes.subarray().toString(),
    isValidated: knowsValidInputs(problem.rules),
  });
}

function withRules(run: BuiltEntry, changes: Partial<ProblemRules>): BuiltEntry {
  return { ...run, setup: { ...run.setup, rules: { ...run.setup.rules, ...changes } } };
}

/** Makes a failure smaller, for as long as it fails in the same way. */
export class Shrink {
  readonly #batch: Batch;
  readonly #shrinker: Shrinker;
  readonly #timeUp: AbortSignal;
  readonly #oracle: FailureOracle;

  constructor(batch: Batch, run: BuiltEntry, failure: Failure, shrinker: Shrinker, timeUp: AbortSignal) {
    const { reference } = run.setup.rules;
    const patienceMs = Math.ceil(
      Math.max(REFERENCE_PATIENCE.minMs, REFERENCE_PATIENCE.factor * failure.elapsedMs),
    );
    const impatient = withRules(run, {
      reference: reference && { ...reference, timeLimitMs: Math.min(reference.timeLimitMs, patienceMs) },
    });
    this.#batch = batch;
    this.#shrinker = shrinker;
    this.#timeUp = timeUp;
    this.#oracle = new FailureOracle(batch, impatient, failure, timeUp);
  }

  get smallest(): Failure {
    return this.#oracle.smallest;
  }

  async run(): Promise<void> {
    const { verdict } = this.smallest.result;
    if (verdict === 'TLE' && (await this.#shrinkEndlessLoop())) return;
    const isNearLimit = verdict === 'TLE' || verdict === 'MLE' || verdict === 'OLE';
    await this.#reduce(this.#oracle, GRANULARITY[isNearLimit ? 'nearLimit' : 'usual']);
  }

  /** Returns false unless what a short limit leads to also fails under the real one. */
  async #shrinkEndlessLoop(): Promise<boolean> {
    const { run, smallest } = this.#oracle;
    const { limits } = run.setup.rules;
    const timeMs = Math.ceil(Math.max(ENDLESS_LOOP.minLimitMs, ENDLESS_LOOP.shareOfLimit * limits.timeMs));
    const wasKilled = smallest.result.exitCode === null;
    if (!wasKilled || timeMs >= limits.timeMs || smallest.loaded.input.bytes.length > ENDLESS_LOOP.inputBytes)
      return false;
    const hasty = new FailureOracle(
      this.#batch,
      withRules(run, { limits: { ...limits, timeMs } }),
      smallest,
      this.#timeUp,
    );
    const text = await this.#reduce(hasty, GRANULARITY.usual);
    // The result is tried under the real limit even if the time is up, or all that work would be lost.
    const real = new FailureOracle(this.#batch, run, smallest, new AbortController().signal);
    const isConfirmed = (await real.firstFailing([text])) !== undefined;
    this.#oracle.smallest = real.smallest;
    return isConfirmed;
  }

  async #reduce(oracle: FailureOracle, granularity: number): Promise<string> {
    const reduction = new Reduction(
      inMemory(oracle.smallest.loaded.input.bytes).toString(),
      oracle.firstFailing,
      granularity,
    );
    await this.#shrinker(reduction);
    return reduction.text;
  }
}
