import type { OptionsOf } from '../../api/index.ts';
import { errorJson } from '../../reports/json/errors.ts';
import { renderGate } from '../../reports/terminal/gate.ts';
import { paragraphs } from '../../reports/terminal/layout/style.ts';
import { ExitCode } from '../exit-code.ts';
import { interruptSignal } from '../interrupt.ts';
import { printError } from '../output/errors.ts';
import { type Main, present } from '../output/present.ts';

export const main: Main<OptionsOf<'check'>> = async (call) => {
  const operation = call.session.start('check', call.options, { signal: interruptSignal() });
  const exitCode = await present(call, operation, {
    render: ({ gates }, screen) =>
      paragraphs(
        gates.filter(({ comparison }) => comparison.pairs.length > 0).map((gate) => renderGate(gate, screen)),
      ),
    exitCode({ gates, errors, skipped }) {
      if (errors.length > 0 || skipped.length > 0) return ExitCode.error;
      return gates.some(({ reasons }) => reasons.length > 0) ? ExitCode.failed : ExitCode.ok;
    },
  });
  for (const error of (await operation.findings).errors) printError(errorJson(error));
  return exitCode;
};
