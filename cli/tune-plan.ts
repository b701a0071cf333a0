// What a tuning starts from: the command line, or the history of one that was interrupted.
import { paramSettings } from '../common/param-settings.ts';
import { likelyMeant } from '../common/suggest.ts';
import { inContext, UserError } from '../common/user-error.ts';
import { MIN_SAMPLES } from '../reports/statistics/confidence-sequence.ts';
import { heldOutOf, parseBudget, smallestBudget } from '../reports/tuning/budget.ts';
import { type Entry, makeEntry, type Solution, wordsIn } from '../runner/entry.ts';
import { readSettings } from '../runner/history/read-runs.ts';
import type { Dimension, TuneSettings } from '../runner/history/tuning-records.ts';
import { warnOfIdleFlags } from '../runner/plan/entries.ts';
import { checkSameRequest } from '../runner/plan/resume.ts';
import { parseSpace } from '../runner/workspace/param-space.ts';
import { type CompareOptions, repeatsToCompare, shuffleSeedOf, standardOf } from './compare-plan.ts';
import type { Context } from './context.ts';
import type { JudgingOptions } from './flags.ts';
import { warn } from './output.ts';
import { resumed } from './run-plans.ts';
import { loadOneSolution } from './solutions.ts';
import { splitCases } from './tune-cases.ts';

const DEFAULT_BUDGET = '10m';
/** So short a name is one letter away from some word of any source. */
const LONGEST_VAGUE_NAME = 3;

export interface TuneOptions
  extends JudgingOptions, Pick<CompareOptions, 'alpha' | 'margin' | 'shuffleSeed'> {
  budget?: string;
  resume?: boolean;
}

export interface TunePlan {
  /** The defaults on the held-out cases, then the defaults on the search's, then any that are resumed. */
  entries: Entry[];
  settings: TuneSettings;
  options: JudgingOptions;
}

function askedIn({ budget, shuffleSeed, alpha, margin }: TuneOptions): TuneSettings['asked'] {
  return { budget, shuffleSeed, alpha, margin };
}

function checkSpace(space: Dimension[]): void {
  if (space.length === 0) {
    throw new UserError(
      'there is nothing to tune: no --param has a range or a list',
      'Add one like --param T=0.1..1, --param STEPS=1..1000:log or --param MOVE=swap,shift.',
    );
  }
  for (const dimension of space) {
    if (dimension.kind !== 'integer' || dimension.high - dimension.low > 1) continue;
    const { name, low, high } = dimension;
    warn(`--param ${name} takes only ${low} and ${high}. For the reals between, write ${low}.0..${high}.0`);
  }
}

/** A whole budget spent on a misspelt name would be found out too late. But a name may be built from parts. */
function checkRead(space: Dimension[], { version }: Solution): void {
  const words = wordsIn(version);
  const names = space.map(({ name }) => name);
  for (const name of names.filter((other) => !words.has(other.replace(/^_+/, '')))) {
    const message = `--param ${name}: the source never mentions that name`;
    const isRival = (word: string): boolean =>
      word === word.toUpperCase() && !name.includes(word) && !names.includes(word);
    const meant = name.length > LONGEST_VAGUE_NAME && likelyMeant(name, [...words].filter(isRival));
    if (meant) throw new UserError(message, `Did you mean ${meant}? If not, mention ${name} in a comment.`);
    warn(`${message}. Does it read it, as with getenv("${name}")?`);
  }
}

export async function planTuning(
  context: Context,
  name: string | undefined,
  options: TuneOptions,
): Promise<TunePlan> {
  if (name === undefined) throw new UserError('tune needs a solution, or --resume');
  const { space, fixed } = inContext('--param', () => parseSpace(options.param ?? []));
  checkSpace(space);
  const budget = inContext('--budget', () => parseBudget(options.budget ?? DEFAULT_BUDGET));
  const solution = await loadOneSolution(context, name, options);
  const { problem } = solution;
  checkRead(space, solution);
  const repeats = repeatsToCompare(problem.rules, options);
  if (problem.rules.objective === null && repeats < MIN_SAMPLES)
    throw new UserError(`--repeat: it takes at least ${MIN_SAMPLES} rounds to confirm a gain in time`);
  const seed = shuffleSeedOf([solution], options);
  const { searched, heldOut } = await splitCases(context, problem, options, seed);

  const plan = { cases: heldOut, repeats };
  const base = { ...makeEntry(context.workspace, solution, options, fixed, plan), required: true };
  const smallest = smallestBudget(heldOutOf(base, searched.length));
  if (budget.unit === 'cases' && budget.amount < smallest) {
    throw new UserError(
      `--budget: ${budget.amount} cases are too few to race candidates and confirm the winner`,
      `Give at least ${smallest}cases.`,
    );
  }
  warnOfIdleFlags([solution], { ...options, param: paramSettings(fixed) }, warn);
  return {
    entries: [
      base,
      { ...base, setup: { ...base.setup, trial: true }, plan: { cases: searched, repeats: 1 } },
    ],
    options,
    settings: {
      space,
      budget,
      asked: askedIn(options),
      seed,
      spentMs: 0,
      rounds: [],
      standings: [],
      winner: null,
      confirmation: { ...standardOf(problem.rules, options), units: 0, stoppedEarly: false },
    },
  };
}

export function resumeTuning(context: Context, name: string | undefined, given: TuneOptions): TunePlan {
  const { entries, options } = resumed(context, 'tune', name === undefined ? [] : [name], given);
  const first = entries[0]?.resumes;
  const settings = first && (readSettings(context.history, first.batch) as TuneSettings | null);
  if (!settings)
    throw new UserError('--resume: that tuning ended before its search began', 'Start it afresh.');
  checkSameRequest(askedIn(given), settings.asked, first);
  return { entries, options, settings };
}
