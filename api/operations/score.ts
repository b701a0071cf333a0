import * as path from 'node:path';
import { UserError } from '../../common/errors/user-error.ts';
import { toUtf8 } from '../../common/text/clean-text.ts';
import { scoreDemandOf } from '../../model/problem/rules.ts';
import { isInteractiveScorer } from '../../model/problem/tool-spec.ts';
import { scoreDocument } from '../../reports/json/runs.ts';
import { scoreOutput } from '../../runner/judge/scoring.ts';
import { isWithin, readFile } from '../../runner/system/files.ts';
import { loadCase, MAX_CASE_BYTES } from '../../runner/workspace/cases/case.ts';
import { caseName } from '../../runner/workspace/cases/layout/index.ts';
import { scorerFor } from '../../runner/workspace/cases/patterns.ts';
import { checkHasInteractor, loadNamedProblem } from '../../runner/workspace/problems.ts';
import { kindOf } from '../../scorer/kinds.ts';
import type { Judgement } from '../../scorer/problem.ts';
import type { Checked } from '../options/index.ts';
import { withComparison } from '../plan/problem-options.ts';
import type { Scope } from '../scope/scope.ts';

export const toJson = scoreDocument;

export async function perform(scope: Scope, options: Checked<'score'>): Promise<Judgement> {
  const name = options.problem;
  const input = scope.resolve(options.input);
  const output = scope.resolve(options.output);
  const { answer } = options;
  const problem = withComparison(loadNamedProblem(scope.workspace, name), options);
  checkHasInteractor(problem);
  const { scorer, rawCases } = problem.rules;
  if (isInteractiveScorer(scorer) || kindOf(scorer).isSelfReported)
    throw new UserError(
      'cases',
      `${name} is judged while its solution runs, so an output file cannot be scored`,
    );
  const ref = {
    name: caseName(
      isWithin(problem.casesFolder, input) ? path.relative(problem.casesFolder, input) : options.input,
    ),
    origin: 'file',
    input,
    answer: answer === undefined ? null : scope.resolve(answer),
  } as const;
  const loaded = await loadCase(ref, problem, scope.toolbox, scope.signal);
  if (loaded.fault !== undefined) throw new UserError('cases', loaded.fault);

  const scoring = {
    scorer: scorerFor(problem.rules, ref.name),
    isScored: scoreDemandOf(problem.rules),
    input: loaded.input.bytes,
    answer: loaded.answer?.bytes ?? null,
    seed: loaded.seed,
    toolbox: scope.toolbox,
    contents: problem.contents,
    signal: scope.signal,
  };
  // The encoding is the doing of the shell that saved the file, not of the solution.
  const saved = readFile(output, MAX_CASE_BYTES);
  return (await scoreOutput(scoring, rawCases ? saved : toUtf8(saved))).judgement;
}
