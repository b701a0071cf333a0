import * as path from 'node:path';
import picomatch from 'picomatch';
import { forOption, optionError, UserError } from '../../../common/errors/user-error.ts';
import { parseCondition } from '../../../common/expression.ts';
import { suggest } from '../../../common/text/suggest.ts';
import type { CaseSelection } from '../../../model/options/stored.ts';
import type { CaseRef } from '../../../model/problem/case-ref.ts';
import { withoutGenArgs } from '../../../model/problem/gen-args.ts';
import { isChecker } from '../../../model/problem/tool-spec.ts';
import { kindOf } from '../../../scorer/kinds.ts';
import { problemOf } from '../../programs/tools/problem.ts';
import { isFolder, listFolder } from '../../system/files.ts';
import { checkHasInteractor, type ProblemSetup } from '../problems.ts';
import { type CaseSource, seedCase } from './case.ts';
import { type CaseFolder, readCaseFolder, toCaseRef } from './folder.ts';
import { caseName, type PairedFiles } from './layout/index.ts';
import { refuseOtherJudgesIn } from './layout/other-judges.ts';
import { describeChoices, findSeveralProblems } from './layout/several-problems.ts';
import type { Planner } from './planner.ts';
import { DEFAULT_SEEDS, readSeeds } from './seeds.ts';
import { withStressCases } from './stress-cases.ts';
import { takesSeeds, testerMakesInput } from './tools.ts';

/** An error that ends one problem's run. If a command has several problems, the others go on. */
function noCases(option: string, reason: string, hint?: string): UserError {
  return optionError(option, reason, hint, 'no-cases');
}

export function seedCases({ rules }: CaseSource, seeds: bigint[]): CaseRef[] {
  const problem = problemOf(rules.scorer);
  if (!takesSeeds(rules))
    throw noCases(rules.genArgs ? 'genArgs' : 'seeds', `problem ${rules.name} has no generator`);
  if (rules.genArgs && !rules.generator && !testerMakesInput(rules))
    throw noCases('genArgs', `problem ${rules.name} has no [generator] or tester to take them`);
  forOption('seeds', () => seeds.forEach((seed) => problem.checkSeed?.(seed)));
  return seeds.map((seed) => seedCase(seed, rules.genArgs));
}

/**
 * Applies `--only`. An exact name selects that case alone, even if it holds * or [. With `needsEach`, every pattern
 * must match.
 */
export function keepOnly<T extends { name: string }>(
  cases: T[],
  patterns: string[] | undefined,
  needsEach = false,
): T[] {
  if (!patterns?.length) return cases;
  const names = new Set(cases.map(({ name }) => name));
  const tests = patterns.map((pattern): ((name: string) => boolean) => {
    const exact = [pattern, caseName(pattern)].find((name) => names.has(name));
    if (exact !== undefined || pattern === '') return (name) => name === exact;
    const matches = picomatch(
      [pattern, `${pattern.replace(/\/$/, '')}/**`].slice(0, pattern.startsWith('!') ? 1 : 2),
      { dot: true },
    );
    return (name) =>
      matches(withoutGenArgs(name)) || (!pattern.startsWith('!') && matches(path.basename(name)));
  });
  const kept = cases.filter(({ name }) => tests.some((test) => test(name)));
  const idle = patterns.filter((_, index) => !kept.some(({ name }) => tests[index]?.(name)));
  if (kept.length > 0 && (!needsEach || idle.length === 0)) return kept;
  const refusal = kept.length > 0 ? optionError : noCases;
  throw refusal('only', `no case is named ${idle.join(' or ')}`, suggest(idle[0] ?? '', [...names], 'cases'));
}

export async function keepWhere(
  cases: CaseRef[],
  source: CaseSource,
  where: string | undefined,
  planner: Planner,
): Promise<CaseRef[]> {
  if (where === undefined) return cases;
  const condition = forOption('where', () => parseCondition(where));
  const { readFeatures } = await import('./features/index.ts');
  const measured = await readFeatures(cases, source, planner);
  const known = new Set<string>();
  const holds = measured.map(({ features, fault }) => {
    for (const name of Object.keys(features)) known.add(name);
    // A faulty case stays in, to be reported.
    return fault !== undefined || condition.holds(features);
  });
  const kept = cases.filter((_, index) => holds[index]);
  const unknown = condition.names.find((name) => !known.has(name));
  const broken = known.size === 0 ? measured.find(({ fault }) => fault !== undefined) : undefined;
  if (unknown !== undefined && broken)
    throw noCases('where', `no case's features could be read: ${broken.fault}`);
  if (unknown !== undefined) {
    throw noCases(
      'where',
      `the cases of ${source.rules.name} have no feature "${unknown}"`,
      suggest(unknown, [...known], 'features') ??
        'Name the numbers that start the input in problem.toml: features = ["N", "M"]',
    );
  }
  if (kept.length === 0) throw noCases('where', `no case of ${source.rules.name} has ${where}`);
  return kept;
}

