// The programs that make a case: its input, whether that is valid, and for `stress` its answer.
import type { Bytes } from '../../../common/bytes.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import type { ProblemRules } from '../../../model/problem/rules.ts';
import { isSeededTester, type ToolSpec, uses } from '../../../model/problem/tool-spec.ts';
import { lastLine, textOf } from '../../../scorer/replies/reply.ts';
import type { ToolExit } from '../../process/launcher.ts';
import { problemOf } from '../../programs/tools/problem.ts';
import { exitFault, type ToolCall, toolFault } from '../../programs/tools/toolbox.ts';

const KATTIS_VALID = 42;

export type RunTool = (tool: ToolSpec, call: ToolCall) => Promise<ToolExit>;

/** A fault in making one case. A tool that cannot even be built throws a plain `UserError`. */
export class CaseFault extends UserError {
  constructor(message: string) {
    super('cases', message);
  }
}

/** Whether the tester makes each input itself, from the seed. */
export function testerMakesInput({ scorer, generator }: ProblemRules): boolean {
  return !generator && isSeededTester(scorer);
}

export function takesSeeds(rules: ProblemRules): boolean {
  return (
    rules.generator !== null || problemOf(rules.scorer).generate !== undefined || testerMakesInput(rules)
  );
}

async function runToEnd(
  tool: ToolSpec,
  call: ToolCall,
  runTool: RunTool,
  faultOf = exitFault,
): Promise<ToolExit> {
  const exit = await runTool(tool, call);
  const fault = faultOf(exit, tool);
  if (fault === undefined) return exit;
  const words = lastLine(textOf(exit.stderr));
  throw new CaseFault(`the ${tool.name} ${fault}${words && `: ${words}`}`);
}

export async function runGenerator(generator: ToolSpec, seed: string, runTool: RunTool): Promise<Buffer> {
  // AtCoder's generators take a list of seeds, and write a file for each.
  const takesList = uses(generator, 'seeds');
  const call: ToolCall = takesList ? { files: { seeds: Buffer.from(`${seed}\n`) } } : { values: { seed } };
  const { stdout, files } = await runToEnd(generator, call, runTool);
  const [, written] = [...files].find(([name]) => /(^|\/)0000\.txt$/.test(name)) ?? [...files][0] ?? [];
  const input = takesList ? written : stdout;
  if (!input?.length)
    throw new CaseFault(`the generator ${takesList ? 'wrote no file' : 'printed nothing'} for seed ${seed}`);
  return input;
}

/** Returns what is wrong with the input, or undefined. */
export async function runValidators(
  validators: ToolSpec[],
  input: Bytes,
  runTool: RunTool,
): Promise<string | undefined> {
  for (const validator of validators) {
    const call = uses(validator, 'input') ? { files: { input } } : { input };
    const { code, stdout, stderr } = await runToEnd(validator, call, runTool, toolFault);
    const { name, validExitCode } = validator;
    if (validExitCode === undefined ? code === 0 || code === KATTIS_VALID : code === validExitCode) continue;
    const words = lastLine(textOf(stderr), textOf(stdout));
    if (words) return validators.length > 1 ? `${words} (${name})` : words;
    const wanted = validExitCode === undefined ? '' : `, and only ${validExitCode} means valid`;
    return `the ${name} gave exit code ${code}${wanted}`;
  }
  return undefined;
}

export async function runReference(reference: ToolSpec, input: Bytes, runTool: RunTool): Promise<Buffer> {
  return (await runToEnd(reference, { input }, runTool)).stdout;
}
