import type { Core } from '../../api/session/core.ts';
import type { ForgetOptions } from '../../api/types/options.ts';
import { printable } from '../../common/text/printable.ts';
import { commandLine } from '../../reports/text/reproduce.ts';
import type { Flags } from '../command-definition.ts';
import type { ExitCode } from '../exit-code.ts';
import { runNumber } from '../flags.ts';
import { optionsOf, present } from '../present.ts';

export function main(arbiter: Core, id: string, flags: Flags<Omit<ForgetOptions, 'run'>>): Promise<ExitCode> {
  return present(arbiter, arbiter.forget({ ...optionsOf(flags), run: runNumber(id) }), flags, {
    render({ run }, screen) {
      const name = printable(`Run ${run.id} (${run.solution}@${run.version})`);
      return run.forgotten
        ? `${name} is left out of bests and rankings. To take it back: ${commandLine(screen, ['forget', `${run.id}`, '--undo'])}`
        : `${name} counts again.`;
    },
  });
}