/** Refuses a folder that seems to hold several problems' cases, unless a problem.toml says that it is one problem. */
function checkOneProblem(folder: string, { cases, files }: CaseFolder, { cwd }: Planner): void {
  if (files.includes('problem.toml')) return;
  // A folder under cases/ is a problem's own, so solutions outside it say nothing about it.
  const parent = path.dirname(folder);
  const around = path.basename(parent) === 'cases' || folder === cwd ? [] : [cwd];
  const several = findSeveralProblems(
    cases.map(({ name }) => name),
    files,
    around.flatMap((near) => listFolder(near, () => true)),
  );
  if (!several) return;
  const hint = `Choose with ${describeChoices(several)}. If they are all one problem's, add --only '*'.`;
  throw new UserError('cases', `${folder} holds the cases of several problems`, hint);
}

/** Refuses a case whose answer is there but unpaired. As UNCHECKED, it would let a wrong solution pass. */
function checkAnswersPaired(
  { rules: { scorer }, casesFolder }: ProblemSetup,
  chosen: PairedFiles[],
  { unpaired }: CaseFolder,
): void {
  const needsAnswer = isChecker(scorer) ? scorer.needsAnswer : kindOf(scorer).comparesWithAnswer;
  const numbersOf = (file: string): string => (path.basename(file).match(/\d+/g) ?? []).map(Number).join();
  const byNumbers = new Map(unpaired.map((file) => [numbersOf(file), file]));
  for (const { input, answers } of needsAnswer ? chosen : []) {
    const likely = answers.length === 0 ? byNumbers.get(numbersOf(input)) : undefined;
    if (likely !== undefined)
      throw new UserError(
        'cases',
        `${path.join(casesFolder, input)} has no answer, and ${path.join(casesFolder, likely)} has no input`,
        'If they belong together, name them like x.in and x.out. Otherwise move the second away.',
      );
  }
}

function folderCases(problem: ProblemSetup, only: string[] | undefined, planner: Planner): CaseRef[] {
  const { rules, casesFolder, seeds, listed, source } = problem;
  const refOf = (paired: PairedFiles): CaseRef => {
    const shownAs = source?.origins[paired.input];
    return { ...toCaseRef(casesFolder, paired), ...(shownAs && { shownAs }) };
  };
  if (listed && !rules.genArgs)
    return keepOnly(withStressCases(listed, problem, only), only, true).map(refOf);
  const found =
    !rules.genArgs && isFolder(casesFolder) ? readCaseFolder(casesFolder, planner.warn) : undefined;
  if (found && !found.files.includes('problem.toml')) refuseOtherJudgesIn(casesFolder, found.files);
  if (found?.cases.length) {
    if (!only?.length) checkOneProblem(casesFolder, found, planner);
    const chosen = keepOnly(withStressCases(found.cases, problem, only), only, true);
    checkAnswersPaired(problem, chosen, found);
    return chosen.map(refOf);
  }
  if (testerMakesInput(rules) || rules.generator || rules.genArgs)
    return keepOnly(seedCases(problem, seeds ?? DEFAULT_SEEDS), only);
  throw new UserError(
    'no-cases',
    `there are no cases in ${casesFolder}`,
    takesSeeds(rules)
      ? 'Generate some with --seeds 1..10.'
      : 'Name inputs like 1.in and their answers like 1.out.',
  );
}

/** Tries `--gen-args` and applies `--where`, for newly chosen cases. */
export async function checkAndFilter(
  cases: CaseRef[],
  source: CaseSource,
  where: string | undefined,
  planner: Planner,
): Promise<CaseRef[]> {
  if (source.rules.genArgs)
    await (await import('./features/try-gen-args.ts')).tryGenArgs(cases, source, planner);
  return keepWhere(cases, source, where, planner);
}

export function selectCases(
  problem: ProblemSetup,
  { seeds, only, where }: CaseSelection,
  planner: Planner,
): Promise<CaseRef[]> {
  checkHasInteractor(problem);
  // Loading the scorer now reports a broken module before anything is built.
  problemOf(problem.rules.scorer);
  const chosen = seeds === undefined ? undefined : forOption('seeds', () => readSeeds(seeds, planner.cwd));
  const cases = chosen
    ? keepOnly(seedCases(problem, chosen), only, true)
    : folderCases(problem, only, planner);
  return checkAndFilter(cases, problem, where, planner);
}
