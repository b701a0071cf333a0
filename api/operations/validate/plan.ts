// What `validate` runs: the one file that would be submitted, on the cases at hand and on new ones.
import { uniqueBy } from '../../../common/collections.ts';
import { hasCode, UserError } from '../../../common/errors/user-error.ts';
import type { PlanRequest } from '../../../model/options/stored.ts';
import type { CaseRef } from '../../../model/problem/case-ref.ts';
import { problemOf } from '../../../runner/programs/tools/problem.ts';
import { inlineCase, seedCase } from '../../../runner/workspace/cases/case.ts';
import { mapCases, type Planner } from '../../../runner/workspace/cases/planner.ts';
import { freshSeeds } from '../../../runner/workspace/cases/seeds.ts';
import { keepOnly, keepWhere, selectCases } from '../../../runner/workspace/cases/select.ts';
import { takesSeeds } from '../../../runner/workspace/cases/tools.ts';
import type { ProblemSetup } from '../../../runner/workspace/problems.ts';
import { type Entry, makeEntry, type Solution } from '../../../runner/workspace/solutions/entry.ts';
import { describeIsolatedBuild } from '../../../runner/workspace/submission/isolated-build.ts';
import type { Workspace } from '../../../runner/workspace/workspace.ts';
import type { Submission } from './submission.ts';

async function givenCases(
  problem: ProblemSetup,
  { seeds, only }: PlanRequest,
  planner: Planner,
): Promise<CaseRef[]> {
  try {
    // `only` is applied later, with the added cases. Here it only says that the user has chosen.
    return await selectCases(problem, { seeds, only: only && ['**'] }, planner);
  } catch (error) {
    if (
      hasCode(error, 'no-cases') &&
      seeds === undefined &&
      !problem.rules.genArgs &&
      takesSeeds(problem.rules)
    )
      return [];
    throw error;
  }
}

function addedCases(problem: ProblemSetup, freshCount: number): CaseRef[] {
  const extremes = Object.entries(problemOf(problem.rules.scorer).extremes?.() ?? {});
  const fresh: CaseRef[] = [];
  for (const seed of takesSeeds(problem.rules) ? freshSeeds(problem.seeds) : []) {
    if (fresh.length === freshCount) break;
    fresh.push(seedCase(seed, problem.rules.genArgs));
  }
  return [...extremes.map(([name, input]) => inlineCase(`extreme/${name}`, Buffer.from(input))), ...fresh];
}

export async function validationCases(
  problem: ProblemSetup,
  request: PlanRequest,
  freshCount: number,
  planner: Planner,
): Promise<CaseRef[]> {
  const given = await givenCases(problem, request, planner);
  const added = addedCases(problem, request.seeds === undefined ? freshCount : 0);
  let cases = keepOnly(
    uniqueBy([...given, ...added], ({ name }) => name),
    request.only,
  );
  if (added.length > 0 && !request.only) {
    const inputs = await mapCases(cases, problem, planner, ({ input }) => input.hash);
    const atHand = new Set(inputs.slice(0, given.length));
    cases = cases.filter((_, index) => index < given.length || !atHand.has(inputs[index] ?? ''));
  }
  if (cases.length === 0)
    throw new UserError('cases', `problem ${problem.rules.name} has no case to validate on`);
  return keepWhere(cases, problem, request.where, planner);
}

/** The entry that builds the submission alone, and runs it with no parameters. */
export function asSubmitted(
  workspace: Workspace,
  solution: Solution,
  { forJudge, bytes }: Pick<Submission, 'forJudge' | 'bytes'>,
  request: PlanRequest,
  cases: CaseRef[],
  sanitize: boolean,
): Entry {
  const entry = makeEntry(workspace, solution, request, {}, { cases, repeats: request.repeat ?? 1 });
  const { spec, contents } = describeIsolatedBuild(forJudge, bytes, sanitize);
  return {
    ...entry,
    params: {},
    contents: new Map([...contents, ...solution.problem.contents]),
    setup: { ...entry.setup, build: spec, asContest: true, expect: [] },
  };
}
