import { firstUnjudged } from '../../analysis/summary.ts';
import { Core } from '../../api/session/core.ts';
import { detailsOf } from '../../api/session/details.ts';
import type { BestOptions } from '../../api/types/options.ts';
import { renderBest } from '../../reports/terminal/best.ts';
import type { Flags } from '../command-definition.ts';
import { ExitCode } from '../exit-code.ts';
import { interruptSignal } from '../interrupt.ts';
import { optionsOf, present } from '../present.ts';

export function main(
  arbiter: Core,
  solution: string | undefined,
  flags: Flags<BestOptions>,
): Promise<ExitCode> {
  const operation = arbiter.best({ ...optionsOf(flags), solution }, { signal: interruptSignal() });
  return present(arbiter, operation, flags, {
    render: (result, screen) => renderBest(detailsOf(result), result, screen),
    exitCode: (result) => (firstUnjudged(detailsOf(result).runs) ? ExitCode.error : ExitCode.ok),
  });
}
