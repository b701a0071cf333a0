// What `validate` runs: the one file that would be submitted, on the cases at hand and on new ones.
import { mapLimited, uniqueBy } from '../../common/collections.ts';
import { UserError } from '../../common/user-error.ts';
import { describeBuild } from '../build/spec.ts';
import { makeVersion } from '../build/version.ts';
import { type CaseRef, inlineCase, loadCase, seedCase } from '../cases/case.ts';
import { freshSeeds } from '../cases/seeds.ts';
import { keepOnly, keepWhere, NoCasesError, type Planner, selectCases } from '../cases/select.ts';
import { takesSeeds } from '../cases/tools.ts';
import { type Entry, makeEntry, type Solution } from '../entry.ts';
import { physicalCores } from '../machine.ts';
import { problemOf } from '../tools/problem.ts';
import type { ProblemSetup } from '../workspace/problems.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { PlanRequest } from './entries.ts';

const LOCAL_ONLY_FLAG = /^-(I|iquote|isystem|include|D_?(LOCAL|DEBUG))/;

async function givenCases(
  problem: ProblemSetup,
  seeds: string | undefined,
  planner: Planner,
): Promise<CaseRef[]> {
  try {
    return await selectCases(problem, { seeds }, planner);
  } catch (error) {
    if (error instanceof NoCasesError && seeds === undefined && takesSeeds(problem.rules)) return [];
    throw error;
  }
}

function addedCases(problem: ProblemSetup, freshCount: number): CaseRef[] {
  const extremes = Object.entries(problemOf(problem.rules.scorer).extremes?.() ?? {});
  const fresh: CaseRef[] = [];
  for (const seed of takesSeeds(problem.rules) ? freshSeeds(problem.seeds) : []) {
    if (fresh.length === freshCount) break;
    fresh.push(seedCase(seed));
  }
  return [...extremes.map(([name, input]) => inlineCase(`extreme/${name}`, Buffer.from(input))), ...fresh];
}

export async function validationCases(
  problem: ProblemSetup,
  request: PlanRequest,
  freshCount: number,
  planner: Planner,
): Promise<CaseRef[]> {
  const given = await givenCases(problem, request.seeds, planner);
  const added = addedCases(problem, request.seeds === undefined ? freshCount : 0);
  let cases = keepOnly(
    uniqueBy([...given, ...added], ({ name }) => name),
    request.only,
  );
  if (added.length > 0 && !request.only) {
    const inputs = await mapLimited(
      cases,
      physicalCores(),
      async (ref) => (await loadCase(ref, problem, planner.toolbox)).input.hash,
    );
    const atHand = new Set(inputs.slice(0, given.length));
    cases = cases.filter((_, index) => index < given.length || !atHand.has(inputs[index] ?? ''));
  }
  if (cases.length === 0) throw new UserError(`problem ${problem.rules.name} has no case to validate on`);
  return keepWhere(cases, problem, request.where, planner);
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
    contents: new Map([...contents, ...solution.problem.contents]),
    setup: { ...entry.setup, build: spec, asContest: true, expect: [] },
  };
}
