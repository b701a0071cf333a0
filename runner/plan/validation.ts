// What `validate` runs: the one file that would be submitted, on the cases at hand and on new ones.
import { randomInt } from 'node:crypto';
import { UserError } from '../../common/user-error.ts';
import { createProblem } from '../../scorer/kinds.ts';
import { describeBuild } from '../build/spec.ts';
import { makeVersion } from '../build/version.ts';
import { type CaseRef, inlineCase, loadCase, seedCase } from '../cases/case.ts';
import { keepOnly, keepWhere, NoCasesError, selectCases } from '../cases/select.ts';
import { type Entry, makeEntry, type Solution } from '../entry.ts';
import type { ProblemSetup } from '../workspace/problems.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { PlanRequest, Warn } from './entries.ts';

// Well above the seeds that people develop on.
const FRESH_SEEDS = [1_000_000, 2 ** 31] as const;
const LOCAL_ONLY_FLAG = /^-(I|iquote|isystem|include|D_?(LOCAL|DEBUG))/;

/** Draws without repeats, from the problem's own seeds if it bounds them. */
export function* freshSeeds({ seeds }: Pick<ProblemSetup, 'seeds'>): Generator<bigint> {
  if (seeds === null) for (let seed = BigInt(randomInt(...FRESH_SEEDS)); ; seed++) yield seed;
  const left = [...seeds];
  while (left.length > 0) yield* left.splice(randomInt(left.length), 1);
}

function givenCases(problem: ProblemSetup, seeds: string | undefined, warn: Warn): CaseRef[] {
  try {
    return selectCases(problem, { seeds }, warn);
  } catch (error) {
    const canGenerate = seeds === undefined && createProblem(problem.rules.scorer).generate !== undefined;
    if (error instanceof NoCasesError && canGenerate) return [];
    throw error;
  }
}

export function validationCases(
  problem: ProblemSetup,
  request: PlanRequest,
  freshCount: number,
  warn: Warn,
): CaseRef[] {
  const scorer = createProblem(problem.rules.scorer);
  const given = givenCases(problem, request.seeds, warn);
  const added = Object.entries(scorer.extremes?.() ?? {}).map(([name, input]) =>
    inlineCase(`extreme/${name}`, Buffer.from(input)),
  );
  if (scorer.generate && request.seeds === undefined) {
    const wanted = added.length + freshCount;
    for (const seed of freshSeeds(problem)) {
      if (added.length === wanted) break;
      added.push(seedCase(seed));
    }
  }
  if (request.only) return keepWhere(keepOnly([...given, ...added], request.only), problem, request.where);

  const inputOf = (ref: CaseRef): string => loadCase(ref, problem).input.hash;
  const seen = new Set(added.length > 0 ? given.flatMap((ref) => [ref.name, inputOf(ref)]) : []);
  const cases = [...given, ...added.filter((ref) => !seen.has(ref.name) && !seen.has(inputOf(ref)))];
  if (cases.length === 0) throw new UserError(`problem ${problem.rules.name} has no case to validate on`);
  return keepWhere(cases, problem, request.where);
}

/** Built from its own text alone, with no parameters and none of the flags that only make sense at home. */
export function asSubmitted(
  workspace: Workspace,
  solution: Solution,
  request: PlanRequest,
  cases: CaseRef[],
  sanitize: boolean,
): Entry {
  const entry = makeEntry(workspace, solution, request, {}, { cases, repeats: request.repeat ?? 1 });
  const language = {
    ...solution.language,
    flags: solution.language.flags.filter((flag) => !LOCAL_ONLY_FLAG.test(flag)),
  };
  const alone = makeVersion(solution.version.source, new Map());
  const { spec, contents } = describeBuild(solution.file, alone, language, sanitize);
  return {
    ...entry,
    params: {},
    contents,
    setup: { ...entry.setup, build: spec, asContest: true, expect: null },
  };
}
