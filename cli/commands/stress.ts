import * as path from 'node:path';
import { parseDuration } from '../../common/units.ts';
import { inContext, UserError } from '../../common/user-error.ts';
import { resultJson } from '../../reports/export/json.ts';
import { renderHunt, renderHuntStatus } from '../../reports/terminal/stress.ts';
import { seedCase } from '../../runner/cases/case.ts';
import { freshSeeds, readSeeds } from '../../runner/cases/seeds.ts';
import { seedCases } from '../../runner/cases/select.ts';
import { parseCondition } from '../../runner/cases/where.ts';
import type { Solution } from '../../runner/entry.ts';
import { displayPath, isFile } from '../../runner/files.ts';
import { entriesFor } from '../../runner/plan/entries.ts';
import { Hunt } from '../../runner/stress/hunt.ts';
import { type SearchRules } from '../../runner/stress/search.ts';
import { keepChecker, type StressPrograms, withPrograms } from '../../runner/stress/setup.ts';
import { shrinkerOf } from '../../runner/stress/shrink.ts';
import { homeProblemOf } from '../../runner/workspace/problem-choice.ts';
import { hasProblem } from '../../runner/workspace/problems.ts';
import { type Context, withContext } from '../context.ts';
import { ExitCode } from '../exit-code.ts';
import type { JudgingOptions } from '../flags.ts';
import { judge } from '../judging.ts';
import { print, printJson } from '../output.ts';
import { findNamed, loadOneSolution } from '../solutions.ts';

type StressOptions = JudgingOptions & StressPrograms & { for: string };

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
  const problem = withPrograms(context.workspace, solution.problem, programs);
  // With nothing else to name it, a problem goes by its folder, as it will when the saved case is run.
  const isNamed =
    options.problem ??
    homeProblemOf(context.workspace, solution.file) ??
    hasProblem(context.workspace, problem.rules.name);
  if (!isNamed) problem.rules.name = path.relative(context.workspace.root, problem.casesFolder) || '.';
  return { ...solution, problem };
}

function searchRules({ problem }: Solution, { seeds, where, for: duration }: StressOptions): SearchRules {
  const chosen = seeds === undefined ? undefined : inContext('--seeds', () => readSeeds(seeds));
  // Refuses a seed that the generator cannot take.
  if (chosen) seedCases(problem, chosen);
  return {
    seeds: chosen?.values() ?? freshSeeds(problem.seeds),
    durationMs: inContext('--for', () => parseDuration(duration)),
    willShrink: shrinkerOf(problem.rules) !== undefined,
    condition: where === undefined ? undefined : inContext('--where', () => parseCondition(where)),
  };
}

async function stress(context: Context, name: string, options: StressOptions): Promise<ExitCode> {
  const solution = await subject(context, name, options);
  const rules = searchRules(solution, options);
  const { problem } = solution;
  // The saved case is found again through --cases, unless it lies with the problem's own.
  const isApart = problem.casesFolder !== path.join(context.workspace.casesFolder, problem.rules.name);
  const flags = isApart
    ? {
        ...options,
        cases: problem.casesFolder,
        problem: hasProblem(context.workspace, problem.rules.name) ? problem.rules.name : options.problem,
      }
    : { ...options, cases: undefined };
  const [entry, another] = entriesFor(context.workspace, [solution], flags, () => [seedCase(1n)]);
  if (!entry || another) throw new UserError('--param: stress takes one value of each');

  const hunt = new Hunt();
  const judging = {
    purpose: 'stress' as const,
    options,
    entries: [entry],
    status: () => renderHuntStatus(hunt),
    quiet: true,
  };
  const batch = await judge(context, judging, (started) =>
    hunt.play(started, entry, problem, rules).then(() => started),
  );
  const { tried, found, smallest, file } = hunt;
  if (file !== undefined && options.checker !== undefined)
    keepChecker(context.workspace, problem, options.checker);

  const runs = batch.records();
  if (options.json) {
    printJson({
      tried,
      compiled: hunt.compilerLog === undefined,
      found: found !== undefined,
      file: file === undefined ? null : displayPath(file),
      seed: found?.result.seed ?? null,
      result: smallest ? resultJson(smallest.result) : null,
    });
  } else {
    print(renderHunt(hunt, runs, context.screen()));
  }
  if (batch.interrupted) return ExitCode.interrupted;
  return found || hunt.compilerLog !== undefined ? ExitCode.failed : ExitCode.ok;
}

export function main(name: string, options: StressOptions): Promise<ExitCode> {
  return withContext((context) => stress(context, name, options));
}
