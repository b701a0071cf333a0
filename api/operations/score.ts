import * as path from 'node:path';
import { UserError } from '../../common/errors/user-error.ts';
import { scoreDocument } from '../../reports/json/runs.ts';
import type { ScoreDocument } from '../../reports/json/types/documents.ts';
import { isWithin } from '../../runner/system/files.ts';
import { loadCase } from '../../runner/workspace/cases/case.ts';
import { caseName } from '../../runner/workspace/cases/layout/index.ts';
import { checkHasInteractor, checkJudgesFiles, loadNamedProblem } from '../../runner/workspace/problems.ts';
import type { Judgement } from '../../scorer/problem.ts';
import type { Checked } from '../options/index.ts';
import { withComparison } from '../plan/problem-options.ts';
import type { Scope } from '../scope/scope.ts';
import { judgeOutput, readOutputFile } from './outputs/judge-file.ts';
import { ownCaseOf, recordOutput } from './outputs/record.ts';

export const toJson = scoreDocument;

export async function perform(
  scope: Scope,
  options: Checked<'score'>,
): Promise<Judgement & Pick<ScoreDocument, 'recorded'>> {
  const name = options.problem;
  const input = scope.resolve(options.input);
  const output = scope.resolve(options.output);
  const { answer } = options;
  const problem = withComparison(loadNamedProblem(scope.workspace, name), options);
  checkHasInteractor(problem);
  checkJudgesFiles(name, problem.rules.scorer);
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

  const bytes = readOutputFile(output, problem.rules);
  const own = options.record ? await ownCaseOf(scope, problem, loaded) : undefined;
  const judgement = await judgeOutput(scope, problem, own?.loaded ?? loaded, bytes);
  if (!own || judgement.verdict !== 'AC') return judgement;
  return { ...judgement, recorded: recordOutput(scope, problem, own, { file: output, bytes, judgement }) };
}
