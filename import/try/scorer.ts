// Starts a marathon's scorer on a solution that prints nothing. Once imported, whatever it says without a score
// counts as the solution's fault, so one that cannot work at all must be found out here.
import { NO_BYTES } from '../../common/bytes.ts';
import { UserError } from '../../common/errors/user-error.ts';
import type { CheckerSpec } from '../../model/problem/tool-spec.ts';
import type { ScoringContext } from '../../runner/judge/scoring.ts';
import type { ToolExit } from '../../runner/process/launcher.ts';
import { callFor } from '../../runner/programs/tools/checker-call.ts';
import { runWithStub } from '../../runner/programs/tools/stub-solution.ts';
import { toolFault } from '../../runner/programs/tools/toolbox.ts';
import type { Host } from '../../runner/system/host.ts';
import { couldNotRun } from '../../scorer/replies/crash.ts';
import { outputSuffix, textOf } from '../../scorer/replies/reply.ts';

const USAGE = /^\s*usage:/im;

function refusal({ tool }: CheckerSpec, fault: string, exit: ToolExit): UserError {
  return new UserError('import', `the ${tool.name} ${fault}${outputSuffix(exit)}`);
}

/** Checks that a tester starts the solution. How it ends does not matter, as many testers crash on an empty output. */
async function tryTester(checker: CheckerSpec, scoring: ScoringContext, host: Host): Promise<void> {
  const call = { ...callFor(checker.tool, scoring), input: scoring.input };
  const stub = { script: ': >"$0.saved"' };
  const { exit, saved } = await runWithStub(checker.tool, call, stub, { ...scoring, host });
  if (!saved)
    throw refusal(checker, toolFault(exit, checker.tool) ?? 'ended without starting a solution', exit);
}

async function tryChecker(checker: CheckerSpec, scoring: ScoringContext): Promise<void> {
  const { toolbox, contents, signal } = scoring;
  const call = callFor(checker.tool, scoring, NO_BYTES);
  const exit = await toolbox.run(checker.tool, call, contents, signal);
  const [stdout, stderr] = [textOf(exit.stdout), textOf(exit.stderr)];
  if (couldNotRun(exit.code ?? 0, stderr)) throw refusal(checker, 'cannot start', exit);
  if (USAGE.test(`${stdout}\n${stderr}`))
    throw refusal(checker, 'does not take an input and an output', exit);
}

export function tryScorer(checker: CheckerSpec, scoring: ScoringContext, host: Host): Promise<void> {
  return checker.role === 'tester' ? tryTester(checker, scoring, host) : tryChecker(checker, scoring);
}
