import type { Core } from '../../api/session/core.ts';
import type { AnnotateOptions } from '../../api/types/options.ts';
import { printable } from '../../common/text/printable.ts';
import { joinFacts } from '../../reports/terminal/style.ts';
import type { Flags } from '../command-definition.ts';
import type { ExitCode } from '../exit-code.ts';
import { runNumber } from '../flags.ts';
import { optionsOf, present } from '../present.ts';

export function main(
  arbiter: Core,
  id: string,
  flags: Flags<Omit<AnnotateOptions, 'run'>>,
): Promise<ExitCode> {
  return present(arbiter, arbiter.annotate({ ...optionsOf(flags), run: runNumber(id) }), flags, {
    render: ({ run }) =>
      joinFacts([
        `Run ${run.id}`,
        printable(`${run.solution}@${run.version}`),
        run.tags.length > 0 && `tagged ${run.tags.join(', ')}`,
        run.note !== null && `"${printable(run.note)}"`,
      ]),
  });
}
