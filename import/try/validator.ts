// Each input validator is tried first, so that one which would stop every run is known at once.
import { UserError } from '../../common/errors/user-error.ts';
import { programOf } from '../../model/problem/tool-spec.ts';
import { findExecutable } from '../../runner/process/find-executable.ts';
import { executableNames } from '../../runner/programs/build/builder.ts';
import { type Toolbox, ToolCompileError } from '../../runner/programs/tools/toolbox.ts';
import type { Host } from '../../runner/system/host.ts';
import { loadCase } from '../../runner/workspace/cases/case.ts';
import { scanCaseFolder, toCaseRef } from '../../runner/workspace/cases/folder.ts';
import type { ProblemSetup } from '../../runner/workspace/problems.ts';

const CASES_TRIED = 5;

interface ValidatorFault {
  message: string;
  /** Whether this machine lacks the validator's compiler or interpreter, which says nothing about the validator. */
  lacksTool: boolean;
}

/** Returns undefined if the validator accepts one of the first cases. `load` reads the problem with that validator. */
export async function validatorFault(
  load: () => ProblemSetup,
  { host, toolbox }: { host: Host; toolbox: Toolbox },
  signal: AbortSignal,
): Promise<ValidatorFault | undefined> {
  // If `load` throws, the source is in no language that is set up.
  let lacksTool = true;
  try {
    const problem = load();
    const { validator } = problem.rules;
    const names = validator?.build
      ? executableNames(validator.build)
      : validator
        ? [programOf(validator)]
        : [];
    lacksTool = (await Promise.all(names.map((name) => findExecutable(name, host)))).includes(undefined);
    let first: string | undefined;
    for (const paired of scanCaseFolder(problem.casesFolder, () => undefined).slice(0, CASES_TRIED)) {
      const { fault } = await loadCase(toCaseRef(problem.casesFolder, paired), problem, toolbox, signal);
      if (fault === undefined) return undefined;
      first ??= fault;
    }
    return first === undefined ? undefined : { message: first, lacksTool };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { message: error instanceof ToolCompileError ? error.summary : error.message, lacksTool };
  }
}
