import { firstUnjudged } from '../../analysis/summary.ts';
import type { Core, CoreControls } from '../../api/session/core.ts';
import { detailsOf } from '../../api/session/details.ts';
import type { CompareOptions } from '../../api/types/options.ts';
import { renderCompareResult } from '../../reports/terminal/comparison.ts';
import { renderProblems } from '../../reports/terminal/runs.ts';
import type { Flags } from '../command-definition.ts';
import { ExitCode } from '../exit-code.ts';
import { interruptSignal } from '../interrupt.ts';
import { warn } from '../output.ts';
import { optionsOf, present } from '../present.ts';

export async function main(
  arbiter: Core,
  solutions: string[],
  { watch, ...flags }: Flags<CompareOptions & { watch?: boolean }>,
): Promise<ExitCode> {
  const options = { ...optionsOf(flags), solutions };
  const compare = (controls: CoreControls): Promise<ExitCode> =>
    present(arbiter, arbiter.compare(options, controls), flags, {
      isWatched: watch,
      render(result, screen) {
        const { compared } = detailsOf(result);
        return compared ? renderCompareResult(compared, screen) : '';
      },
      exitCode: (result) => (firstUnjudged(detailsOf(result).runs) ? ExitCode.error : ExitCode.ok),
    });
  if (!watch) {
    const exitCode = await compare({ signal: interruptSignal() });
    if (exitCode === ExitCode.interrupted)
      warn('interrupted. The same command takes up from the pairs that are finished.');
    return exitCode;
  }
  return (await import('../watch.ts')).onEverySave(arbiter, options, flags, async (controls) => {
    const before = arbiter.beforeCompare(options, controls);
    const exitCode = await present(arbiter, before, flags, {
      progress: 'stdout',
      isWatched: true,
      render(result, screen) {
        const { runs, isFirstVersion } = detailsOf(result);
        const problems = renderProblems(runs, screen);
        if (isFirstVersion)
          return problems || 'This is the first version. The next save is compared with it.';
        return runs.length === 0 ? '' : `${problems || 'The last failures now pass.'}\n`;
      },
    });
    return before.cancelled || detailsOf(await before.result).isFirstVersion ? exitCode : compare(controls);
  });
}
