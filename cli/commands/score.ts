import * as path from 'node:path';
import { toUtf8 } from '../../common/clean-text.ts';
import { UserError } from '../../common/user-error.ts';
import { judgementJson } from '../../reports/export/json.ts';
import { renderJudgement } from '../../reports/terminal/case.ts';
import { loadCase, MAX_CASE_BYTES } from '../../runner/cases/case.ts';
import { readFile } from '../../runner/files.ts';
import { loadNamedProblem } from '../../runner/workspace/problems.ts';
import { openWorkspace } from '../../runner/workspace/workspace.ts';
import { createProblem } from '../../scorer/kinds.ts';
import { isFailure } from '../../scorer/problem.ts';
import { ExitCode } from '../exit-code.ts';
import { print, printJson } from '../output.ts';

export async function main(
  name: string,
  input: string,
  output: string,
  answer: string | undefined,
  options: { json?: boolean },
): Promise<ExitCode> {
  const problem = loadNamedProblem(openWorkspace(), name);
  const ref = {
    name: input,
    origin: 'file',
    input: path.resolve(input),
    answer: answer === undefined ? null : path.resolve(answer),
  } as const;
  const loaded = loadCase(ref, problem);
  if (loaded.fault !== undefined) throw new UserError(loaded.fault);

  // The encoding is the doing of the shell that saved the file, not of the solution.
  const saved = readFile(output, MAX_CASE_BYTES);
  const judgement = await createProblem(problem.rules.scorer).score({
    input: loaded.input.bytes,
    output: problem.rules.rawCases ? saved : toUtf8(saved),
    answer: loaded.answer?.bytes ?? null,
  });
  if (options.json) printJson(judgementJson(judgement));
  else print(renderJudgement(judgement));
  if (judgement.verdict === 'JE') return ExitCode.error;
  return isFailure(judgement.verdict) ? ExitCode.failed : ExitCode.ok;
}
