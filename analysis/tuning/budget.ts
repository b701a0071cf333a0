// How a budget is shared between the search and the confirmation. Everything here is counted in cases run.
import { sum } from '../../common/collections.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { quote } from '../../common/text/printable.ts';
import { parseDuration } from '../../common/text/units.ts';
import type { ProblemRules } from '../../model/problem/rules.ts';
import type { RunPlan, RunSetup } from '../../model/runs/records.ts';
import type { Budget, TuneSettings, TuningRound, TuningStage } from '../../model/runs/tuning.ts';
import { MIN_SAMPLES } from '../statistics/confidence-sequence.ts';
import { clamp } from '../statistics/numbers.ts';
import { FEWEST_BINS } from './bins.ts';
import { costOf } from './search/index.ts';
import { keyOf } from './space.ts';

/** The share of the budget that is reserved for each setting that the confirmation runs. */
const CONFIRMATION_SHARE = 0.1;
/** The cases that one race of a small field runs. */
export const SMALLEST_SEARCH = 40;

export interface HeldOut {
  cases: number;
  repeats: number;
  /** Whether the settings are compared by time, where the evidence is counted in rounds over the cases. */
  isTimed: boolean;
  /** How many cases the winner must pass before it is timed, as a wrong answer is often the quickest. */
  toPassFirst: number;
  isGrouped: boolean;
  /** Whether the cases are all that the contest has, so that none is held out and all must be compared on. */
  isFixed: boolean;
}

export interface Spending {
  budget: Budget;
  /** What has been spent, in the budget's unit. */
  spent: number;
  /** Under a budget of time: the part of `spent` that went on builds and probes, and so says nothing of the pace of the cases. */
  overhead: number;
  cases: number;
}

export function parseBudget(text: string): Budget {
  const [, count] = /^(\d{1,9}) ?cases?$/.exec(text) ?? [];
  if (count !== undefined) return { unit: 'cases', amount: Number(count) };
  if (/^[\d.]+\s*[hms]/i.test(text)) return { unit: 'ms', amount: parseDuration(text) };
  throw new UserError(
    'invalid-value',
    `expected a time such as 30m, or a count such as 5000cases, got ${quote(text)}`,
  );
}

/** Whether a tuning searches and confirms on the same inputs, with fresh runs in place of held-out cases. */
export function hasFixedInputs({ objective, takesOutputs }: ProblemRules): boolean {
  return objective !== null && takesOutputs === true;
}

export function heldOutOf(
  { plan, setup: { rules } }: { plan: RunPlan; setup: RunSetup },
  searched: number,
  isGrouped: boolean,
): HeldOut {
  const isTimed = rules.objective === null;
  const cases = plan.cases.length;
  return {
    cases,
    repeats: plan.repeats,
    isTimed,
    toPassFirst: isTimed ? cases + searched : 0,
    isGrouped,
    isFixed: hasFixedInputs(rules),
  };
}

/** How many settings the confirmation runs: the defaults, the winner, and with bins the winner of the case's bin. */
function settingsCompared({ isGrouped }: HeldOut): number {
  return isGrouped ? 3 : 2;
}

function costOfCase(heldOut: HeldOut): number {
  return settingsCompared(heldOut) * heldOut.repeats;
}

function smallestComparison(heldOut: HeldOut): number {
  return costOfCase(heldOut) * (heldOut.isFixed ? heldOut.cases : heldOut.isTimed ? 1 : MIN_SAMPLES);
}

export function smallestBudget(heldOut: HeldOut): number {
  const stages = heldOut.isGrouped ? FEWEST_BINS + 2 : 1;
  return stages * SMALLEST_SEARCH + heldOut.toPassFirst + smallestComparison(heldOut);
}

/** The part of `total` that the search must leave for the confirmation. */
export function reserveOf(total: number, heldOut: HeldOut): number {
  const share = Math.floor(total * (CONFIRMATION_SHARE * settingsCompared(heldOut)));
  return heldOut.toPassFirst + clamp(share, smallestComparison(heldOut), heldOut.cases * costOfCase(heldOut));
}

/** The budget in cases, less the overhead so far. A budget of time is converted at the pace so far. */
export function casesInBudget({ budget, spent, overhead, cases }: Spending): number {
  return budget.unit === 'cases' ? budget.amount : (cases * (budget.amount - overhead)) / (spent - overhead);
}

/** What building one candidate costs, in cases run. Under a budget of cases, builds are free. */
export function buildCostOf(
  { rounds, probing }: Pick<TuneSettings, 'rounds' | 'probing'>,
  spending: Spending,
): number {
  if (spending.budget.unit === 'cases' || !probing?.builds) return 0;
  const built = new Set(rounds.flatMap(({ field }) => field.map(keyOf))).size - 1;
  const msForEach = (probing.buildMs + buildMsIn(rounds)) / (probing.builds + built);
  return (msForEach * spending.cases) / (spending.spent - spending.overhead);
}

export function buildMsIn(rounds: TuningRound[]): number {
  return sum(rounds.map(({ buildMs = 0 }) => buildMs));
}

/** How many more cases a stage may run, having played `rounds`. It goes by its own pace, as one bin's cases may be slower. */
export function leftOfStage(
  { share, startedAt }: TuningStage,
  rounds: TuningRound[],
  spending: Spending,
  heldOut: HeldOut,
): number {
  const { budget, spent, overhead, cases } = spending;
  const total = casesInBudget(spending);
  const searchEnd = budget.amount - reserveOf(total, heldOut) * ((budget.amount - overhead) / total);
  const left = startedAt + share * (searchEnd - startedAt) - spent;
  if (budget.unit === 'cases') return Math.floor(left);
  const cost = costOf(rounds);
  // The first stage began with the tuning, so all the overhead is its own.
  const ownOverhead = startedAt === 0 ? overhead : buildMsIn(rounds);
  return left * (cost > 0 ? cost / (spent - startedAt - ownOverhead) : cases / (spent - overhead));
}

/** How many of the held-out cases to confirm on, with `left` to spend. */
export function casesToConfirm(left: number, heldOut: HeldOut): number {
  const affordable = Math.max(left, smallestComparison(heldOut)) / costOfCase(heldOut);
  return Math.min(Math.floor(affordable), heldOut.cases);
}
