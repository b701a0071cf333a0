import type { Core } from '../../api/session/core.ts';
import { detailsOf } from '../../api/session/details.ts';
import { errorJson } from '../../api/session/operation.ts';
import type { CheckOptions } from '../../api/types/options.ts';
import { renderGate } from '../../reports/terminal/gate.ts';
import { paragraphs } from '../../reports/terminal/style.ts';
import type { Flags } from '../command-definition.ts';
import { printError } from '../errors.ts';
import { ExitCode } from '../exit-code.ts';
import { interruptSignal } from '../interrupt.ts';
import { optionsOf, present } from '../present.ts';

export async function main(
  arbiter: Core,
  solutions: string[],
  flags: Flags<CheckOptions>,
): Promise<ExitCode> {
  const operation = arbiter.check({ ...optionsOf(flags), solutions }, { signal: interruptSignal() });
  const exitCode = await present(arbiter, operation, flags, {
    render: (result, screen) =>
      paragraphs(
        detailsOf(result)
          .gates.filter(({ comparison }) => comparison.pairs.length > 0)
          .map((gate) => renderGate(gate, screen)),
      ),
    exitCode({ comparisons, errors, skipped }) {
      if (errors.length > 0 || skipped.length > 0) return ExitCode.error;
      return comparisons.some(({ regressed }) => regressed) ? ExitCode.failed : ExitCode.ok;
    },
  });
  for (const error of detailsOf(await operation.result).errors) printError(errorJson(error));
  return exitCode;
}
