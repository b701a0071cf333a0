// What running a package's generators and running its solution have in common.
import * as path from 'node:path';
import type { Bytes } from '../../common/bytes.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { printable } from '../../common/text/printable.ts';
import type { ToolSpec } from '../../model/problem/tool-spec.ts';
import type { Exit } from '../../runner/process/launcher.ts';
import type { LocalMachine } from '../../runner/programs/local-machine.ts';
import { describeTool } from '../../runner/programs/tools/describe.ts';
import { exitFault } from '../../runner/programs/tools/toolbox.ts';
import type { ProblemSetup } from '../../runner/workspace/problems.ts';
import type { Workspace } from '../../runner/workspace/workspace.ts';
import { lastLine, textOf } from '../../scorer/replies/reply.ts';
import type { Program } from './plan.ts';

/** The limit for one run. The problem's own does not apply: a slow machine must still get the answers. */
export const TIME_LIMIT_MS = 120_000;

export interface GenerationContext {
  workspace: Workspace;
  machine: LocalMachine;
  /** The problem, in its staging folder. */
  problem: ProblemSetup;
  solutionsFolder: string;
  /** The sources of every program that has been described. */
  contents: Map<string, Bytes>;
  signal: AbortSignal;
}

export function describeProgram(
  role: 'generator' | 'solution',
  { source, interpreter }: Program,
  { problem, contents }: GenerationContext,
): ToolSpec {
  return describeTool(
    { ...(interpreter ? { command: [interpreter, source] } : { source }), time_limit: TIME_LIMIT_MS },
    { name: `${role} ${printable(path.basename(source))}`, standardArguments: [], placeholders: [] },
    { folder: problem.casesFolder, languages: problem.languages, contents, sources: [] },
  );
}

/** Throws unless the program ended by itself, with exit code 0. */
export function checkEnd(exit: Exit, tool: ToolSpec, subject: string): void {
  const fault = exitFault(exit, tool);
  if (fault === undefined) return;
  const words = printable(lastLine(textOf(exit.stderr)));
  throw new UserError('import', `${subject} ${fault}${words && `: ${words}`}`);
}
