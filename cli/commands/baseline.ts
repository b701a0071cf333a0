import { overallStatus } from '../../analysis/summary.ts';
import type { Core } from '../../api/session/core.ts';
import { detailsOf } from '../../api/session/details.ts';
import type { BaselineOptions } from '../../api/types/options.ts';
import { printable } from '../../common/text/printable.ts';
import { renderRuns } from '../../reports/terminal/runs.ts';
import { lines } from '../../reports/terminal/style.ts';
import type { Flags } from '../command-definition.ts';
import { EXIT_CODE_FOR, type ExitCode } from '../exit-code.ts';
import { interruptSignal } from '../interrupt.ts';
import { optionsOf, present } from '../present.ts';

export function main(arbiter: Core, solutions: string[], flags: Flags<BaselineOptions>): Promise<ExitCode> {
  const operation = arbiter.baseline({ ...optionsOf(flags), solutions }, { signal: interruptSignal() });
  return present(arbiter, operation, flags, {
    progress: 'stdout',
    render(result, screen) {
      const { runs } = detailsOf(result);
      return lines([
        runs.length > 0 && renderRuns(runs, screen),
        ...result.files.map((file) => `Saved ${printable(file)}`),
      ]);
    },
    exitCode: (result) => EXIT_CODE_FOR[overallStatus(detailsOf(result).runs)],
  });
}
