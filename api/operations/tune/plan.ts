// What a tuning starts from: its options, or the history of one that was interrupted.
import { MIN_SAMPLES } from '../../../analysis/statistics/confidence-sequence.ts';
import { hasFixedInputs, heldOutOf, parseBudget, smallestBudget } from '../../../analysis/tuning/budget.ts';
import { forOption, optionError, UserError } from '../../../common/errors/user-error.ts';
import { likelyMeant } from '../../../common/text/suggest.ts';
import { seedFrom } from '../../../model/content.ts';
import type { CaseRef } from '../../../model/problem/case-ref.ts';
import { type Params, paramSettings } from '../../../model/runs/params.ts';
import type { Budget, TunedParam, TuneSettings } from '../../../model/runs/tuning.ts';
import { readSettings } from '../../../runner/history/read-runs.ts';
import {
  countMentions,
  type Entry,
  makeEntry,
  settingsOf,
  type Solution,
  wordsIn,
} from '../../../runner/workspace/solutions/entry.ts';
import { checkMarks, markedValues, marksOf } from '../../../runner/workspace/solutions/marks/index.ts';
import { parseSpace } from '../../../runner/workspace/solutions/param-space.ts';
import type { Checked } from '../../options/index.ts';
import { TUNING_BUDGET } from '../../options/judging.ts';
import { checkOptionsApply } from '../../plan/entries.ts';
import { checkSameRequest } from '../../plan/resume.ts';
import { loadOneSolution } from '../../plan/solutions.ts';
import type { BatchRequest } from '../../scope/executors.ts';
import type { Scope } from '../../scope/scope.ts';
import { repeatsToCompare, thresholdsOf } from '../compare/plan.ts';
import { resumed } from '../run/plan.ts';
import { splitCases } from './cases.ts';
import { planGrouping } from './grouping.ts';

/** No typo is guessed for a name this short, as it is one letter away from some word of any source. */
const LONGEST_VAGUE_NAME = 3;

export interface TunePlan {
  /** The defaults on the held-out cases, then the defaults on the search's, then any that are resumed. */
  entries: Entry[];
  settings: TuneSettings;
  options: BatchRequest;
}

export function askedIn(options: Checked<'tune'>): TuneSettings['asked'] {
  const { budget, shuffleSeed, alpha, margin, groupBy } = options;
  return { budget, shuffleSeed, alpha, margin, groupBy };
}

/** `base` is the defaults on the held-out cases. */
export function entriesOf(base: Entry, searched: CaseRef[], budget: Budget, isGrouped: boolean): Entry[] {
  const smallest = smallestBudget(heldOutOf(base, searched.length, isGrouped));
  if (budget.unit === 'cases' && budget.amount < smallest) {
    throw optionError(
      'budget',
      `${budget.amount} cases are too few to race candidates and confirm the winner`,
      `Give at least ${smallest}cases.`,
    );
  }
  return [base, { ...base, setup: { ...base.setup, trial: true }, plan: { cases: searched, repeats: 1 } }];
}

/** The ranges that `--param` gives, or else every mark that it does not hold fixed. */
function spaceOf(
  { version }: Solution,
  { param = [] }: Checked<'tune'>,
): { space: TunedParam[]; fixed: Params } {
  const { space, fixed } = forOption('param', () => parseSpace(param));
  checkMarks(version, space.length > 0 ? space.map(({ name }) => name) : undefined);
  if (space.length > 0) return { space, fixed };
  const marked = [...marksOf(version).values()].map(({ dimension }) => dimension);
  return { space: marked.filter(({ name }) => !Object.hasOwn(fixed, name)), fixed };
}

function checkSpace(space: TunedParam[], { warn }: Scope): void {
  if (space.length === 0) {
    throw new UserError(
      'invalid-value',
      'there is nothing to tune: the source marks no constant, and no --param has a range or a list',
      'Mark one, as in "double T = 0.6;  // tune: 0.1..2", or add --param T=0.1..2 for a variable that it reads.',
    );
  }
  for (const dimension of space) {
    if (dimension.kind !== 'integer' || dimension.high - dimension.low > 1) continue;
    const { name, low, high } = dimension;
    warn(`--param ${name} takes only ${low} and ${high}. For the reals between, write ${low}.0..${high}.0`);
  }
}

