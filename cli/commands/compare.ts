import { type Contest, contestOf } from '../../reports/analysis/contest.ts';
import { formatChange } from '../../reports/analysis/format.ts';
import { formatInterval, labelsOf } from '../../reports/analysis/sentences.ts';
import { contestJson } from '../../reports/export/comparison-json.ts';
import { CompareStrategy } from '../../reports/strategies/compare.ts';
import { renderContest } from '../../reports/terminal/comparison.ts';
import { renderProblems } from '../../reports/terminal/runs.ts';
import { type Entry } from '../../runner/entry.ts';
import { storedResultFinder } from '../../runner/history/reuse.ts';
import { planEntries } from '../../runner/plan/entries.ts';
import type { Batch } from '../../runner/schedule/batch.ts';
import { type CompareOptions, contenders, planComparison, standardOf } from '../compare-plan.ts';
import { type Context, withContext } from '../context.ts';
import { ExitCode } from '../exit-code.ts';
import { judge, judgeAll } from '../judging.ts';
import { print, printJson, warn } from '../output.ts';
import { reportIfAsked } from '../report-flag.ts';
import { NoEarlierVersion } from '../revisions.ts';
import { loadSolutions } from '../solutions.ts';
import { splitByLastFailure } from '../watch-steps.ts';

function soFar(strategy: CompareStrategy | undefined): string {
  const lines = (strategy?.comparisons ?? []).map(
    (comparison) =>
      `${labelsOf(comparison).candidate} so far: ${formatChange(comparison.change ?? 0)}  ${formatInterval(comparison.interval)}`,
  );
  return lines.slice(0, 8).join('\n');
}

/** As a run of their own: put first in the comparison, they would spoil its random order. */
async function retryFailures(context: Context, all: Entry[], options: CompareOptions): Promise<void> {
  const entries = all
    .filter(({ revision }) => revision === null)
    .map((entry) => ({ ...entry, plan: { cases: splitByLastFailure(context, entry)[0] ?? [], repeats: 1 } }))
    .filter(({ plan }) => plan.cases.length > 0);
  if (entries.length === 0) return;
  const { runs, interrupted } = await judgeAll(context, { purpose: 'run', options, entries });
  if (!interrupted) print(`${renderProblems(runs, context.screen()) || 'The last failures now pass.'}\n`);
}

/** With no earlier version yet, this one is recorded as what the next save is set against. */
async function compareOnSave(context: Context, names: string[], options: CompareOptions): Promise<ExitCode> {
  try {
    return await compare(context, names, options);
  } catch (error) {
    if (!(error instanceof NoEarlierVersion)) throw error;
    const entries = await planEntries(
      context.workspace,
      await loadSolutions(context, names, options),
      options,
      context,
    );
    const firstCases = entries.map((entry) => ({
      ...entry,
      plan: { cases: entry.plan.cases.slice(0, 1), repeats: 1 },
    }));
    const { runs } = await judgeAll(context, { purpose: 'run', options, entries: firstCases });
    print(
      renderProblems(runs, context.screen()) ||
        'This is the first version. The next save is compared with it.',
    );
    return ExitCode.ok;
  }
}

async function compare(context: Context, names: string[], options: CompareOptions): Promise<ExitCode> {
  const solutions = await contenders(context, names, options);
  const [{ problem }] = solutions;
  const { entries, shuffleSeed } = await planComparison(context, solutions, options);
  if (options.watch) await retryFailures(context, entries, options);
  const standard = standardOf(problem.rules, options);

  let strategy: CompareStrategy | undefined;
  const play = async (batch: Batch): Promise<{ contest?: Contest; interrupted: boolean }> => {
    const [base, ...candidates] = await batch.enter(entries);
    if (!base) return { interrupted: true };
    // Times are never reused.
    const isReusing = !options.fresh && problem.rules.objective !== null;
    const findStored = isReusing
      ? storedResultFinder(context.history, batch.runs, batch.machines)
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

  if (interrupted && options.watch) return ExitCode.interrupted;
  if (options.json) printJson(contest ? contestJson(contest) : { comparisons: [], leaderboard: [] });
  else if (contest) print(renderContest(contest, context.screen()));
  if (contest) await reportIfAsked(context, options, { runs: contest.runs, contest });
  if (interrupted) {
    warn('interrupted. The same command takes up from the pairs that are finished.');
    return ExitCode.interrupted;
  }
  const unjudged = contest?.runs.flatMap(({ results }) => results).find(({ verdict }) => verdict === 'JE');
  if (unjudged)
    warn(`cases that could not be judged are left out, such as ${unjudged.case}: ${unjudged.message}`);
  return unjudged ? ExitCode.error : ExitCode.ok;
}

export async function main(names: string[], options: CompareOptions): Promise<ExitCode> {
  if (!options.watch) return withContext((context) => compare(context, names, options));
  return (await import('../watch.ts')).runOnEverySave(names, options, (context) =>
    compareOnSave(context, names, options),
  );
}
