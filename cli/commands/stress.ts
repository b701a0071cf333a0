import * as path from 'node:path';
import chalk from 'chalk';
import { plural, printable } from '../../common/printable.ts';
import { formatBytes, parseDuration } from '../../common/units.ts';
import { inContext, UserError } from '../../common/user-error.ts';
import { resultJson } from '../../reports/export/json.ts';
import { renderProblems } from '../../reports/terminal/runs.ts';
import { excerpt, indent, paragraphs } from '../../reports/terminal/style.ts';
import { seedCase } from '../../runner/cases/case.ts';
import { caseOfFile } from '../../runner/cases/folder.ts';
import { readSeeds } from '../../runner/cases/seeds.ts';
import { seedCases } from '../../runner/cases/select.ts';
import { parseCondition } from '../../runner/cases/where.ts';
import type { Entry, Solution } from '../../runner/entry.ts';
import { displayPath, isFile } from '../../runner/files.ts';
import { entriesFor } from '../../runner/plan/entries.ts';
import { freshSeeds } from '../../runner/plan/validation.ts';
import type { Batch } from '../../runner/schedule/batch.ts';
import { RunAll } from '../../runner/schedule/run-all.ts';
import { type Failure, Search, type SearchRules } from '../../runner/stress/search.ts';
import { saveFailure, type StressPrograms, withPrograms } from '../../runner/stress/setup.ts';
import { Shrink, shrinkerOf } from '../../runner/stress/shrink.ts';
import { type Context, withContext } from '../context.ts';
import { ExitCode } from '../exit-code.ts';
import type { JudgingOptions } from '../flags.ts';
import { judge } from '../judging.ts';
import { print, printJson } from '../output.ts';
import { findNamed, loadOneSolution } from '../solutions.ts';

const MIN_SHRINK_MS = 60_000;

type StressOptions = JudgingOptions & StressPrograms & { for: string };

interface Hunt {
  search?: Search;
  shrink?: Shrink;
}

async function subject(context: Context, name: string, options: StressOptions): Promise<Solution> {
  const solution = await loadOneSolution(context, name, { ...options, bringsInput: true });
  const locate = (flag: keyof StressPrograms): string | undefined => {
    const given = options[flag];
    if (given === undefined) return undefined;
    return isFile(given)
      ? path.resolve(given)
      : inContext(`--${flag}`, () => findNamed(context, given, solution.problem.rules.name)[0]?.file);
  };
  const programs = {
    reference: locate('reference'),
    generator: locate('generator'),
    checker: locate('checker'),
  };
  return { ...solution, problem: withPrograms(context.workspace, solution.problem, programs) };
}

function searchRules({ problem }: Solution, { seeds, where, for: duration }: StressOptions): SearchRules {
  const chosen = seeds === undefined ? undefined : inContext('--seeds', () => readSeeds(seeds));
  // Refuses a seed that the generator cannot take.
  if (chosen) seedCases(problem, chosen);
  return {
    seeds: chosen?.values() ?? freshSeeds(problem),
    durationMs: inContext('--for', () => parseDuration(duration)),
    willShrink: shrinkerOf(problem.rules) !== undefined,
    condition: where === undefined ? undefined : inContext('--where', () => parseCondition(where)),
  };
}

async function hunt(
  batch: Batch,
  entry: Entry,
  rules: SearchRules,
  state: Hunt,
): Promise<Failure | undefined> {
  const run = await batch.rehearse(entry);
  if (!run) return undefined;
  await batch.play((state.search = new Search(run, rules)));
  const { smallest, obstacle } = state.search;
  if (obstacle?.verdict === 'CE') return undefined;
  if (obstacle?.verdict === 'UNCHECKED')
    throw new UserError(
      'there is no answer to check the outputs against',
      'Add --reference FILE or --checker FILE.',
    );
  if (obstacle && !smallest) throw new UserError(`${obstacle.case}: ${obstacle.message}`);
  const shrinker = shrinkerOf(entry.setup.rules);
  if (smallest && shrinker)
    await batch.play(
      (state.shrink = new Shrink(run, smallest, shrinker, Math.max(rules.durationMs, MIN_SHRINK_MS))),
    );
  return state.shrink?.smallest ?? smallest;
}

function statusOf({ search, shrink }: Hunt): string {
  return shrink
    ? `shrinking a failure: ${formatBytes(shrink.smallest.loaded.input.bytes.length)} so far`
    : `${plural(search?.tried ?? 0, 'case')} tried`;
}

async function stress(context: Context, name: string, options: StressOptions): Promise<ExitCode> {
  const solution = await subject(context, name, options);
  const rules = searchRules(solution, options);
  const { problem } = solution;
  // The saved case is found again through --cases, unless it lies with the problem's own.
  const isApart = problem.casesFolder !== path.join(context.workspace.casesFolder, problem.rules.name);
  const flags = { ...options, cases: isApart ? problem.casesFolder : undefined };
  const [entry, another] = entriesFor(context.workspace, [solution], flags, () => [seedCase(1n)]);
  if (!entry || another) throw new UserError('--param: stress takes one value of each');

  const state: Hunt = {};
  const { failure, file, batch } = await judge(
    context,
    { purpose: 'stress', options, entries: [entry], status: () => statusOf(state), quiet: true },
    async (started) => {
      const found = await hunt(started, entry, rules, state);
      const saved = found && saveFailure(problem, found.loaded);
      const seed = (found?.result ?? state.search?.obstacle)?.seed;
      const ref = saved === undefined ? seed && seedCase(seed) : caseOfFile(saved);
      // Once more, for the record, which also shows whether it fails every time.
      if (ref && !started.interrupted)
        await started.play(
          new RunAll(await started.enter([{ ...entry, plan: { cases: [ref], repeats: 1 } }])),
        );
      return { failure: found, file: saved && displayPath(saved), batch: started };
    },
  );

  const tried = state.search?.tried ?? 0;
  const runs = batch.records();
  if (options.json) {
    printJson({
      tried,
      found: failure !== undefined,
      file: file ?? null,
      seed: state.search?.smallest?.result.seed ?? null,
      result: failure ? resultJson(failure.result) : null,
    });
  } else if (failure) {
    const [before, after] = [state.search?.smallest, failure].map((found) =>
      formatBytes(found?.loaded.input.bytes.length ?? 0),
    );
    const shrunk = state.shrink && before !== after ? `, and shrank it from ${before} to ${after}` : '';
    const again = renderProblems(runs, context.screen());
    print(
      paragraphs([
        chalk.red.bold(`Found a ${failure.result.verdict} in ${plural(tried, 'case')}${shrunk}.`) +
          (file ? ` Saved as ${printable(file)}` : ''),
        again || `${failure.result.message}\n${indent(excerpt(failure.loaded.input.bytes, 10))}`,
        !again && runs.length > 0 && 'It passed when run again, so it does not fail every time.',
      ]),
    );
  } else {
    print(renderProblems(runs, context.screen()) || `No failure in ${plural(tried, 'case')}.`);
  }
  if (batch.interrupted) return ExitCode.interrupted;
  if (failure || state.search?.obstacle) return ExitCode.failed;
  return tried === 0 ? ExitCode.error : ExitCode.ok;
}

export function main(name: string, options: StressOptions): Promise<ExitCode> {
  return withContext((context) => stress(context, name, options));
}
