import { suggest } from '../../common/suggest.ts';
import { inContext, UserError } from '../../common/user-error.ts';
import { DEFAULT_ALPHA, DEFAULT_MARGINS } from '../../reports/analysis/comparison.ts';
import { type Contest, contestOf } from '../../reports/analysis/contest.ts';
import { formatChange } from '../../reports/analysis/format.ts';
import { formatInterval, labelsOf } from '../../reports/analysis/sentences.ts';
import { contestJson } from '../../reports/export/comparison-json.ts';
import { CompareStrategy, shuffleCases } from '../../reports/strategies/compare.ts';
import { renderContest } from '../../reports/terminal/comparison.ts';
import { loadCase } from '../../runner/cases/case.ts';
import { selectCases } from '../../runner/cases/select.ts';
import { hashValue } from '../../runner/content.ts';
import { type Entry, mentions, type Solution } from '../../runner/entry.ts';
import { storedResultFinder } from '../../runner/history/reuse.ts';
import { thisMachine } from '../../runner/machine.ts';
import { entriesFor, warnOfIdleFlags } from '../../runner/plan/entries.ts';
import type { Batch } from '../../runner/schedule/batch.ts';
import { expandParams } from '../../runner/workspace/params.ts';
import { type Context, withContext } from '../context.ts';
import { ExitCode } from '../exit-code.ts';
import type { JudgingOptions } from '../flags.ts';
import { judge } from '../judging.ts';
import { print, printJson, warn } from '../output.ts';
import { loadSolution, loadSolutions } from '../solutions.ts';

const DEFAULT_ROUNDS = 30;

export interface CompareOptions extends JudgingOptions {
  alpha?: number;
  margin?: number;
  earlyStop: boolean;
  fresh?: boolean;
  groupBy?: string;
  shuffleSeed?: number;
}

async function contenders(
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
async function plan(
  context: Context,
  solutions: [Solution, ...Solution[]],
  options: CompareOptions,
): Promise<{ entries: Entry[]; shuffleSeed: number }> {
  const [{ problem }] = solutions;
  const identity = hashValue([solutions.map(({ version }) => version.hash).toSorted(), options.param]);
  const shuffleSeed = options.shuffleSeed ?? Number.parseInt(identity.slice(0, 8), 16);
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
  const repeat = options.repeat ?? (problem.rules.objective === null ? DEFAULT_ROUNDS : 1);
  const entries = entriesFor(context.workspace, solutions, { ...options, repeat }, () => cases);
  warnOfIdleFlags(solutions, options, warn);
  return { entries: entries.map((entry) => ({ ...entry, required: true })), shuffleSeed };
}

function soFar(strategy: CompareStrategy | undefined): string {
  const lines = (strategy?.comparisons ?? []).map(
    (comparison) =>
      `${labelsOf(comparison).candidate} so far: ${formatChange(comparison.change ?? 0)}  ${formatInterval(comparison.interval)}`,
  );
  return lines.slice(0, 8).join('\n');
}

async function compare(context: Context, names: string[], options: CompareOptions): Promise<ExitCode> {
  const solutions = await contenders(context, names, options);
  const [{ problem }] = solutions;
  const { entries, shuffleSeed } = await plan(context, solutions, options);
  const standard = {
    alpha: options.alpha ?? DEFAULT_ALPHA,
    margin: options.margin ?? DEFAULT_MARGINS[problem.rules.objective ? 'score' : 'time'],
  };

  let strategy: CompareStrategy | undefined;
  const play = async (batch: Batch): Promise<{ contest?: Contest; interrupted: boolean }> => {
    const [base, ...candidates] = await batch.enter(entries);
    if (!base) return { interrupted: true };
    // Times are never reused.
    const isReusing = !options.fresh && problem.rules.objective !== null;
    const findStored = isReusing
      ? storedResultFinder(context.history, batch.runs, [thisMachine().id])
      : undefined;
    strategy = new CompareStrategy([base, ...candidates], batch.records(), {
      ...standard,
      earlyStop: options.earlyStop,
      findStored,
    });
    await batch.play(strategy);
    const settings = {
      ...standard,
      groupBy: options.groupBy,
      units: strategy.units,
      stoppedEarly: strategy.finished,
    };
    batch.conclude(settings);
    return {
      contest: contestOf(
        batch.records(),
        base.plan.cases.map(({ name }) => name),
        settings,
      ),
      interrupted: batch.interrupted,
    };
  };
  const { contest, interrupted } = await judge(
    context,
    { purpose: 'compare', options, entries, shuffleSeed, status: () => soFar(strategy), quiet: true },
    play,
  );

  if (options.json) printJson(contest ? contestJson(contest) : { comparisons: [], leaderboard: [] });
  else if (contest) print(renderContest(contest, context.screen()));
  if (interrupted) {
    warn('interrupted. The same command takes up from the pairs that are finished.');
    return ExitCode.interrupted;
  }
  const unjudged = contest?.runs.flatMap(({ results }) => results).find(({ verdict }) => verdict === 'JE');
  if (unjudged)
    warn(`cases that could not be judged are left out, such as ${unjudged.case}: ${unjudged.message}`);
  return unjudged ? ExitCode.error : ExitCode.ok;
}

export function main(names: string[], options: CompareOptions): Promise<ExitCode> {
  return withContext((context) => compare(context, names, options));
}
