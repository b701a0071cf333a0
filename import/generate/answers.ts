import * as path from 'node:path';
import { NO_BYTES } from '../../common/bytes.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { printable } from '../../common/text/printable.ts';
import { GIB } from '../../common/text/units.ts';
import { type CheckerSpec, isInteractiveScorer, type ToolSpec } from '../../model/problem/tool-spec.ts';
import { runInteraction } from '../../runner/judge/interaction/interaction.ts';
import { readExit } from '../../runner/judge/scoring.ts';
import { baseEnvironment } from '../../runner/process/environment.ts';
import { killLimits } from '../../runner/process/limits.ts';
import { withMemory } from '../../runner/programs/build/memory.ts';
import { temporaryFolder } from '../../runner/system/host.ts';
import { buildOf, placeSolution, readSolution } from '../../runner/workspace/solutions/entry.ts';
import { checkEnd, type GenerationContext, TIME_LIMIT_MS } from './programs.ts';

const LIMITS = { timeMs: TIME_LIMIT_MS, clock: 'wall', memoryBytes: 4 * GIB, outputBytes: GIB } as const;

/** Builds a solution as `run` does, with the problem's grader. */
async function build(name: string, context: GenerationContext): Promise<ToolSpec> {
  const { workspace, machine, problem, solutionsFolder, contents, signal } = context;
  const flags = { problem: problem.rules.name, cases: problem.casesFolder };
  const placed = placeSolution(workspace, { file: path.join(solutionsFolder, name), named: true }, flags);
  const buildable = buildOf(readSolution(workspace, placed, flags), false);
  for (const [hash, bytes] of buildable.contents) contents.set(hash, bytes);
  const tool = {
    name: `solution ${printable(name)}`,
    build: buildable.spec,
    words: [],
    home: problem.casesFolder,
    files: [],
    timeLimitMs: TIME_LIMIT_MS,
  };
  await machine.toolbox.prepare(tool, contents, signal);
  return tool;
}

/** The first of `names` that builds here. If none does, the error is the first one's. */
export async function buildSolver(
  names: string[],
  context: GenerationContext,
): Promise<{ name: string; tool: ToolSpec }> {
  const errors: UserError[] = [];
  for (const name of names) {
    try {
      return { name, tool: await build(name, context) };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      errors.push(error);
    }
  }
  throw (
    errors[0] ??
    new UserError(
      'import',
      'it lacks answers, and has no right solution in a language that is set up',
      'Import a package that holds its answers, or add the language to arbiter.toml.',
    )
  );
}

/** In an interactive problem, the answer is what the interactor writes for the checker. */
async function answerByInteraction(
  solver: ToolSpec,
  checker: CheckerSpec,
  input: Buffer,
  subject: string,
  { machine, contents, signal }: GenerationContext,
): Promise<Buffer> {
  const { supervisor, toolbox, host, open } = machine;
  if ('missing' in supervisor)
    throw new UserError('system', `an interactive problem needs the supervisor, but ${supervisor.missing}`);
  const { command, reads } = await toolbox.prepare(solver, contents, signal);
  const launch = {
    command: command.map((word) => withMemory(word, LIMITS.memoryBytes)),
    env: baseEnvironment(open.exposure, host),
    input: NO_BYTES,
    limits: killLimits(LIMITS, 1),
    reads,
  };
  const place = { supervisor: supervisor.path, temporaryFolder: temporaryFolder(host) };
  const { solution, peer } = await runInteraction(
    { launcher: open.launcher, launch, checker, ...place },
    {
      scorer: checker,
      isScored: 'optional',
      input,
      answer: null,
      seed: null,
      toolbox,
      contents,
      signal,
    },
  );
  const { verdict, message = '' } = readExit(checker, checker.tool, peer, 'optional').judgement;
  if (verdict !== 'AC') throw new UserError('import', `${subject} got ${verdict}: ${printable(message)}`);
  checkEnd(solution, solver, subject);
  return peer.files.get('output') ?? NO_BYTES;
}

export async function answerOf(
  solver: ToolSpec,
  name: string,
  input: Buffer,
  context: GenerationContext,
): Promise<Buffer> {
  const { machine, problem, contents, signal } = context;
  const { scorer, namedFiles = {} } = problem.rules;
  const subject = `on case ${printable(name)}, the ${solver.name}`;
  if (isInteractiveScorer(scorer)) return answerByInteraction(solver, scorer, input, subject, context);
  const call = namedFiles.input === undefined ? { input } : { writableFiles: { [namedFiles.input]: input } };
  const exit = await machine.toolbox.run(solver, call, contents, signal);
  checkEnd(exit, solver, subject);
  const answer = namedFiles.output === undefined ? exit.stdout : exit.files.get(namedFiles.output);
  if (!answer) throw new UserError('import', `${subject} wrote no ${namedFiles.output}`);
  return answer;
}
