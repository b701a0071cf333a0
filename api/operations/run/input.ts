// The one case of `run` with `input`.
import * as path from 'node:path';
import { NO_BYTES } from '../../../common/bytes.ts';
import { forOption, optionError, UserError } from '../../../common/errors/user-error.ts';
import type { CaseRef } from '../../../model/problem/case-ref.ts';
import type { ProblemRules } from '../../../model/problem/rules.ts';
import { isChecker } from '../../../model/problem/tool-spec.ts';
import { isFile } from '../../../runner/system/files.ts';
import { inlineCase } from '../../../runner/workspace/cases/case.ts';
import { caseOfFile } from '../../../runner/workspace/cases/folder.ts';
import { caseName } from '../../../runner/workspace/cases/layout/index.ts';
import type { Solution } from '../../../runner/workspace/solutions/entry.ts';
import { kindOf } from '../../../scorer/kinds.ts';
import type { RunOptions } from '../../options/names.ts';
import { readGiven } from '../../plan/given-bytes.ts';
import type { Scope } from '../../scope/scope.ts';

type Input = NonNullable<RunOptions['input']>;

export interface InputPlan {
  solution: Solution;
  ref: CaseRef;
  /** A stream that is passed to the solution as it comes, instead of the case's input. */
  liveInput?: AsyncIterable<Uint8Array>;
}

async function inputCase(scope: Scope, input: Input): Promise<CaseRef> {
  if (typeof input !== 'string') return inlineCase('stdin', await readGiven(scope, 'input', input));
  const file = scope.resolve(input);
  if (isFile(file)) return forOption('input', () => caseOfFile(file));
  // A pipe or a device, which can be read only once.
  return inlineCase(caseName(path.basename(file)), await readGiven(scope, 'input', input));
}

/**
 * Input cannot be passed on as it comes if all of it is needed first: to write it to a file, to validate it, or to
 * score by it.
 */
function takesLiveInput({ scorer, namedFiles, validator, featureNames }: ProblemRules): boolean {
  if (isChecker(scorer)) return scorer.role === 'interactor';
  return kindOf(scorer).comparesWithAnswer === true && !namedFiles && !validator && featureNames.length === 0;
}

/** With a person as the interactor, there is nothing to judge by but the limits. */
function withoutInteractor(solution: Solution): Solution {
  const { rules } = solution.problem;
  const unjudged: ProblemRules = {
    ...rules,
    objective: null,
    scorer: { kind: 'exact' },
    validator: null,
    validatorOverrides: undefined,
    limits: { ...rules.limits, clock: 'cpu', countsBothClocks: undefined },
  };
  return { ...solution, problem: { ...solution.problem, rules: unjudged, lacksInteractor: false } };
}

export async function planInput(
  scope: Scope,
  solution: Solution,
  input: Input,
  byHand: boolean | undefined,
): Promise<InputPlan> {
  const { rules, lacksInteractor } = solution.problem;
  const isStream = typeof input !== 'string' && !(input instanceof Uint8Array);
  if (byHand && isStream && (lacksInteractor || takesLiveInput(rules))) {
    const { supervisor } = await scope.localMachine();
    const ref = inlineCase('stdin', NO_BYTES);
    if ('path' in supervisor) return { solution: withoutInteractor(solution), ref, liveInput: input };
  }
  const ref = await inputCase(scope, input);
  // The input is then the interactor's lines, and an answer beside it only one of many right conversations.
  return lacksInteractor && ref.origin !== 'seed'
    ? { solution: withoutInteractor(solution), ref: { ...ref, answer: null } }
    : { solution, ref };
}

export function notSingleRun(count: number): UserError {
  return optionError('input', `it runs one solution with one set of parameters, and this makes ${count}`);
}
