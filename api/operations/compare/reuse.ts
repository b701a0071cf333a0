// When a comparison takes stored scores in place of running. Some of them run again first: identical outputs show a
// solution that is deterministic and unchanged, and otherwise the new scores bound how far the stored ones are off.
import type { Comparison } from '../../../analysis/comparison/comparison.ts';
import { objectiveOf } from '../../../analysis/objective.ts';
import type { Interval } from '../../../analysis/statistics/decision.ts';
import { tInterval } from '../../../analysis/statistics/student-t.ts';
import { areEqual, type Bytes, NO_BYTES } from '../../../common/bytes.ts';
import type { ReuseBasis, ReuseReport, SequentialRules } from '../../../model/runs/compare-settings.ts';
import { CASES_TO_PROVE } from '../../../model/runs/conditions.ts';
import type { ResultRecord, StoredResult } from '../../../model/runs/records.ts';
import type { History } from '../../../runner/history/history.ts';
import { type ReusableResult, ReusableResults } from '../../../runner/history/results/reuse.ts';
import type { Run } from '../../../runner/schedule/strategy.ts';
import type { LoadedCase } from '../../../runner/workspace/cases/case.ts';

/** One more stored case runs again when this many have been reused, and then each time that their number doubles. */
const REUSED_PER_CHECK = 32;
/** Scores that vary are reused only while the change is this many times their possible drift. */
const LEAD_OVER_DRIFT = 2;

/** One run's stored results, and what running some of them again has shown. */
class StoredScores {
  readonly stored: ReusableResults;
  readonly bases = new Set<ReuseBasis>();
  reused = 0;
  isIdentical = true;
  /** For each case that ran again, the change from its stored score. */
  readonly changes: number[] = [];

  constructor(stored: ReusableResults) {
    this.stored = stored;
  }

  get isCheckDue(): boolean {
    return this.changes.length < CASES_TO_PROVE + Math.floor(Math.log2(1 + this.reused / REUSED_PER_CHECK));
  }

  /** The mean change that running all the stored cases again would show. */
  drift(alpha: number): Interval {
    return tInterval(this.changes, alpha) ?? [-1, 1];
  }
}

/** One result from each list, all measured back to back and no two the same. */
function measuredTogether(lists: ReusableResult[][]): ReusableResult[] | undefined {
  for (const { result: first } of lists[0] ?? []) {
    const chosen: ReusableResult[] = [];
    for (const list of lists) {
      const match = list.findLast(
        ({ result }) =>
          first.pair !== null &&
          result.pair === first.pair &&
          !chosen.some((other) => other.result.id === result.id),
      );
      if (match) chosen.push(match);
    }
    if (chosen.length === lists.length) return chosen;
  }
  return undefined;
}

export interface ReuseRules {
  alpha: number;
  /** Reuses only this batch, an earlier attempt of the same command, whose pairs need no proof. */
  onlyFrom?: number | undefined;
}

export class Reuse {
  readonly #trusts: Map<Run, StoredScores>;
  readonly #rules: ReuseRules;
  /** The smallest of the comparisons' changes so far. */
  #lead = 0;
  #hasRefused = false;

  constructor(history: History, runs: Run[], machines: string[], rules: ReuseRules) {
    this.#trusts = new Map(
      runs.map((run) => [run, new StoredScores(new ReusableResults(history, run, machines))]),
    );
    this.#rules = rules;
  }

  get report(): ReuseReport {
    const bases = new Set([...this.#trusts.values()].flatMap((trust) => [...trust.bases]));
    const isRefused = this.#hasRefused || this.#rules.onlyFrom !== undefined;
    return { bases: [...bases], refusal: isRefused ? { reason: 'drift' } : undefined };
  }

  /** How far the stored scores may have drifted, which the comparison's interval must allow for. */
  get drifts(): NonNullable<SequentialRules['drifts']> {
    const doubtful = [...this.#trusts].filter(
      ([, trust]) => trust.reused > 0 && !trust.isIdentical && !this.#onlyResumed(trust),
    );
    return Object.fromEntries(doubtful.map(([{ id }, trust]) => [id, trust.drift(this.#rules.alpha)]));
  }

  noteLook(comparisons: Comparison[]): void {
    this.#lead = Math.min(
      ...comparisons.map(({ change, interval }) => (interval ? Math.abs(change ?? 0) : 0)),
    );
  }

  noteMeasured(run: Run, result: ResultRecord, output: Bytes = NO_BYTES): void {
    const trust = this.#trusts.get(run);
    const stored = trust?.stored.counterpartOf(result);
    if (!trust || !stored || result.verdict === 'JE' || result.starved) return;
    const objective = objectiveOf(run);
    const change = objective.change(stored.score, objective.scoreOf(result));
    trust.changes.push(change);
    trust.isIdentical &&= change === 0 && areEqual(trust.stored.outputOf(stored) ?? output, output);
  }

  find(loaded: LoadedCase, repeat: number): Map<Run, StoredResult> {
    const { onlyFrom } = this.#rules;
    const sides = [...this.#trusts].map(([run, trust]) => {
      const stored = trust.stored.find(loaded, repeat).filter(({ batch }) => batch === (onlyFrom ?? batch));
      return { run, trust, stored };
    });
    const together = measuredTogether(sides.map(({ stored }) => stored));
    const goesOn =
      together !== undefined &&
      (onlyFrom !== undefined ||
        (together.every(({ isUnfinished }) => isUnfinished) &&
          sides.every(({ trust }) => !trust.isCheckDue && !this.#isContradicted(trust))));
    const chosen = new Map<Run, StoredResult>();
    for (const [place, { run, trust, stored }] of sides.entries()) {
      // A program that is set against itself needs two results.
      const unused = stored.find(({ result }) => ![...chosen.values()].some(({ id }) => id === result.id));
      const { result } = (goesOn ? together[place] : unused) ?? {};
      const basis = result && (goesOn ? 'pairs' : this.#basisFor(trust));
      if (!result || !basis) continue;
      chosen.set(run, result);
      trust.bases.add(basis);
      trust.reused++;
    }
    return chosen;
  }

  #basisFor(trust: StoredScores): ReuseBasis | undefined {
    if (trust.isCheckDue || this.#rules.onlyFrom !== undefined) return undefined;
    if (trust.isIdentical) return 'repeats';
    const [low, high] = trust.drift(this.#rules.alpha);
    if (LEAD_OVER_DRIFT * Math.max(-low, high) < this.#lead) return 'measured';
    this.#hasRefused = true;
    return undefined;
  }

  #isContradicted(trust: StoredScores): boolean {
    const [low, high] = trust.drift(this.#rules.alpha);
    return low > 0 || high < 0;
  }

  /**
   * Whether all that is reused comes from an interrupted comparison. That is taken as it is, as `run --resume`
   * does.
   */
  #onlyResumed(trust: StoredScores): boolean {
    const isOnlyPairs = trust.bases.size === 1 && trust.bases.has('pairs');
    return isOnlyPairs && (this.#rules.onlyFrom !== undefined || !this.#isContradicted(trust));
  }
}
