// Makes the inputs and answers that a package lacks, in the folder of a problem that is still staged.
import * as path from 'node:path';
import { mapLimited } from '../../common/async/map-limited.ts';
import { groupBy } from '../../common/collections.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { hashBytes } from '../../model/content.ts';
import { toolsOf, type ToolSpec } from '../../model/problem/tool-spec.ts';
import { LaunchError } from '../../runner/process/launcher.ts';
import { isFile, readFile, writeFile } from '../../runner/system/files.ts';
import { noteOn } from '../draft.ts';
import { answerOf, buildSolver } from './answers.ts';
import { runGenerator } from './inputs.ts';
import { answerFile, type Generation, inputFile } from './plan.ts';
import { describeProgram, type GenerationContext } from './programs.ts';

export type GenerationStage = 'building-programs' | 'generating-inputs' | 'generating-answers';

export interface GenerationSetup extends Omit<GenerationContext, 'contents'> {
  onProgress: (progress: { stage: GenerationStage; done: number; total: number }) => void;
}

/** Works on the items in parallel, and starts no more after a failure. */
async function runStage<T>(
  stage: GenerationStage,
  items: T[],
  { workspace, signal, onProgress }: GenerationSetup,
  work: (item: T) => Promise<unknown>,
): Promise<void> {
  if (items.length === 0) return;
  let done = 0;
  let hasFailed = false;
  onProgress({ stage, done, total: items.length });
  await mapLimited(items, workspace.jobs, async (item) => {
    if (hasFailed) return;
    try {
      signal.throwIfAborted();
      await work(item);
    } catch (error) {
      hasFailed = true;
      throw error instanceof LaunchError ? new UserError('import', error.message) : error;
    }
    onProgress({ stage, done: ++done, total: items.length });
  });
}

/** Returns the files that it wrote, notes on them, and the solution that wrote the answers. */
export async function generateCases(
  { calls, normalise, unanswered, answeredBy = [], solvers, hashes }: Generation,
  setup: GenerationSetup,
): Promise<{ files: string[]; notes: string[]; solver: string | undefined }> {
  const context = { ...setup, contents: new Map(setup.problem.contents) };
  const { machine, problem, contents, signal } = context;
  const files: string[] = [];
  const notes: string[] = [];
  const different: string[] = [];
  const save = (name: string, bytes: Buffer): void => {
    writeFile(path.join(problem.casesFolder, name), bytes);
    files.push(name);
    const stated = hashes?.byFile.get(name);
    if (stated !== undefined && stated !== hashBytes(bytes)) different.push(name);
  };

  // Everything is built first, so that no time goes into cases that could not be judged.
  const generators = [...groupBy(calls, ({ source }) => source)].map(([, own]) => ({
    tool: describeProgram('generator', own[0], context),
    own,
  }));
  const tools = [...toolsOf(problem.rules.scorer), ...generators.map(({ tool }) => tool)];
  await runStage('building-programs', tools, setup, (tool) =>
    machine.toolbox.prepare(tool, contents, signal),
  );
  const toolOf = new Map<string, ToolSpec | null>();
  for (const { program, cases } of answeredBy) {
    const tool = program && describeProgram('solution', program, context);
    for (const name of cases) toolOf.set(name, tool);
  }
  const solver = unanswered.every((name) => toolOf.has(name))
    ? undefined
    : await buildSolver(solvers, context);
  if (solver && solver.name !== solvers[0])
    notes.push(`the answers are those of ${solver.name}, as ${solvers[0]} does not build here`);

  const isPresent = (file: string): boolean => isFile(path.join(problem.casesFolder, file));
  const runs = generators.flatMap(({ tool, own }) => own.map((call) => ({ tool, call })));
  await runStage('generating-inputs', runs, setup, ({ tool, call }) =>
    runGenerator(tool, call, context, (file, bytes) => {
      // An answer that the package states stays, and one .out more would be a second answer.
      const isSpare = isPresent(file) || (file.endsWith('.out') && !file.startsWith('tools/'));
      if (!isSpare) save(file, normalise?.(bytes) ?? bytes);
    }),
  );

  const open = unanswered.filter((name) => !isPresent(answerFile(name)));
  await runStage('generating-answers', open, setup, async (name) => {
    const tool = toolOf.has(name) ? toolOf.get(name) : solver?.tool;
    const input = readFile(path.join(problem.casesFolder, inputFile(name)));
    save(answerFile(name), tool ? await answerOf(tool, name, input, context) : Buffer.alloc(0));
  });
  notes.push(...noteOn(`made here, and not what ${hashes?.origin} states:`, different.toSorted()));
  return { files, notes, solver: solver?.name };
}
