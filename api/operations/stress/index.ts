import * as path from 'node:path';
import type { StressFindings } from '../../../analysis/findings.ts';
import { inMemory } from '../../../common/bytes.ts';
import { forOption, optionError } from '../../../common/errors/user-error.ts';
import { parseCondition } from '../../../common/expression.ts';
import { stressDocument } from '../../../reports/json/runs.ts';
import { isFile } from '../../../runner/system/files.ts';
import { seedCase } from '../../../runner/workspace/cases/case.ts';
import { freshSeeds, readSeeds } from '../../../runner/workspace/cases/seeds.ts';
import { seedCases } from '../../../runner/workspace/cases/select.ts';
import { hasProblem } from '../../../runner/workspace/problems.ts';
import type { Solution } from '../../../runner/workspace/solutions/entry.ts';
import { homeProblemOf } from '../../../runner/workspace/solutions/problem-choice.ts';
import type { Checked } from '../../options/index.ts';
import { entriesFor } from '../../plan/entries.ts';
import { findNamed, loadOneSolution } from '../../plan/solutions.ts';
import { openBatch } from '../../scope/batch.ts';
import type { Scope } from '../../scope/scope.ts';
import type { Failure } from './failure.ts';
import type { SearchRules } from './search.ts';
import { keepChecker, type StressPrograms, withPrograms } from './setup.ts';
import { knowsValidInputs } from './shrink.ts';
import { StressTest } from './stress-test.ts';

const PROGRESS_MS = 200;

async function subject(scope: Scope, options: Checked<'stress'>): Promise<Solution> {
  const solution = await loadOneSolution(scope, { ...options, bringsInput: true });
  const locate = (flag: keyof StressPrograms): string | undefined => {
    const given = options[flag];
    if (given === undefined) return undefined;
    return isFile(scope.resolve(given))
      ? scope.resolve(given)
      : forOption(flag, () => findNamed(scope, given, solution.problem.rules.name)[0]?.file);
  };
  const programs = {
    reference: locate('reference'),
    generator: locate('generator'),
    checker: locate('checker'),
  };
  const named = options.problem ?? homeProblemOf(scope.workspace, solution.file);
  const problem = withPrograms(scope.workspace, solution, programs, named);
  // With nothing else to name it, a problem goes by its folder, as it will when the saved case is run.
  if (
    named === undefined &&
    !problem.isBesideSolution &&
    !problem.source &&
    !hasProblem(scope.workspace, problem.rules.name)
  )
    problem.rules.name = path.relative(scope.workspace.root, problem.casesFolder) || '.';
  return { ...solution, problem };
}

function searchRules(
  { cwd }: Scope,
  { problem }: Solution,
  { seeds, where, shrink, for: durationMs }: Checked<'stress'>,
): SearchRules {
  const chosen = seeds === undefined ? undefined : forOption('seeds', () => readSeeds(seeds, cwd));
  // Refuses seeds and arguments that the generator cannot take.
  seedCases(problem, chosen ?? []);
  return {
    seeds: chosen?.values() ?? freshSeeds(problem.seeds),
    durationMs,
    shrinks: shrink,
    condition: where === undefined ? undefined : parseCondition(where),
  };
}

/** Cases go by too fast for an event each. Returns a function that sends the last one and stops. */
function reportProgress({ emit }: Scope, test: StressTest): () => void {
  const send = (): void =>
    emit({
      type: 'stress-progress',
      tried: test.tried,
      smallestFailureBytes: test.smallest?.loaded.input.bytes.length ?? null,
    });
  const timer = setInterval(send, PROGRESS_MS);
  return () => {
    clearInterval(timer);
    send();
  };
}

export const toJson = stressDocument;

export async function perform(scope: Scope, options: Checked<'stress'>): Promise<StressFindings> {
  const solution = await subject(scope, options);
  const rules = searchRules(scope, solution, options);
  const { problem } = solution;
  // The saved case is found again through --cases, unless it lies with the problem's own.
  const isApart =
    !problem.isBesideSolution &&
    problem.casesFolder !== path.join(scope.workspace.casesFolder, problem.rules.name);
  const flags = isApart
    ? {
        ...options,
        cases: problem.casesFolder,
        problem: hasProblem(scope.workspace, problem.rules.name) ? problem.rules.name : options.problem,
      }
    : { ...options, cases: undefined };
  const [entry, another] = entriesFor(scope.workspace, [solution], flags, () => [seedCase(1n)]);
  if (!entry || another) throw optionError('param', 'stress takes one value of each');

  const batch = await openBatch(scope, { purpose: 'stress', options, entries: [entry] });
  const test = new StressTest(scope, batch, problem, rules);
  const stopReporting = reportProgress(scope, test);
  await test.run(entry).finally(stopReporting);
  const { tried, found, smallest, compilerLog, search, timedOut, shrinking } = test;
  const { file, original } = test.saved ?? {};
  if (file !== undefined && options.checker !== undefined)
    keepChecker(scope.workspace, problem, scope.resolve(options.checker));

  const shown = (failure: Failure | undefined): StressFindings['found'] =>
    failure && { input: inMemory(failure.loaded.input.bytes), result: failure.result };
  return {
    runs: batch.records(),
    rules: problem.rules,
    tried,
    distinct: search?.variety.distinct ?? 0,
    checked: search?.isUnchecked !== true,
    durationMs: rules.durationMs,
    timedOut,
    shrinking,
    validated: knowsValidInputs(problem.rules),
    found: shown(found),
    smallest: shown(smallest),
    file: file && scope.display(file),
    original: original && scope.display(original),
    compilerLog,
  };
}
