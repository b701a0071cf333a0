import { overallStatus } from '../../analysis/summary.ts';
import type { OptionsOf, SessionControls } from '../../api/index.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { lines, paragraphs } from '../../reports/terminal/layout/style.ts';
import { renderRuns } from '../../reports/terminal/runs.ts';
import { renderProgress } from '../../reports/terminal/standing.ts';
import { describeOpenLead } from '../../reports/text/ranking.ts';
import { EXIT_CODE_FOR, ExitCode } from '../exit-code.ts';
import { interruptSignal } from '../interrupt.ts';
import { type Call, present } from '../output/present.ts';
import { onEverySave } from '../watch.ts';
import { inputView, standardInput } from './run-input.ts';

type RunCall = Call<OptionsOf<'run'>>;

function runOnce(call: RunCall, controls: SessionControls & { signal: AbortSignal }): Promise<ExitCode> {
  const { session, options, flags } = call;
  const live = options.input === undefined ? undefined : inputView(flags, options.sandbox);
  const typed = options.input === '-' && {
    input: standardInput(controls.signal),
    byHand: process.stdin.isTTY,
  };
  return present(
    call,
    session.start('run', { ...options, ...typed }, { ...controls, onOutput: live?.onOutput }),
    {
      progress: live ? 'none' : 'stdout',
      render({ runs, progress }, screen) {
        if (live) return live.conclude(runs);
        if (runs.length === 0) return screen.isCancelled ? '' : 'There are no failures to run again.';
        return paragraphs([
          renderRuns(runs, screen),
          lines([
            ...progress.map((own) => renderProgress(own, runs.length === 1)),
            ...new Set(progress.map(({ ranking }) => ranking && describeOpenLead(ranking, screen))),
          ]),
        ]);
      },
      exitCode: ({ runs }) => (runs.length === 0 ? ExitCode.ok : EXIT_CODE_FOR[overallStatus(runs)]),
    },
  );
}

export function main(call: RunCall): Promise<ExitCode> {
  const readsStdin = call.options.input === '-';
  // A solution that is played by hand may end while the next line is still awaited.
  if (!call.flags.watch)
    return runOnce(call, { signal: interruptSignal() }).finally(() => readsStdin && process.stdin.destroy());
  if (readsStdin)
    throw new UserError(
      'invalid-option',
      '--watch needs --input to be a file, as stdin can be read only once',
      undefined,
      'watch',
    );
  return onEverySave('run', call, (controls) => runOnce(call, controls));
}
