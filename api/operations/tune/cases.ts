// The cases that a tuning searches on, and those that it holds out for the confirmation.
import { MIN_SAMPLES } from '../../../analysis/statistics/confidence-sequence.ts';
import { hasFixedInputs } from '../../../analysis/tuning/budget.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import { Random } from '../../../common/random.ts';
import { plural } from '../../../common/text/wording.ts';
import type { CaseSelection, JudgingFlags } from '../../../model/options/stored.ts';
import type { CaseRef } from '../../../model/problem/case-ref.ts';
import type { ProblemRules } from '../../../model/problem/rules.ts';
import { distinctCases } from '../../../runner/workspace/cases/distinct.ts';
import { freshSeeds } from '../../../runner/workspace/cases/seeds.ts';
import { checkAndFilter, seedCases, selectCases } from '../../../runner/workspace/cases/select.ts';
import { takesSeeds } from '../../../runner/workspace/cases/tools.ts';
import type { ProblemSetup } from '../../../runner/workspace/problems.ts';
import type { Scope } from '../../scope/scope.ts';
import { shuffleCases } from '../compare/order.ts';

const HELD_OUT_SHARE = 1 / 3;
const SEEDS_DRAWN = 30_000;
/** Fewer seeds are drawn for `where`, as each has to be generated before anything runs. */
const SEEDS_DRAWN_TO_FILTER = 1500;
/** This many seeds are enough to show a generator that makes only a few different inputs. */
const SEEDS_PROBED = 30;
const FEWEST_TO_SEARCH = 5;

export interface Split {
  searched: CaseRef[];
  heldOut: CaseRef[];
}

export function fewestCases({ objective }: ProblemRules): Record<keyof Split, number> {
  return objective === null
    ? { heldOut: 1, searched: 1 }
    : { heldOut: MIN_SAMPLES, searched: FEWEST_TO_SEARCH };
}

export function heldOutCount(rules: ProblemRules, cases: number): number {
  return Math.max(fewestCases(rules).heldOut, Math.floor(cases * HELD_OUT_SHARE));
}

function chooseCases(
  scope: Scope,
  problem: ProblemSetup,
  options: CaseSelection & JudgingFlags,
  seed: number,
): Promise<CaseRef[]> {
  const { seeds, only, cases, where } = options;
  // A generated case has no answer, which a pass/fail problem needs.
  const canDraw =
    takesSeeds(problem.rules) && !problem.rules.takesOutputs && problem.rules.objective !== null;
  if (!canDraw || (seeds ?? only ?? cases) !== undefined) return selectCases(problem, options, scope);
  const random = new Random(seed);
  const drawn: bigint[] = [];
  for (const fresh of freshSeeds(problem.seeds, (bound) => random.below(bound))) {
    if (drawn.push(fresh) === (where === undefined ? SEEDS_DRAWN : SEEDS_DRAWN_TO_FILTER)) break;
  }
  return checkAndFilter(seedCases(problem, drawn), problem, where, scope);
}

/** Seeds are taken on trust if the first few all differ. The confirmation checks its own again. */
async function withoutDuplicates(scope: Scope, problem: ProblemSetup, cases: CaseRef[]): Promise<CaseRef[]> {
  if (cases[0]?.origin !== 'seed' || cases.length <= SEEDS_PROBED)
    return distinctCases(cases, problem, scope);
  const probed = await distinctCases(cases.slice(0, SEEDS_PROBED), problem, scope);
  return probed.length === SEEDS_PROBED
    ? cases
    : distinctCases(cases.slice(0, SEEDS_DRAWN_TO_FILTER), problem, scope);
}

export async function splitCases(
  scope: Scope,
  problem: ProblemSetup,
  options: CaseSelection & JudgingFlags,
  seed: number,
): Promise<Split> {
  const chosen = shuffleCases(await chooseCases(scope, problem, options, seed), seed);
  const distinct = await withoutDuplicates(scope, problem, chosen);
  if (hasFixedInputs(problem.rules)) return { heldOut: distinct, searched: distinct };
  const { heldOut: fewestHeldOut, searched: fewestSearched } = fewestCases(problem.rules);
  if (distinct.length < fewestHeldOut + fewestSearched) {
    throw new UserError(
      'tuning',
      `${plural(distinct.length, 'different input')} cannot be split: the search needs ${fewestSearched}, and the confirmation ${fewestHeldOut} that the search never saw`,
      takesSeeds(problem.rules)
        ? 'Choose more, as with --seeds 1..1000.'
        : 'Add cases, or a [generator] to problem.toml.',
    );
  }
  const count = heldOutCount(problem.rules, distinct.length);
  return { heldOut: distinct.slice(0, count), searched: distinct.slice(count) };
}
