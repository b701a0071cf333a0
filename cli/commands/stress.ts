import type { Core } from '../../api/session/core.ts';
import { detailsOf } from '../../api/session/details.ts';
import type { StressOptions } from '../../api/types/options.ts';
import { renderStress } from '../../reports/terminal/stress.ts';
import type { Flags } from '../command-definition.ts';
import { ExitCode } from '../exit-code.ts';
import { interruptSignal } from '../interrupt.ts';
import { optionsOf, present } from '../present.ts';

export function main(arbiter: Core, solution: string, flags: Flags<StressOptions>): Promise<ExitCode> {
  const operation = arbiter.stress({ ...optionsOf(flags), solution }, { signal: interruptSignal() });
  return present(arbiter, operation, flags, {
    render: (result, screen) => renderStress(detailsOf(result), screen),
    exitCode: ({ found, compiled }) => (found || !compiled ? ExitCode.failed : ExitCode.ok),
  });
}
