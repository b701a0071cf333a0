import { overallStatus } from '../../analysis/summary.ts';
import type { Core, CoreControls } from '../../api/session/core.ts';
import { detailsOf } from '../../api/session/details.ts';
import type { RunOptions } from '../../api/types/options.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { renderRuns } from '../../reports/terminal/runs.ts';
import { renderProgress } from '../../reports/terminal/standing.ts';
import { lines, paragraphs } from '../../reports/terminal/style.ts';
import { describeOpenLead } from '../../reports/text/ranking.ts';
import type { Flags } from '../command-definition.ts';
import { EXIT_CODE_FOR, ExitCode } from '../exit-code.ts';
import { interruptSignal } from '../interrupt.ts';
import { optionsOf, present } from '../present.ts';
import { inputView, standardInput } from '../run-input.ts';

export async function main(
  arbiter: Core,
  solutions: string[],
  { watch, ...flags }: Flags<RunOptions & { watch?: boolean }>,
): Promise<ExitCode> {
  const options = { ...optionsOf(flags), solutions };
  const runOnce = (controls: CoreControls & { signal: AbortSignal }): Promise<ExitCode> => {
    const live = options.input === undefined ? undefined : inputView(flags);
    const input = options.input === '-' ? standardInput(controls.signal) : options.input;
    const operation = arbiter.run(
      { ...options, input, ...(options.input === '-' && process.stdin.isTTY && { byHand: true }) },
      { ...controls, onOutput: live?.onOutput, omitsRuns: !flags.json && !flags.events },
    );
    return present(arbiter, operation, flags, {
      progress: live ? 'none' : 'stdout',
      isWatched: watch,
      render(result, screen) {
        const { runs, progress } = detailsOf(result);
        if (live) return live.conclude(runs);
        if (runs.length === 0) return operation.cancelled ? '' : 'There are no failures to run again.';
        return paragraphs([
          renderRuns(runs, screen),
          lines([
            ...progress.map((own) => renderProgress(own, runs.length === 1)),
            ...new Set(progress.map(({ ranking }) => ranking && describeOpenLead(ranking, screen))),
          ]),
        ]);
      },
      exitCode(result) {
        const { runs } = detailsOf(result);
        return runs.length === 0 ? ExitCode.ok : EXIT_CODE_FOR[overallStatus(runs)];
      },
    });
  };
  // A solution that is played by hand may end while the next line is still awaited.
  if (!watch)
    return runOnce({ signal: interruptSignal() }).finally(
      () => options.input === '-' && process.stdin.destroy(),
    );
  if (options.input === '-')
    throw new UserError(
      'invalid-option',
      'watch needs --input to be a file, as stdin can be read only once',
      undefined,
      'watch',
    );
  return (await import('../watch.ts')).onEverySave(arbiter, options, flags, runOnce);
}
