import { overallStatus } from '../../analysis/summary.ts';
import type { OptionsOf } from '../../api/index.ts';
import { printable } from '../../common/text/printable.ts';
import { renderChecks, renderGoOrNoGo } from '../../reports/terminal/checks.ts';
import { paragraphs } from '../../reports/terminal/layout/style.ts';
import { renderHeading, renderProblems } from '../../reports/terminal/runs.ts';
import { labelAmong } from '../../reports/text/labels.ts';
import { ExitCode } from '../exit-code.ts';
import { interruptSignal } from '../interrupt.ts';
import { type Main, present } from '../output/present.ts';

export const main: Main<OptionsOf<'validate'>> = (call) =>
  present(call, call.session.start('validate', call.options, { signal: interruptSignal() }), {
    progress: 'stdout',
    render({ runs: [run, sanitized], checks, submit }, screen) {
      if (checks.length === 0) return 'Interrupted, so there is no answer.';
      if (!run)
        return paragraphs([
          renderChecks(checks),
          renderGoOrNoGo(printable(call.options.solution ?? ''), checks),
        ]);
      const failing = overallStatus([run]) === 'passed' && sanitized && submit === null ? sanitized : run;
      return paragraphs([
        !screen.isQuiet && renderHeading([run]),
        renderProblems([failing], screen),
        renderChecks(
          screen.isQuiet ? checks.filter(({ status }) => status === 'fail' || status === 'warn') : checks,
        ),
        renderGoOrNoGo(submit === null ? labelAmong(run, []) : printable(submit), checks),
      ]);
    },
    exitCode({ runs, submit }) {
      if (runs.length > 0 && overallStatus(runs) === 'unjudged') return ExitCode.error;
      return submit === null ? ExitCode.failed : ExitCode.ok;
    },
  });
