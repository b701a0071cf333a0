// What `compare` sets against what, and on which cases.
import { DEFAULT_ALPHA, DEFAULT_MARGINS } from '../../../analysis/comparison/comparison.ts';
import type { Thresholds } from '../../../analysis/statistics/decision.ts';
import { forOption, UserError } from '../../../common/errors/user-error.ts';
import type { PlanRequest } from '../../../model/options/stored.ts';
import type { CaseRef } from '../../../model/problem/case-ref.ts';
import type { ProblemRules } from '../../../model/problem/rules.ts';
import { readFeatures } from '../../../runner/workspace/cases/features/index.ts';
import { selectCases } from '../../../runner/workspace/cases/select.ts';
import { type Entry, mentions, type Solution } from '../../../runner/workspace/solutions/entry.ts';
import { expandParams } from '../../../runner/workspace/solutions/params.ts';
import type { Checked } from '../../options/index.ts';
import { entriesFor, checkOptionsApply } from '../../plan/entries.ts';
import { groupingOn, namesIn } from '../../plan/expressions.ts';
import { loadSolution, loadSolutions } from '../../plan/solutions.ts';
import type { Scope } from '../../scope/scope.ts';
import { type CaseOrder, orderCases, problemSeed } from './order.ts';

const DEFAULT_ROUNDS = 30;
const REPEATS_OF_FIXED_INPUTS = 5;

export interface ComparePlan extends Omit<CaseOrder, 'cases'> {
  entries: Entry[];
  shuffleSeed: number;
}

export async function contenders(
  scope: Scope,
  options: Checked<'compare'>,
): Promise<[Solution, ...Solution[]]> {
  const [first, ...others] = options.solutions.length > 0 ? await loadSolutions(scope, options) : [];
  if (!first) throw new UserError('invalid-value', 'compare needs a solution');
  const stranger = others.find(({ problem }) => problem.rules.name !== first.problem.rules.name);
  if (stranger) {
    throw new UserError(
      'invalid-value',
      `these solve different problems, ${first.problem.rules.name} and ${stranger.problem.rules.name}, so they have no case in common`,
    );
  }
  const isSweep = forOption('param', () => expandParams(options.param ?? [])).length > 1;
  if (others.length > 0 || isSweep) return [first, ...others];
  return [await loadSolution(scope, { file: first.file, named: true, revision: 'prev' }, options), first];
}

export function repeatsToCompare({ objective, takesOutputs }: ProblemRules, { repeat }: PlanRequest): number {
  return repeat ?? (objective === null ? DEFAULT_ROUNDS : takesOutputs ? REPEATS_OF_FIXED_INPUTS : 1);
}

export function thresholdsOf(
  { objective }: ProblemRules,
  options: Pick<Checked<'compare'>, 'alpha' | 'margin'>,
): Thresholds {
  return {
    alpha: options.alpha ?? DEFAULT_ALPHA,
    margin: options.margin ?? DEFAULT_MARGINS[objective ? 'score' : 'time'],
  };
}

/** A `[DATA]` value is not known until something has run, so a name that a source mentions will do. */
async function checkGrouping(
  scope: Scope,
  solutions: [Solution, ...Solution[]],
  cases: CaseRef[],
  text: string,
): Promise<void> {
  const known = namesIn(
    (await readFeatures(cases.slice(0, 1), solutions[0].problem, scope)).map(({ features }) => features),
  );
  const isMentioned = (name: string): boolean => solutions.some(({ version }) => mentions(version, name));
  for (const name of [text, ...(text.match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? [])].filter(isMentioned))
    known.add(name);
  groupingOn(known, 'groupBy', text);
}

export async function planComparison(
  scope: Scope,
  solutions: [Solution, ...Solution[]],
  options: Checked<'compare'>,
): Promise<ComparePlan> {
  const [base] = solutions;
  const { problem } = base;
  const shuffleSeed = options.shuffleSeed ?? problemSeed(problem.rules);
  const chosen = await selectCases(problem, options, scope);
  const { cases, ...order } = await orderCases(scope, base, chosen, shuffleSeed, options.earlyStop);

  if (options.groupBy !== undefined) await checkGrouping(scope, solutions, cases, options.groupBy);
  const repeat = repeatsToCompare(problem.rules, options);
  const entries = entriesFor(scope.workspace, solutions, { ...options, repeat }, () => cases);
  checkOptionsApply(solutions, options, scope.warn);
  return { entries: entries.map((entry) => ({ ...entry, required: true })), shuffleSeed, ...order };
}
