import * as path from 'node:path';
import { toUtf8 } from '../../common/clean-text.ts';
import { UserError } from '../../common/user-error.ts';
import { judgementJson } from '../../reports/export/json.ts';
import { renderJudgement } from '../../reports/terminal/case.ts';
import { loadCase, MAX_CASE_BYTES } from '../../runner/cases/case.ts';
import { caseName } from '../../runner/cases/layout.ts';
import { readFile } from '../../runner/files.ts';
import { scoreOutput } from '../../runner/tools/scoring.ts';
import { converses } from '../../runner/tools/spec.ts';
import { loadNamedProblem } from '../../runner/workspace/problems.ts';
import { isFailure, type Judgement } from '../../scorer/problem.ts';
import { type Context, withContext } from '../context.ts';
import { ExitCode } from '../exit-code.ts';
import { print, printJson } from '../output.ts';

async function score(
  context: Context,
  name: string,
  input: string,
  output: string,
  answer: string | undefined,
): Promise<Judgement> {
  const problem = loadNamedProblem(context.workspace, name);
  const { scorer, objective, rawCases } = problem.rules;
  if (converses(scorer))
    throw new UserError(`${name} is judged while its solution runs, so an output file cannot be scored`);
  const ref = {
    name: caseName(input),
    origin: 'file',
    input: path.resolve(input),
    answer: answer === undefined ? null : path.resolve(answer),
  } as const;
  const loaded = await loadCase(ref, problem, context.toolbox);
  if (loaded.fault !== undefined) throw new UserError(loaded.fault);

  const scoring = {
    scorer,
    isScored: objective !== null,
    input: loaded.input.bytes,
    answer: loaded.answer?.bytes ?? null,
    seed: loaded.seed,
    toolbox: context.toolbox,
    contents: problem.contents,
    signal: new AbortController().signal,
  };
  // The encoding is the doing of the shell that saved the file, not of the solution.
  const saved = readFile(output, MAX_CASE_BYTES);
  return (await scoreOutput(scoring, rawCases ? saved : toUtf8(saved))).judgement;
}

export async function main(
  name: string,
  input: string,
  output: string,
  answer: string | undefined,
  { json }: { json?: boolean },
): Promise<ExitCode> {
  const judgement = await withContext((context) => score(context, name, input, output, answer));
  if (json) printJson(judgementJson(judgement));
  else print(renderJudgement(judgement));
  if (judgement.verdict === 'JE') return ExitCode.error;
  return isFailure(judgement.verdict) ? ExitCode.failed : ExitCode.ok;
}