/**
 * Refuses a likely misspelt parameter before the budget is spent on it. Any other unmentioned name only warns, as
 * it may be built from parts.
 */
function checkRead(space: TunedParam[], { version }: Solution, { warn }: Scope): void {
  const words = wordsIn(version);
  const names = space.map(({ name }) => name);
  for (const name of names.filter((other) => !words.has(other.replace(/^_+/, '')))) {
    const message = `--param ${name}: the source never mentions that name`;
    const isRival = (word: string): boolean =>
      word === word.toUpperCase() && !name.includes(word) && !names.includes(word);
    const meant = name.length > LONGEST_VAGUE_NAME && likelyMeant(name, [...words].filter(isRival));
    if (meant)
      throw new UserError(
        'invalid-option',
        message,
        `Did you mean ${meant}? If not, mention ${name} in a comment.`,
        'param',
      );
    warn(`${message}. Does it read it, as with getenv("${name}")?`);
  }
  // Runs cannot show this of a noisy script. It is no proof, as a keyword argument is named only once too.
  for (const name of names.filter((own) => marksOf(version).has(own) && countMentions(version, own) === 1))
    warn(`${name} is marked, but no other line mentions it. If it is unused, remove its mark`);
}

/** The same version always gets the cases in the same order, so that tuning it again is no second chance at a fluke. */
function seedOf({ version }: Solution, { param, shuffleSeed }: Checked<'tune'>): number {
  return shuffleSeed ?? seedFrom([[version.hash], param]);
}

export async function planTuning(scope: Scope, options: Checked<'tune'>): Promise<TunePlan> {
  if (options.solutions.length === 0)
    throw new UserError('invalid-value', 'tune needs a solution, or --resume');
  const budget = forOption('budget', () => parseBudget(options.budget ?? TUNING_BUDGET));
  const solution = await loadOneSolution(scope, options);
  const { problem } = solution;
  const { space, fixed } = spaceOf(solution, options);
  checkSpace(space, scope);
  checkRead(space, solution, scope);
  const repeats = repeatsToCompare(problem.rules, options);
  if (problem.rules.objective === null && repeats < MIN_SAMPLES)
    throw optionError('repeat', `it takes at least ${MIN_SAMPLES} rounds to confirm a gain in time`);
  if (hasFixedInputs(problem.rules) && repeats < 2 && !settingsOf(solution).deterministic)
    throw optionError('repeat', 'on fixed inputs, it takes at least 2 runs of each to tell a gain from luck');
  const seed = seedOf(solution, options);
  const { searched, heldOut } = await splitCases(scope, problem, options, seed);

  const plan = { cases: heldOut, repeats };
  const base = { ...makeEntry(scope.workspace, solution, options, fixed, plan), required: true };
  const { groupBy } = options;
  const grouping = groupBy === undefined ? undefined : await planGrouping(scope, problem, searched, groupBy);
  const entries = entriesOf(base, searched, budget, !!grouping);
  checkOptionsApply([solution], { ...options, param: paramSettings(fixed) }, scope.warn);
  return {
    entries,
    options,
    settings: {
      space,
      marked: markedValues(solution.version),
      budget,
      asked: askedIn(options),
      seed,
      spentMs: 0,
      rounds: [],
      stages: [],
      grouping,
      standings: [],
      winner: null,
      confirmation: { ...thresholdsOf(problem.rules, options), units: 0, stoppedEarly: false },
    },
  };
}

export async function resumeTuning(scope: Scope, given: Checked<'tune'>): Promise<TunePlan> {
  const { entries, options } = await resumed(scope, 'tune', given);
  const first = entries[0]?.resumes;
  const settings = first && readSettings(scope.history, first.batch, 'tune');
  if (!settings) throw optionError('resume', 'that tuning ended before its search began', 'Start it afresh.');
  checkSameRequest(askedIn(given), settings.asked, first);
  return { entries, options, settings };
}
