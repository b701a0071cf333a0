import type { Core } from '../../api/session/core.ts';
import { detailsOf } from '../../api/session/details.ts';
import type { TuneOptions } from '../../api/types/options.ts';
import { renderRefuted, renderSpace, renderSplit, renderTuning } from '../../reports/terminal/tuning.ts';
import type { Flags } from '../command-definition.ts';
import { ExitCode } from '../exit-code.ts';
import { interruptSignal } from '../interrupt.ts';
import { print } from '../output.ts';
import { optionsOf, present } from '../present.ts';

export function main(
  arbiter: Core,
  solution: string | undefined,
  flags: Flags<TuneOptions>,
): Promise<ExitCode> {
  const operation = arbiter.tune({ ...optionsOf(flags), solution }, { signal: interruptSignal() });
  return present(arbiter, operation, flags, {
    onEvent(event) {
      if (event.type === 'tuning-refuted') print(renderRefuted(event), process.stderr);
      if (event.type !== 'tuning-started') return;
      if (event.extends !== undefined) print(`Extending the tuning of run ${event.extends}.`, process.stderr);
      print(
        `${renderSpace(event.space, event.defaults)}\n${renderSplit(event.searchCases, event.heldOutCases)}\n`,
        process.stderr,
      );
    },
    render(result, screen) {
      const { tuning } = detailsOf(result);
      return tuning ? renderTuning(tuning, screen) : '';
    },
    exitCode: (result) => (detailsOf(result).isUnjudged ? ExitCode.error : ExitCode.ok),
  });
}
