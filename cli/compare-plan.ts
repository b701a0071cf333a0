// What `compare` sets against what, and on which cases.
import { suggest } from '../common/suggest.ts';
import { inContext, UserError } from '../common/user-error.ts';
import { DEFAULT_ALPHA, DEFAULT_MARGINS } from '../reports/analysis/comparison.ts';
import type { Standard } from '../reports/statistics/decision.ts';
import { shuffleCases } from '../reports/strategies/compare.ts';
import { loadCase } from '../runner/cases/case.ts';
import { selectCases } from '../runner/cases/select.ts';
import { hashValue } from '../runner/content.ts';
import { type Entry, mentions, type Solution } from '../runner/entry.ts';
import { entriesFor, warnOfIdleFlags } from '../runner/plan/entries.ts';
import { expandParams } from '../runner/workspace/params.ts';
import type { ProblemRules } from '../runner/workspace/problems.ts';
import { type Context } from './context.ts';
import type { JudgingOptions } from './flags.ts';
import { warn } from './output.ts';
import { loadSolution, loadSolutions } from './solutions.ts';

const DEFAULT_ROUNDS = 30;

export interface CompareOptions extends JudgingOptions {
  alpha?: number;
  margin?: number;
  earlyStop: boolean;
  fresh?: boolean;
  groupBy?: string;
  shuffleSeed?: number;
}

export async function contenders(
  context: Context,
  names: string[],
  options: CompareOptions,
): Promise<[Solution, ...Solution[]]> {
  const [first, ...others] = await loadSolutions(context, names, options);
  if (!first) throw new UserError('compare needs a solution');
  const stranger = others.find(({ problem }) => problem.rules.name !== first.problem.rules.name);
  if (stranger) {
    throw new UserError(
      `these solve different problems, ${first.problem.rules.name} and ${stranger.problem.rules.name}, so they have no case in common`,
    );
  }
  const isSweep = inContext('--param', () => expandParams(options.param ?? [])).length > 1;
  if (others.length > 0 || isSweep) return [first, ...others];
  return [await loadSolution(context, { file: first.file, named: true, revision: 'prev' }, options), first];
}

/** The same versions always meet the cases in the same order: asking again is then no second chance at a fluke. */
export function shuffleSeedOf(
  solutions: Solution[],
  options: Pick<CompareOptions, 'param' | 'shuffleSeed'>,
): number {
  const identity = hashValue([solutions.map(({ version }) => version.hash).toSorted(), options.param]);
  return options.shuffleSeed ?? Number.parseInt(identity.slice(0, 8), 16);
}

export function repeatsToCompare({ objective }: ProblemRules, { repeat }: JudgingOptions): number {
  return repeat ?? (objective === null ? DEFAULT_ROUNDS : 1);
}

export function standardOf(
  { objective }: ProblemRules,
  options: Pick<CompareOptions, 'alpha' | 'margin'>,
): Standard {
  return {
    alpha: options.alpha ?? DEFAULT_ALPHA,
    margin: options.margin ?? DEFAULT_MARGINS[objective ? 'score' : 'time'],
  };
}

export async function planComparison(
  context: Context,
  solutions: [Solution, ...Solution[]],
  options: CompareOptions,
): Promise<{ entries: Entry[]; shuffleSeed: number }> {
  const [{ problem }] = solutions;
  const shuffleSeed = shuffleSeedOf(solutions, options);
  const cases = shuffleCases(await selectCases(problem, options, context), shuffleSeed);

  const { groupBy } = options;
  const [sample] = groupBy === undefined ? [] : cases;
  const features = sample ? Object.keys((await loadCase(sample, problem, context.toolbox)).features) : [];
  if (
    groupBy !== undefined &&
    !features.includes(groupBy) &&
    !solutions.some(({ version }) => mentions(version, groupBy))
  ) {
    throw new UserError(
      `--group-by: "${groupBy}" is neither a feature nor a [DATA] value`,
      suggest(groupBy, features, 'features'),
    );
  }
  const repeat = repeatsToCompare(problem.rules, options);
  const entries = entriesFor(context.workspace, solutions, { ...options, repeat }, () => cases);
  warnOfIdleFlags(solutions, options, warn);
  return { entries: entries.map((entry) => ({ ...entry, required: true })), shuffleSeed };
}
