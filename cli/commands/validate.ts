import { overallStatus } from '../../analysis/summary.ts';
import type { Core } from '../../api/session/core.ts';
import { detailsOf } from '../../api/session/details.ts';
import type { ValidateOptions } from '../../api/types/options.ts';
import { printable } from '../../common/text/printable.ts';
import { renderChecks, renderGoOrNoGo } from '../../reports/terminal/checks.ts';
import { renderHeading, renderProblems } from '../../reports/terminal/runs.ts';
import { paragraphs } from '../../reports/terminal/style.ts';
import { labelAmong } from '../../reports/text/labels.ts';
import type { Flags } from '../command-definition.ts';
import { ExitCode } from '../exit-code.ts';
import { interruptSignal } from '../interrupt.ts';
import { optionsOf, present } from '../present.ts';

export function main(arbiter: Core, solution: string, flags: Flags<ValidateOptions>): Promise<ExitCode> {
  const operation = arbiter.validate({ ...optionsOf(flags), solution }, { signal: interruptSignal() });
  return present(arbiter, operation, flags, {
    progress: 'stdout',
    render(result, screen) {
      const { safe, checks, submit } = result;
      const [run, sanitized] = detailsOf(result).runs;
      if (checks.length === 0) return 'Interrupted, so there is no answer.';
      if (!run) return paragraphs([renderChecks(checks), renderGoOrNoGo(printable(solution), checks)]);
      const failing = overallStatus([run]) === 'passed' && sanitized && !safe ? sanitized : run;
      return paragraphs([
        renderHeading([run]),
        renderProblems([failing], screen),
        renderChecks(checks),
        renderGoOrNoGo(submit === null ? labelAmong(run, []) : printable(submit), checks),
      ]);
    },
    exitCode(result) {
      const { runs } = detailsOf(result);
      if (runs.length > 0 && overallStatus(runs) === 'unjudged') return ExitCode.error;
      return result.safe ? ExitCode.ok : ExitCode.failed;
    },
  });
}
